languages: [rust]
selectors:
  - id: rs.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\.danger_accept_invalid_(?:certs|hostnames)\(true\)|\.set_verify\(SslVerifyMode::NONE\)'
    unless_in_scope: '\b(?:if|match) .*(?i:insecure|skip|verif|ignore|disable|invalid|danger|accept|trust)'
    examples:
      match: ['fn f() { Client::builder().danger_accept_invalid_certs(true); }']
      no_match: ['fn f() { Client::builder().danger_accept_invalid_certs(false); }']

  - id: rs.unverified-token
    weakness: token-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\.insecure_disable_signature_validation\(\)|\bdangerous_(?:insecure|unsafe)_decode(?:::<\w+>)?\('
    examples:
      match: ['fn f() { rules.insecure_disable_signature_validation(); }']
      no_match: ['fn f() { rules.set_audience(&["api"]); }']

  - id: rs.uninitialized
    weakness: memory-safety
    role: flaw
    risk: 60
    severity: P2
    title: Uninitialized value
    cwe: CWE-908
    in_tests: false
    why: An uninitialized value is undefined behaviour for nearly every type, and a panic drops it.
    fix: Keep the value in `MaybeUninit` until it is written.
    regex: '\bmem::uninitialized(?:::<[^()]*>)?\(\)'
    examples:
      match: ['fn f() { let x: T = unsafe { mem::uninitialized() }; }']
      no_match: ['fn f() { let x = MaybeUninit::<T>::uninit(); }']
