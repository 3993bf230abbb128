languages: [javascript]
selectors:
  - id: review.js.debugger
    weakness: leftover
    role: flaw
    severity: P2
    title: Debugger statement
    trigger: '\bdebugger\b'
    query: '(debugger_statement) @match'
    examples:
      match: ['function f() { debugger; }']
      no_match: ['const name = "debugger"']

  - id: review.js.focused-test
    weakness: leftover
    role: flaw
    title: Focused test
    why: The runner skips the other tests.
    regex: '^[ \t]*(?P<at>(?:describe|it|test)\.only)\('
    examples:
      match: ['it.only("adds", () => {})']
      no_match: ['it("adds", () => {})']

  - id: review.js.compared-with-new
    weakness: wrong-condition
    role: flaw
    title: Comparison that is never equal
    why: Nothing equals NaN, or an array or object that was just made.
    fix: Use Number.isNaN, or test the length or the keys.
    trigger: '[=!]== ?(?:NaN|\[|\{)'
    query: |
      (binary_expression operator: ["===" "!=="] right: [(array) (object)]) @match
      ((binary_expression operator: ["===" "!=="] right: (identifier) @nan) @match (#eq? @nan "NaN"))
    examples:
      match: ['if (total === NaN) stop()', 'if (items === []) stop()']
      no_match: ['if (key === [a, b].join()) stop()']

  - id: review.js.assigned-in-condition
    weakness: wrong-condition
    role: flaw
    title: Constant assigned in a condition
    why: The condition overwrites the variable, and always goes the same way.
    fix: Use ===.
    trigger: '\bif ?\([\w.]+ ?= ?[^=>]'
    query: '(if_statement condition: (parenthesized_expression (assignment_expression right: [(string) (number) (true) (false) (null)]) @match))'
    examples:
      match: ['if (state = "paid") ship()']
      no_match: ['if (found = next()) ship()']

  - id: review.js.async-predicate
    weakness: wrong-condition
    role: flaw
    title: Async function as a predicate
    why: It returns a promise, which is always true.
    fix: Await the results first, then test them.
    regex: '\.(?:filter|some|every|findIndex)\(\s*async\b'
    examples:
      match: ['users.filter(async (user) => isActive(user))']
      no_match: ['users.filter((user) => user.active)']

  - id: review.js.async-for-each
    weakness: concurrency
    role: flaw
    severity: P2
    title: Async callback that nothing waits for
    why: forEach drops the promises, so later code runs first and a rejection is unhandled.
    fix: Use for...of with await, or Promise.all with map.
    regex: '\.forEach\(\s*async\b'
    examples:
      match: ['users.forEach(async (user) => { await save(user) })']
      no_match: ['await Promise.all(users.map(async (user) => save(user)))']

  - id: review.js.swallowed
    weakness: lost-error
    role: flaw
    severity: P2
    in_tests: false
    title: Every exception ignored
    regex: '\bcatch\s*(?:\(\w+\)\s*)?\{\s*\}'
    examples:
      match: ['try { save() } catch (error) {}']
      no_match: ['try { save() } catch (error) { /* best effort */ }']
