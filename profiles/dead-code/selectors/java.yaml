languages: [java]
selectors:
  - id: dead.java.private
    weakness: unused-private
    role: flaw
    in_tests: false
    trigger: '\bprivate\b[^;=(]*\('
    query: '((method_declaration (modifiers) @modifiers name: (_) @match) (#match? @modifiers "^private\\b[^@]*$"))'
    unless: '^(?:read(?:Object(?:NoData)?|Resolve)|write(?:Object|Replace))$'
    examples:
      match: ['class A { private int total() { return 1; } }']
      no_match: ['class A { @PostConstruct private void start() {} }', 'class A { public void run() {} }']
