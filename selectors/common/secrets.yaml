languages: [any]
selectors:
  - id: secret.github-token
    weakness: hardcoded-secret
    role: flaw
    in_comments: true
    trigger: 'gh[pousr]_'
    regex: '\b(?P<secret>gh[pousr]_[A-Za-z0-9]{36})\b'
    examples:
      match: ["token = \"ghp\x5fR7dK2mQ9xLp4Vn8sTb3Wc6Yh1Zf5Ja0Ue2Gi\""]
      no_match: ['token = "ghp_short"']
