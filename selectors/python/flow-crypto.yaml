languages: [python]
models:
  - {name: Cryptodome, means: Crypto}
selectors:
  - id: py.crypto.weak-hash
    weakness: weak-hash
    role: flaw
    risk: 35
    in_tests: false
    unless_in_scope: '(?i)gravatar|etag|cache'
    sinks:
      - {call: "hashlib.{md5,sha1}", unless: {usedforsecurity: '^false$'}}
      - {call: hashlib.new, when: {0|name: '(?i)^"(?:md[245]|sha-?1?)"$'}, unless: {usedforsecurity: '^false$'}}
      - {call: ["Crypto.Hash.{MD2,MD4,MD5,SHA,SHA1}.new", "cryptography.hazmat.primitives.hashes.MD5"]}
    examples:
      match: ["import hashlib\nhashlib.md5(b'a')", "import hashlib\nname = 'sha1'\nhashlib.new(name)"]
      no_match: ["import hashlib\nhashlib.sha256(b'a')", "import hashlib\nhashlib.md5(b'a', usedforsecurity=False)"]

  - id: py.crypto.weak-cipher
    weakness: weak-crypto
    role: flaw
    risk: 55
    in_tests: false
    sinks:
      - {call: ["Crypto.Cipher.{DES,DES3,ARC2,ARC4,Blowfish,XOR}.new", "cryptography.hazmat.primitives.ciphers.{modes.ECB,algorithms.ARC4,algorithms.TripleDES,algorithms.Blowfish}"]}
      - {call: Crypto.Cipher.AES.new, when: {1|mode: MODE_ECB}}
      - {call: Crypto.PublicKey.RSA.generate, when: {0|bits: '^(?:512|768|1024)$'}}
      - {call: cryptography.hazmat.primitives.asymmetric.rsa.generate_private_key, when: {1|key_size: '^(?:512|768|1024)$'}}
    examples:
      match: ["from Crypto.Cipher import AES\nAES.new(key, AES.MODE_ECB)"]
      no_match: ["from Crypto.Cipher import AES\nAES.new(key, AES.MODE_GCM)"]

  - id: py.crypto.weak-random
    weakness: weak-random
    role: flaw
    risk: 45
    in_tests: false
    unless_paths: '(?:^|[/_])(?:seeds?|seeders?|populate|factories|fake|mocks?)[/_.]'
    only_in_scope: '(?i)token|secret|passw|nonce|salt|session_?(?:id|key)|session\[|def \w*session|cookie|\botp|csrf|api_?key|(?:verif|confirm|reset|auth)\w*code'
    sinks:
      - call: "{random,random.Random()}.{random,randint,randrange,choice,choices,sample,getrandbits,randbytes,uniform,normalvariate,gauss}"
    examples:
      match: ["import random\ndef reset_token():\n    return str(random.getrandbits(64))"]
      no_match:
        - "import random\ndef reset_token():\n    return str(random.SystemRandom().getrandbits(64))"
        - "import random\ndef pick(db):\n    return random.choice(db.session.query(Tip).all())"
        - "import random\ndef jitter():\n    return random.random()"

  - id: py.tls.unverified
    weakness: tls-verification
    role: flaw
    risk: 60
    # A setting that the operator has to turn on.
    unless_in_scope: '(?i)\b(?:el)?if (?:[\w.]*(?:insecure|(?:skip|no|disable|ignore)_?(?:ssl|tls|cert|verif)|(?:allow|accept|trust)[\w-]*(?:self.?signed|invalid|unauthorized))|not [\w.]*verify)[\w.()]*:'
    sinks:
      - {call: ["*.{get,post,put,patch,delete,head,request,Client,AsyncClient,client}"], when: {verify: '^false$'}, trigger: '\bverify\s*=\s*False'}
      - {call: ["aiohttp.TCPConnector", "aiohttp.ClientSession().{get,post,request}"], when: {ssl|verify_ssl: '^false$'}, trigger: 'ssl\s*=\s*False'}
      - {call: ssl._create_unverified_context}
      - {write: "*.verify", when: {value: '^false$'}, trigger: '\.verify\s*=\s*False'}
      - {write: "*.verify_mode", when: {value: '^ssl\.CERT_NONE$'}}
      - {call: "*.set_missing_host_key_policy", when: {0: 'AutoAddPolicy|WarningPolicy'}}
    examples:
      match: ["import requests\nrequests.get('https://example.com', verify=False)"]
      no_match:
        - "import requests\nrequests.get('https://example.com', verify='/etc/ca.pem')"
        - "import ssl\ndef connect(context, options):\n    if options.insecure:\n        context.verify_mode = ssl.CERT_NONE"
