languages: [java, kotlin, scala, groovy]
selectors:
  - id: jvm.xml-entities
    weakness: xxe
    role: flaw
    risk: 75
    severity: P1
    in_tests: false
    why: By default this parser resolves external entities, so a crafted document reads local files or makes requests.
    fix: Turn on the `disallow-doctype-decl` feature, or set `ACCESS_EXTERNAL_DTD` to the empty string.
    regex: '\b(?:DocumentBuilder|SAXParser|XMLInput)Factory\s*\.new(?:Instance|Factory)\b|\bXMLReaderFactory\.createXMLReader\b|\b(?:SAXReader|SAXBuilder)\(\)'
    requires: '\.(?:parse|read|build|createXML(?:Stream|Event)Reader)\('
    unless_file: '(?i)disallow.doctype|external.(?:general.)?entities|ACCESS_EXTERNAL|SUPPORT_?DTD|setEntityResolver|setXMLResolver|SECURE.PROCESSING|(?:secure|harden|safe)\w*\(|\.setFeature\('
    examples:
      match: ['class A { void f() { DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(in); } }']
      no_match:
        - 'class A { void f() { var f = SAXParserFactory.newInstance(); f.setFeature(DISALLOW_DOCTYPE, true); f.newSAXParser().parse(in, h); } }'
        - 'class A { void f() { DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument(); } }'

  - id: jvm.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex:
      - '\bcheckServerTrusted\s*\([^()]*\)[\w\s:=.,]*\{(?:\s|//.*)*\}'
      - '\bverify\s*\([^()]*SSLSession[^()]*\)[\w\s:]*(?:\{\s*return|=) true\b'
      - '[hH]ostnameVerifier\s*[({]\s*\(?\w+, ?\w+\)? ?(?:->|=>) true\b'
      - '(?:\(|= )(?:new )?(?:\w+\.)?(?:NoopHostnameVerifier|ALLOW_ALL_HOSTNAME_VERIFIER|AllowAllHostnameVerifier|TrustAllStrategy|InsecureTrustManagerFactory)\b'
    unless_in_scope: '\bif ?\(.*(?i:insecure|skip|verif|ignore|trust|disable|valid)'
    examples:
      match:
        - 'class A { public void checkServerTrusted(X509Certificate[] c, String t) {} }'
        - 'class A { void f() { c.setHostnameVerifier((h, s) -> true); } }'
      no_match: ['class A { public void checkServerTrusted(X509Certificate[] c, String t) { inner.checkServerTrusted(c, t); } }']

  - id: jvm.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\bCipher\.getInstance\("(?i:(?:DES(?:ede)?|RC[24]|ARCFOUR|Blowfish)\b[^"]*|AES(?:/ECB/PKCS\w+)?)"|\bSSLContext\.getInstance\("(?:SSLv[23]|TLSv1)"'
    examples:
      match: ['class A { void f() { Cipher.getInstance("DES/CBC/PKCS5Padding"); } }', 'class A { void f() { Cipher.getInstance("AES"); } }']
      no_match: ['class A { void f() { Cipher.getInstance("AES/GCM/NoPadding"); } }']

  - id: jvm.password-hash
    weakness: weak-hash
    role: flaw
    title: Password stored with a fast hash or none
    cwe: CWE-916
    in_tests: false
    regex: '\bDigestUtils\.(?:md5|sha1?)\w*\([^()]*(?i:passw|pwd)|\b(?:NoOpPasswordEncoder\.getInstance|Md[45]PasswordEncoder)\('
    examples:
      match: ['class A { String f() { return DigestUtils.md5Hex(password); } }']
      no_match: ['class A { String f() { return DigestUtils.md5Hex(body); } }']

  - id: jvm.predictable-secret
    weakness: weak-random
    role: flaw
    risk: 60
    in_tests: false
    fix: Use `SecureRandom`.
    regex: '(?i:token|secret|password|nonce|salt|otp|sessionid|apikey) = .*\b(?:Random\(\)|Math\.random\(|RandomStringUtils\.random|ThreadLocalRandom\.)'
    examples:
      match: ['class A { void f() { String resetToken = RandomStringUtils.randomAlphanumeric(20); } }']
      no_match: ['class A { void f() { long token = new SecureRandom().nextLong(); } }']

  - id: jvm.polymorphic-json
    weakness: deserialization
    role: flaw
    risk: 75
    severity: P1
    in_tests: false
    title: Input chooses the class to build
    fix: Allow known subtypes only.
    regex: '\.enableDefaultTyping\(|\.setAutoTypeSupport\(true\)|\bFeature\.SupportAutoType\b|\.addPermission\(AnyTypePermission\.ANY\)|\.activateDefaultTyping\(\s*LaissezFaireSubTypeValidator'
    examples:
      match: ['class A { void f() { mapper.enableDefaultTyping(); } }']
      no_match: ['class A { void f() { mapper.activateDefaultTyping(knownTypes); } }']

  - id: jvm.zip-slip
    weakness: archive-extraction
    role: flaw
    risk: 80
    in_tests: false
    regex: '(?:\bFile\([^()]*[,+] ?|\.resolve\()(?:\w*[eE]ntry|ze)\.(?:getName\b|name\b)'
    requires: '\b(?:Zip|Jar|Tar|Archive)\w*(?:Entry|InputStream|File)\b'
    only_in_scope: 'OutputStream|outputStream|Files\.(?:copy|write)|copy\w*\('
    unless_in_scope: '"\.\.|(?i:canonical|normalize|startsWith|toRealPath|(?:valid|safe|saniti|secure|within|inside|check|ischild)\w*\()'
    examples:
      match: ['class A { void f(ZipEntry entry) { new FileOutputStream(new File(dir, entry.getName())); } }']
      no_match: ['class A { void f(ZipEntry entry) { Path p = dir.resolve(entry.getName()).normalize(); if (p.startsWith(dir)) Files.copy(in, p); } }']

  - id: jvm.unsigned-token
    weakness: token-verification
    role: flaw
    risk: 70
    in_tests: false
    why: "`parse` also accepts a token with no signature, so anyone can write one."
    fix: Call `parseSignedClaims` or `parseClaimsJws`.
    regex: '\bJwts\s*\.parser(?:Builder)?\(\)\s*\.setSigningKey\((?:[^()]|\([^()]*\))*\)(?:\s*\.build\(\))?\s*\.parse\('
    examples:
      match: ['class A { void f() { Jwts.parser().setSigningKey(key).parse(token); } }']
      no_match: ['class A { void f() { Jwts.parser().setSigningKey(key).parseClaimsJws(token); } }']

  - id: jvm.world-readable
    weakness: insecure-file
    role: flaw
    cwe: CWE-732
    regex: ', (?:\w+\.)?MODE_WORLD_(?:READ|WRITE)ABLE\)'
    examples:
      match: ['class A { void f() { openFileOutput("a", Context.MODE_WORLD_READABLE); } }']
      no_match: ['class A { void f() { openFileOutput("a", Context.MODE_PRIVATE); } }']
