# Secrets that may leak, and work that input may make unbounded.
languages: [python]
selectors:
  - id: py.hint.secret-in-message
    weakness: information-exposure
    role: hint
    risk: 44
    title: Message that may carry a secret
    trigger: '(?i)token|passw|secret|credential|auth|headers|cookie|api_?key|environ'
    regex: '(?:\blog\w*(?:\.\w+)?|\bLOG\w*\.\w+|\bprint|\braise [\w.]+)\(\s*(?:[^\n]*(?:\{|["''] *[,%+] *\(?|format\(|dict\(|dumps\()|[\w., ]*)[\w.]*(?i:token|passw(?:or)?d|secret|credentials?|auth_\w+|headers|cookies?|api_?key|environ)[,)}]'
    examples:
      match: ['raise ValueError(f"expected {secret}")', 'log.debug("sent %s", headers)']
      no_match: ['raise ValueError("wrong password")']

  - id: py.hint.error-to-caller
    weakness: information-exposure
    role: hint
    risk: 30
    title: Internal error shown to the caller
    trigger: '\bformat_exc\(|\bstr\((?:e|ex|exc|err|error)\)'
    regex: '\bformat_exc\(|(?i:response|jsonify|abort|write|HTTPException)\([^\n]*\bstr\((?:e|ex|exc|err|error)\)'
    examples:
      match: ['response = HttpResponse(str(error))']
      no_match: ['response = HttpResponse("failed")']

  - id: py.hint.stored-credential
    weakness: information-exposure
    role: hint
    risk: 38
    title: Credential that may be stored or returned in the clear
    regex: '^[ \t]+(?P<at>\w*(?:password|secret|token|api_key|private_key|otp|code))(?:: [\w\[\] |]+)? = (?:\w+\.)?(?:CharField|TextField|Column|mapped_column|String|Str)\('
    unless: '(?:country|postal|zip|language|currency|status|error|bar)_?code'
    examples:
      match: ["class Client(Model):\n    secret = models.CharField()"]
      no_match: ["class Client(Model):\n    name = models.CharField()"]

  - id: py.hint.credential-forwarded
    weakness: information-exposure
    role: hint
    risk: 40
    title: Credential that may be sent to another host
    regex: '["''](?:(?:Proxy-)?Authorization|Cookie)["''](?:\] = |: )|\bdef \w*(?:(?:follow|resolve|handle)_redirects?|rebuild_auth|redirect_request)\w*\('
    examples:
      match: ['headers["Authorization"] = value']
      no_match: ['headers["Accept"] = value']

  - id: py.hint.shared-file
    weakness: insecure-file
    role: hint
    risk: 34
    title: File that other local users may reach
    regex: '["'']/(?:var/)?tmp/|\bgettempdir\(|\bos\.(?:chmod|chown|umask|symlink|setuid|setgid)\(|\bopen\([\w.]*(?i:key|secret|token|cred|passw)\w*, *["'']w'
    examples:
      match: ['out = open(key_file, "w")']
      no_match: ['out = open(report, "w")']

  - id: py.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 38
    title: Read or expansion that may have no limit
    regex: '\b(?:zlib|gzip|bz2|lzma|brotli|\w*compress\w*)\.decompress\(|\b(?:request|stream|rfile|reader|sock\w*|body|upload\w*|content)\.(?:read|readline|body)\(\)|\.(?:read|recv|readexactly)\([\w.]*(?:length|size|len)\)|\bImage\.open\(|\bstruct\.unpack(?:_from)?\('
    examples:
      match: ['data = zlib.decompress(body)']
      no_match: ['data = stream.read(4096)']

  - id: py.hint.key-material
    weakness: weak-crypto
    role: hint
    risk: 34
    title: Keys, nonces or tokens made here
    regex: '\bdef \w*(?:encrypt|decrypt|hash_password|derive_key|sign)(?:_\w+)?\(|\b(?:iv|nonce|salt|secret_key|SECRET_KEY) = |\bSSLContext\(|\b(?:wrap_socket|starttls)\(|\buuid1\('
    examples:
      match: ['nonce = counter.to_bytes(12)']
      no_match: ['size = counter.to_bytes(12)']
