languages: [python]
selectors:
  - id: py.regex.backtracking
    weakness: redos
    role: flaw
    check: backtracking
    in_tests: false
    requires: '\b(?:re|regex)\b'
    trigger: '\b(?:re|regex)\.(?:compile|match|fullmatch|search|subn?|split|findall|finditer)\(|=[ (\n]*b?rb?["'']'
    query: |
      ((call function: (attribute object: (identifier) @module)
             arguments: (argument_list .
               [(string) (concatenated_string) (binary_operator) (parenthesized_expression)] @value)) @match
       (#any-of? @module "re" "regex"))
      ((assignment left: (_) @name
                   right: [(string) (concatenated_string) (parenthesized_expression)] @value @match)
       (#match? @name "(?i)regex|pattern|(^|[._])re(_|$)"))
    examples:
      match:
        - 're.match(r"^(\w+\s?)*$", name)'
        - 'PAIR = re.compile(r"(\S+) \s* \s* ;", re.VERBOSE)'
        - "import re\nNUMBER_PATTERN = r'\\d*\\.?\\d*$'"
      no_match:
        - 're.match(r"^[a-z]+(-[a-z]+)*$", name)'
        - 're.match(r"\s+$", name)'
        - 're.match(r"(?>a+)+$", name)'
