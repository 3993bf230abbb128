languages: [any]
selectors:
  - id: review.merge-conflict
    weakness: leftover
    role: flaw
    title: Unresolved merge conflict
    regex: '^(?P<at><{7} .*)\n(?:.*\n)*?={7}\n(?:.*\n)*?>{7} '
    unless_paths: '\.(?:md|rst|txt|adoc)$'
    in_comments: true
    examples:
      file: settings.ini
      match: ["<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> topic\n"]
      no_match: ["Title\n=======\n"]

  - id: review.admitted-fault
    weakness: wrong-logic
    role: hint
    risk: 55
    title: A comment admits a fault
    regex: '(?:#|//|/\*) *(?:FIXME|XXX|HACK|BUG)\b'
    in_comments: true
    examples:
      match: ['# FIXME: fails on the last page']
      no_match: ['# Fixed in the caller']

  - id: review.intricate-function
    weakness: wrong-logic
    role: hint
    risk: 40
    title: Arithmetic, ordering or parsing, where edge cases hide
    function: '\b(?:calculate|compute|paginate|merge|split|parse|round|convert|compare|retry|migrate|sync)\b'
    examples:
      file: a.py
      match: ["def compute_total(lines):\n    return sum(lines)"]
      no_match: ["def name(self):\n    return self.label"]

  - id: review.concurrency
    weakness: concurrency
    role: hint
    risk: 45
    regex: '\b(?:Thread|create_task|ThreadPoolExecutor|setInterval|Promise\.race)\(|\bgo func\(|\.(?:acquire|Lock)\(\)'
    examples:
      match: ['Thread(target=work).start()']
      no_match: ['thread_count = 2']
