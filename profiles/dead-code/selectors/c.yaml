languages: [c, cpp]
selectors:
  - id: dead.c.static
    weakness: unused-private
    role: flaw
    in_tests: false
    regex: '^static\s+(?:\w+[\s*]+)+(?P<at>[a-z_]\w*)\([^;{}()]*\)\s*\{'
    unless_paths: '\.h(?:h|pp)?$'
    # A macro can paste a name together.
    unless_file: '##'
    examples:
      match: ['static int total(void) { return 1; }']
      no_match: ['int total(void) { return 1; }']
