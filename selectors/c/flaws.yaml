languages: [c]
selectors:
  - id: c.gets
    weakness: memory-safety
    role: flaw
    risk: 85
    title: Input read with no bound
    cwe: CWE-242
    why: The call writes as much as the input holds, whatever the size of the buffer.
    fix: Use `fgets`, or give the conversion a width.
    regex: '(?:^[ \t]+|[;{(=] ?)(?P<at>gets\(\w+\)|scanf\("%s",)'
    examples:
      match: ['void f(void) { char b[8]; gets(b); }', 'void f(void) { char b[8]; scanf("%s", b); }']
      no_match: ['void f(void) { char b[8]; fgets(b, 8, stdin); scanf("%7s", b); }']

  - id: c.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 65
    in_tests: false
    regex: '\bCURLOPT_SSL_VERIFY(?:PEER|HOST),\s*(?:0L?|false|FALSE)\s*\)'
    unless_in_scope: '\bif ?\(.*(?i:insecure|skip|verif|ignore|disable|check)'
    examples:
      match: ['void f(void) { curl_easy_setopt(h, CURLOPT_SSL_VERIFYPEER, 0L); }']
      no_match: ['void f(void) { curl_easy_setopt(h, CURLOPT_SSL_VERIFYPEER, 1L); }']

  - id: c.temporary-name
    weakness: insecure-file
    role: flaw
    in_tests: false
    fix: Use `mkstemp`, which creates the file as it names it.
    call: '(?:^|[^\w.>])(?P<at>mktemp|tmpnam|tempnam)'
    examples:
      match: ['void f(char *t) { fopen(mktemp(t), "w"); }']
      no_match: ['void f(char *t) { mkstemp(t); }']

  - id: c.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\bEVP_(?:Encrypt|Cipher)Init\w*\([^,;]+,\s*EVP_(?:des_(?:ecb|cbc)|rc[24]\w*|bf_\w+)\(\)'
    examples:
      match: ['void f(void) { EVP_EncryptInit_ex(c, EVP_rc4(), 0, key, 0); }']
      no_match: ['void f(void) { EVP_EncryptInit_ex(c, EVP_aes_256_gcm(), 0, key, iv); }']

  - id: c.xml-entities
    weakness: xxe
    role: flaw
    risk: 65
    severity: P1
    in_tests: false
    fix: Leave out `XML_PARSE_NOENT`.
    regex: '\bxml(?:Ctxt)?Read\w+\([^;]*\bXML_PARSE_NOENT\b|\bxmlSubstituteEntitiesDefault\(1\)'
    unless_file: 'xmlSetExternalEntityLoader|XML_PARSE_NO_XXE'
    examples:
      match: ['void f(void) { xmlReadMemory(b, n, 0, 0, XML_PARSE_NOENT); }']
      no_match: ['void f(void) { xmlReadMemory(b, n, 0, 0, XML_PARSE_NONET); }']
