languages: [javascript]
selectors:
  - id: js.crypto.weak-hash
    weakness: weak-hash
    role: flaw
    risk: 35
    in_tests: false
    unless_in_scope: '(?i)gravatar|etag|cache'
    sinks:
      - {call: crypto.createHash, when: {0: '(?i)^"(?:md[45]|sha-?1)"$'}}
      - {call: "crypto-js.{MD5,SHA1}"}
    examples:
      match: ["require('crypto').createHash('md5')"]
      no_match: ["require('crypto').createHash('sha256')"]

  - id: js.crypto.weak-cipher
    weakness: weak-crypto
    role: flaw
    risk: 55
    in_tests: false
    sinks:
      - {call: crypto.createCipher}
      - {call: crypto.createCipheriv, when: {0: '(?i)^"(?:des|rc[24]|bf|blowfish|.*-ecb)'}}
      - {call: "crypto-js.{DES,TripleDES,RC4}.encrypt"}
    examples:
      match: ["require('crypto').createCipheriv('aes-128-ecb', key, null)"]
      no_match: ["require('crypto').createCipheriv('aes-256-gcm', key, nonce)"]

  - id: js.crypto.weak-random
    weakness: weak-random
    role: flaw
    risk: 45
    in_tests: false
    unless_paths: '(?:^|[/.-])(?:seeds?|seeders?|populate|factories|fake|mocks?)[/.-]'
    only_in_scope: '(?i)token|secret|passw|nonce|salt|session|\botp|csrf|api_?key|(?:verif|confirm|reset|auth)\w*code|generate_?(?:[ug]?u?id|key)\b'
    # A number that is not made into text or digits is a delay, an order or a change marker.
    requires: 'random\(\)\s*(?:\.toString|\*)|pseudoRandomBytes'
    sinks:
      - {call: [Math.random, crypto.pseudoRandomBytes]}
    examples:
      match: ["function resetToken() { return Math.random().toString(36) }"]
      no_match: ["function jitter() { return Math.random() * 100 }", "function generateRowKey() { return Math.random().toString(36) }"]

  - id: js.tls.unverified
    weakness: tls-verification
    role: flaw
    risk: 60
    # A setting that the operator has to turn on.
    unless_in_scope: '(?i)\bif \((?:[^!\n]*(?:insecure|(?:skip|no|disable|ignore)_?(?:ssl|tls|cert|verif)|(?:allow|accept|trust)[\w-]*(?:self.?signed|invalid|unauthorized))|![\w.]*verify)[^\n]*\{[^}]*REJECT_?UNAUTHORIZED'
    regex: ['\b(?:rejectUnauthorized|strictSSL)["'']?\s*[:=]\s*false\b', '\bNODE_TLS_REJECT_UNAUTHORIZED["''\]]*\s*=\s*["'']?0']
    examples:
      match: ["new https.Agent({ rejectUnauthorized: false })"]
      no_match:
        - "new https.Agent({ rejectUnauthorized: true })"
        - "function agent(options) {\n  if (options.allowSelfSigned) {\n    return new https.Agent({ rejectUnauthorized: false })\n  }\n}"
