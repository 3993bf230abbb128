languages: [elixir, erlang]
selectors:
  - id: ex.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 65
    in_tests: false
    regex: '\bverify: :verify_none\b|\{verify, ?verify_none\}|\bhackney: \[:insecure\]'
    unless_file: '\bverify_peer\b'
    examples:
      match: ['options = [ssl: [verify: :verify_none]]']
      no_match: ['options = [ssl: [verify: :verify_peer]]']

  - id: ex.atom-from-request
    weakness: resource-exhaustion
    role: flaw
    risk: 75
    title: Atom made from a request
    why: Atoms are never freed, and the virtual machine stops when its table is full.
    fix: Use `String.to_existing_atom`, or a fixed map.
    regex: '\bString\.to_atom\((?:conn\.\w*)?params\[|\bparams\["\w+"\] \|> String\.to_atom\b'
    examples:
      match: ['order = String.to_atom(params["order"])']
      no_match: ['order = String.to_existing_atom(params["order"])']
