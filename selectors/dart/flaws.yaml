languages: [dart]
selectors:
  - id: dart.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\b(?:badCertificateCallback|onBadCertificate)\s*[=:]\s*\(+[^()]*\)\s*(?:=>|\{\s*return)\s*true\b'
    unless_in_scope: '\bif ?\(.*(?i:insecure|skip|verif|ignore|disable|debug|allow)'
    examples:
      match: ['client.badCertificateCallback = (cert, host, port) => true;']
      no_match: ['client.badCertificateCallback = (cert, host, port) => cert.pem == pinned;']

  - id: dart.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\bmode: AESMode\.ecb\b|\bIV\.allZerosOfLength\('
    examples:
      match: ['final aes = AES(key, mode: AESMode.ecb);']
      no_match: ['final aes = AES(key, mode: AESMode.gcm);']
