languages: [javascript]
selectors:
  - id: js.regex.backtracking
    weakness: redos
    role: flaw
    check: backtracking
    in_tests: false
    trigger: '(?:(?:[(=,:!&|?\[]|\breturn|^)[ \t]*/(?:[^/*\n\\ >]|\\.)|[(=,:][ \t]*/ )(?:[^/\n\\]|\\.|\[[^\]\n]*\])*(?:[*+]|,\})|\bRegExp\('
    query: |
      (regex) @value @match
      ((new_expression constructor: (identifier) @class
                       arguments: (arguments . [(string) (template_string) (binary_expression)] @value)) @match
       (#eq? @class "RegExp"))
      ((call_expression function: (identifier) @class
                        arguments: (arguments . [(string) (template_string) (binary_expression)] @value)) @match
       (#eq? @class "RegExp"))
    examples:
      match:
        - 'const WORDS = /^(\w+\s?)*$/;'
        - 'const trimmed = text.replace(/\s+$/, "");'
        - 'const trimmed = text.replace(/^\s*|\s*$/g, "");'
        - 'const rest = text.replace(/^(a+)+$|x/g, "");'
        - 'const items = header.split(/ *; */);'
        - 'const pair = new RegExp("^([^=]+)" + "\\s*=");'
      no_match:
        - 'const SLUG = /^[a-z]+(-[a-z]+)*$/;'
        - 'const words = text.split(/\s+/);'
        - 'const ratio = (a / b + c) / d;'
