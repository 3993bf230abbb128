languages: [go]
selectors:
  - &private
    id: dead.go.private
    weakness: unused-private
    role: flaw
    in_tests: false
    trigger: '^func .*'
    query: '[(function_declaration name: (_) @match) (method_declaration name: (_) @match)]'
    only_if: '^[a-z]'
    unless: '^(?:main|init)$'
    examples:
      match: ["package a\nfunc helper() {}"]
      no_match: ["package a\nfunc init() {}"]

  # A method may serve another module's interface, so only functions count.
  - <<: *private
    id: dead.go.exported
    weakness: unused-public
    query: '(function_declaration name: (_) @match)'
    only_if: '^[A-Z]'
    examples:
      match: ["package a\nfunc Helper() {}"]
      no_match: ["package a\nfunc (c Cart) String() string { return c.name }"]
