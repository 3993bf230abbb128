languages: [python]
selectors:
  - id: review.py.mutated-default
    weakness: shared-state
    role: flaw
    title: Default argument that the function changes
    why: A default is made once, so each call sees what earlier calls put in it.
    fix: Default to None, and make the value in the function.
    trigger: '= ?(?:\[\]|\{\})[,)\n]'
    query: |
      ((function_definition
         parameters: (parameters [(default_parameter name: (_) @name value: [(list) (dictionary)])
                                  (typed_default_parameter name: (_) @name value: [(list) (dictionary)])] @match)
         body: (block (expression_statement [
           (call function: (attribute object: (_) @changed attribute: (_) @method))
           (assignment left: (subscript value: (_) @changed))])))
       (#eq? @name @changed)
       (#match? @method "^(append|extend|insert|update|setdefault)$"))
    examples:
      match: ["def add(x, seen=[]):\n    seen.append(x)", "def add(x, seen={}):\n    seen[x] = 1"]
      no_match: ["def add(x, seen=[]):\n    return [*seen, x]", "def add(x, seen=[]):\n    x.append(seen)"]

  - id: review.py.default-time
    weakness: shared-state
    role: flaw
    title: Default argument fixed at import
    why: The call runs once, when the module loads, and every later call gets that value.
    fix: Default to None, and make the call in the function.
    trigger: '\b(?:now|utcnow|today|uuid4|time)\(\)'
    query: '[(default_parameter value: (call) @match) (typed_default_parameter value: (call) @match)]'
    only_if: '\b(?:now|utcnow|today|uuid4|time\.time)\(\)$'
    examples:
      match: ['def log(at=datetime.now()): pass']
      no_match: ['log(at=datetime.now())']

  - id: review.py.identity-of-literal
    weakness: wrong-condition
    role: flaw
    title: Identity test against a literal
    why: Equal strings and numbers need not be the same object.
    fix: Use == or !=.
    trigger: '\bis (?:not )?["''\d]'
    query: '(comparison_operator ["is" "is not"] . [(string) (integer) (float)]) @match'
    examples:
      match: ['ok = state is "paid"']
      no_match: ['ok = state is None', 'note = "it is 5"']

  - id: review.py.asserted-tuple
    weakness: wrong-condition
    role: flaw
    title: Assertion that cannot fail
    why: A tuple with items is always true.
    fix: Remove the parentheses.
    trigger: '\bassert ?\('
    query: '(assert_statement . (tuple (_))) @match'
    examples:
      match: ['assert (total > 0, "empty")']
      no_match: ['assert (total > 0), "empty"', 'assert (a, b) == pair']

  - id: review.py.or-literal
    weakness: wrong-condition
    role: flaw
    title: Condition that is always true
    why: The string after `or` is tested by itself, not compared.
    fix: Use `in` with a tuple.
    trigger: '\bor ["'']'
    query: '(if_statement condition: (boolean_operator left: (comparison_operator) "or" right: (string (string_content))) @match)'
    examples:
      match: ['if state == "paid" or "sent": pass']
      no_match: ['if state == "paid" or "sent" in tags: pass']

  - id: review.py.unraised
    weakness: lost-error
    role: flaw
    in_tests: false
    title: Exception made but not raised
    fix: Add `raise`.
    trigger: '^[ \t]+[A-Z]\w*(?:Error|Exception)\('
    query: '(expression_statement . (call function: (identifier) @match) .)'
    only_if: '^[A-Z]\w*(?:Error|Exception)$'
    examples:
      match: ["if bad:\n    ValueError('bad')"]
      no_match: ["if bad:\n    raise ValueError('bad')"]

  - id: review.py.return-in-finally
    weakness: lost-error
    role: flaw
    title: Return in a finally block
    why: It discards any exception in flight.
    fix: Return after the block.
    trigger: '\bfinally:'
    query: '(finally_clause (block (return_statement))) @match'
    examples:
      match: ["def f():\n    try:\n        g()\n    finally:\n        return 1"]
      no_match: ["def f():\n    try:\n        return g()\n    finally:\n        h()"]

  - id: review.py.swallowed
    weakness: lost-error
    role: flaw
    severity: P2
    in_tests: false
    title: Every exception ignored
    regex: '\bexcept(?: (?:Base)?Exception(?: as \w+)?)?:\s+pass[ \t]*$'
    examples:
      match: ["try:\n    g()\nexcept Exception:\n    pass"]
      no_match: ["try:\n    g()\nexcept KeyError:\n    pass"]

  - id: review.py.unmanaged
    weakness: resource-leak
    role: hint
    risk: 45
    regex: '^[ \t]+\w+ = (?:open|\w+\.connect|socket\.socket)\('
    unless_in_scope: '\bfinally:'
    examples:
      match: ["def f():\n    log = open(path)"]
      no_match: ["def f():\n    with open(path) as log: pass"]
