# A constant made by a call is left out: the call may be there for its effect.
languages: [javascript]
selectors:
  - id: dead.js.private
    weakness: unused-private
    role: flaw
    in_tests: false
    # In a script that is no module, every definition is global.
    requires: '^(?:import|export)\b|\brequire\(|\bmodule\.exports\b'
    trigger: &trigger '\b(?:function\*?|class|const|let) +[\w$]+'
    query: |
      (program [(function_declaration name: (_) @match)
                (class_declaration name: (_) @match)
                (lexical_declaration (variable_declarator name: (identifier) @match
                  value: [(arrow_function) (function_expression) (object) (array) (string) (number)]))])
    unless: '^_'
    examples:
      match: ["import a from 'a'\nfunction helper() {}", "const a = require('a')\nconst helper = () => 1"]
      no_match: ['function onClick() {}', 'export function helper() {}']

  - id: dead.js.exported
    weakness: unused-public
    role: flaw
    in_tests: false
    trigger: *trigger
    query: |
      ((export_statement declaration: [(function_declaration name: (_) @match)
                                       (class_declaration name: (_) @match)
                                       (lexical_declaration (variable_declarator name: (identifier) @match
                                         value: [(arrow_function) (function_expression) (object) (array) (string) (number)]))]) @export
       (#not-match? @export "^(export\\s+default\\b|@)"))
    # Names that routers and build tools look for.
    unless: '^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|handler|loader|action|load|config|metadata|middleware|up|down|(?:de)?activate|generate(?:Metadata|StaticParams)|get(?:ServerSide|Static)(?:Props|Paths))$'
    unless_paths: '\.d\.ts$'
    examples:
      match: ['export function helper() {}', 'export const limit = 3']
      no_match: ['export default function Page() {}', 'export function GET() {}']
