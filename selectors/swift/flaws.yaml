languages: [swift, objective-c]
selectors:
  - id: swift.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\b(?:URLCredential\(trust:|credentialForTrust:)|\bcertificateVerification ?[:=] \.none\b|: Disabled(?:Trust)?Evaluator\(\)|\ballowInvalidCertificates = (?:true|YES)'
    unless_file: 'SecTrustEvaluate|(?i:evaluate\w*[(:]|pinn|insecure|self_?signed)'
    examples:
      match: ['done(.useCredential, URLCredential(trust: challenge.protectionSpace.serverTrust!))']
      no_match: ['if SecTrustEvaluateWithError(trust, nil) { done(.useCredential, URLCredential(trust: trust)) }']

  - id: swift.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\bCC(?:Algorithm|Options)\(kCC(?:Algorithm(?:3?DES|RC[24])|OptionECBMode)\b|\bblockMode: ECB\(\)'
    examples:
      match: ['let aes = try AES(key: key, blockMode: ECB())']
      no_match: ['let aes = try AES(key: key, blockMode: GCM(iv: iv))']

  - id: swift.xml-entities
    weakness: xxe
    role: flaw
    risk: 65
    severity: P1
    in_tests: false
    regex: '\bshouldResolveExternalEntities = (?:true|YES)|\.nodeLoadExternalEntitiesAlways\b'
    examples:
      match: ['parser.shouldResolveExternalEntities = true']
      no_match: ['parser.shouldResolveExternalEntities = false']
