# Each selector matches a definition's name. The survey drops those that are mentioned elsewhere.
languages: [python]
selectors:
  - &private
    id: dead.py.private
    weakness: unused-private
    role: flaw
    in_tests: false
    trigger: '\b(?:def|class) +\w+'
    query: '(module [(function_definition name: (_) @match) (class_definition name: (_) @match !superclasses)])'
    only_if: '^_'
    unless: '^__\w+__$'
    examples:
      match: ['def _helper(): pass', 'class _Cart: pass']
      no_match: ['def helper(): pass', 'def __getattr__(name): pass']

  - <<: *private
    id: dead.py.public
    weakness: unused-public
    only_if: '^[^_]'
    unless: '^(?:main|setup|(?:lambda_)?handler|pytest_\w+)$'
    unless_paths: '(?:^|/)(?:migrations|alembic)/|(?:^|/)(?:noxfile|fabfile|gunicorn[\w.]*)\.py$'
    examples:
      match: ['def helper(): pass', 'class Cart: pass']
      no_match: ["@app.route('/')\ndef index(): pass", 'def main(): pass']

  # A framework may call these, which takes a model to tell.
  - <<: *private
    id: dead.py.maybe-registered
    weakness: unused-public
    role: hint
    query: |
      (module (decorated_definition definition: (_ name: (_) @match)))
      (module (class_definition name: (_) @match superclasses: (_)))
      (class_definition body: (block [(function_definition name: (_) @match)
                                      (decorated_definition definition: (function_definition name: (_) @match))]))
    only_if: null
    examples:
      match: ["@app.route('/')\ndef index(): pass", 'class Order(Model): pass']
      no_match: ['def helper(): pass']
