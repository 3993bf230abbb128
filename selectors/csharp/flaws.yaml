languages: [csharp]
selectors:
  - id: cs.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\b(?:Server|Remote)Certificate(?:Custom)?ValidationCallback\s*\+?=\s*(?:\([^()]*\)\s*=>\s*(?:\{\s*return )?true\b|delegate\s*(?:\([^()]*\)\s*)?\{\s*return true\b|HttpClientHandler\.DangerousAccept\w+)'
    unless_in_scope: '\bif ?\(.*(?i:insecure|skip|verif|ignore|disable|development|allow|valid)'
    examples:
      match: ['class A { void F() { h.ServerCertificateCustomValidationCallback = (m, c, ch, e) => true; } }']
      no_match: ['class A { void F() { h.ServerCertificateCustomValidationCallback = (m, c, ch, e) => e == 0; } }']

  - id: cs.polymorphic-json
    weakness: deserialization
    role: flaw
    risk: 75
    severity: P1
    in_tests: false
    title: Input chooses the class to build
    fix: Use `TypeNameHandling.None`, or a `SerializationBinder` that allows known types only.
    regex: '\bTypeNameHandling\s*=\s*(?:\w+\.)*TypeNameHandling\.(?:All|Auto|Objects|Arrays)\b'
    requires: 'Deserialize'
    unless_file: 'Binder\s*='
    examples:
      match: ['class A { object F(string s) { return JsonConvert.DeserializeObject(s, new() { TypeNameHandling = TypeNameHandling.All }); } }']
      no_match: ['class A { object F(string s) { return JsonConvert.DeserializeObject(s, new() { TypeNameHandling = TypeNameHandling.None }); } }']

  - id: cs.xml-entities
    weakness: xxe
    role: flaw
    risk: 70
    severity: P1
    in_tests: false
    fix: Set `XmlResolver` to null and `DtdProcessing` to `Prohibit`.
    regex: '\bXmlResolver\s*=\s*new XmlUrlResolver\b'
    unless_file: 'DtdProcessing\.(?:Prohibit|Ignore)'
    examples:
      match: ['class A { void F() { doc.XmlResolver = new XmlUrlResolver(); } }']
      no_match: ['class A { void F() { doc.XmlResolver = null; } }']

  - id: cs.unverified-token
    weakness: token-verification
    role: flaw
    risk: 75
    in_tests: false
    regex: '\bRequireSignedTokens\s*=\s*false\b|\bSignatureValidator\s*=\s*\([^()]*\)\s*=>\s*new (?:JwtSecurityToken|JsonWebToken)\('
    examples:
      match: ['class A { void F() { rules.RequireSignedTokens = false; } }']
      no_match: ['class A { void F() { rules.RequireSignedTokens = true; } }']

  - id: cs.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\b(?:(?:Triple)?DES|RC2)(?:\.Create|CryptoServiceProvider)\(|\bMode\s*=\s*CipherMode\.ECB\b|\b(?:RSA\.Create|RSACryptoServiceProvider)\((?:512|1024)\)'
    examples:
      match: ['class A { void F() { aes.Mode = CipherMode.ECB; } }']
      no_match: ['class A { void F() { Aes.Create(); } }']

  - id: cs.zip-slip
    weakness: archive-extraction
    role: flaw
    risk: 80
    in_tests: false
    regex: '\bPath\.(?:Combine|Join)\([\w.]+, \w*[eE]ntry\.(?:FullName|Key|FileName)\)'
    only_in_scope: 'ExtractToFile|WriteToFile|File\.(?:Create|OpenWrite|WriteAll)|FileStream'
    requires: 'Zip|Archive|Tar'
    unless_in_scope: '"\.\.|StartsWith\(|(?i:valid|safe|saniti|secure|within|inside|check|ensure)\w*\('
    examples:
      match: ['class A { void F(ZipArchiveEntry entry) { entry.ExtractToFile(Path.Combine(dir, entry.FullName)); } }']
      no_match: ['class A { void F(ZipArchiveEntry entry) { entry.ExtractToFile(Path.Combine(dir, entry.Name)); } }']

  - id: cs.any-origin
    weakness: cors
    role: flaw
    risk: 65
    in_tests: false
    regex: '\.SetIsOriginAllowed\(\(?\w+\)? => true\)'
    only_in_scope: '\.AllowCredentials\('
    examples:
      match: ['class A { void F() { policy.SetIsOriginAllowed(_ => true).AllowCredentials(); } }']
      no_match: ['class A { void F() { policy.WithOrigins(ours).AllowCredentials(); } }']
