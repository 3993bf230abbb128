# What the engine knows of each language. amr/catalog/languages.py explains the keys.
text:
  programming: false

python:
  suffixes: [py, pyw, wsgi]
  shebangs: [python, pypy]
  packs: [python]
  grammar: tree_sitter_python:language
  flow: python
  functions: [function_definition]
  literals: [string, string_start, string_content, string_end, escape_sequence, concatenated_string,
             integer, float, "true", "false", none, list, tuple, binary_operator, parenthesized_expression]

javascript: &javascript
  suffixes: [js, jsx, mjs, cjs, es6]
  shebangs: [node, nodejs, bun, zx]
  packs: [javascript]
  grammar: tree_sitter_javascript:language
  flow: javascript
  functions: [function_declaration, function_expression, arrow_function, method_definition,
              generator_function, generator_function_declaration]
  literals: [string, string_fragment, escape_sequence, template_string, number, "true", "false", "null",
             undefined, array, binary_expression, parenthesized_expression]
  plain_text: [jsx_text, jsx_element, jsx_attribute, string]

typescript: &typescript
  <<: *javascript
  suffixes: [ts, mts, cts]
  shebangs: [ts-node, tsx, deno]
  like: javascript
  grammar: tree_sitter_typescript:language_typescript
  repairs:
    - {pattern: '\bexport\s+(type)\s+\*'}

tsx:
  <<: *typescript
  suffixes: [tsx]
  shebangs: []
  grammar: tree_sitter_typescript:language_tsx
