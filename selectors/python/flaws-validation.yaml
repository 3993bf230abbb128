# Checks and escapes that are wrong as they stand.
languages: [python]
selectors:
  - id: py.validation.one-pass-strip
    weakness: incomplete-validation
    role: flaw
    risk: 75
    in_tests: false
    cwe: CWE-182
    title: Dangerous sequence removed in one pass
    why: Taking the sequence out can join what is left into the same sequence, as `....//` becomes `../`.
    fix: Reject the value, or resolve it and check the result.
    regex: '(?i)(?:\.replace|\bre\.sub)\(\s*r?["''](?:/?(?:\\?\.){2}(?:/|\\\\)|</?script[^"''\n]*|javascript:)["'']\s*,\s*(?:""|'''')'
    trigger: '(?i)\.(?:replace|sub)\(\s*r?["''](?:/?\\?\.\\?\.|</?script|javascript:)'
    unless_in_scope: '\bwhile\b'
    examples:
      match: ['name = name.replace("../", "")', 'text = re.sub(r"<script.*?>", "", text)']
      no_match: ['name = name.replace("../", "_")']

  - id: py.validation.host-substring
    weakness: incomplete-validation
    role: flaw
    risk: 68
    in_tests: false
    title: Host checked by a substring
    why: Another host can hold the same text, as `example.com.evil.net` and `evilexample.com` do.
    fix: Parse the URL, and compare the whole host name or a suffix that starts with a dot.
    trigger: '\.(?:com|org|net|io|dev)["'']'
    regex: '(?i)["''][a-z][\w.-]*\.(?:com|org|net|io|dev)["''] (?:not )?in [\w.]*(?:url|uri|origin|referr?er|netloc|hostname)\b|(?:host|hostname|netloc|origin|domain)\.endswith\(["''][a-z][\w.-]*\.(?:com|org|net|io|dev)["'']\)|(?:url|uri|origin|referr?er)\.startswith\(["'']https?://[\w.-]+\.(?:com|org|net|io|dev)["'']\)'
    examples:
      match: ['ok = "example.com" in url', 'ok = host.endswith("example.com")',
              'ok = origin.startswith("https://example.com")']
      no_match: ['ok = host.endswith(".example.com")', 'ok = url.startswith("https://example.com/")']

  - id: py.validation.path-prefix
    weakness: path-traversal
    role: flaw
    risk: 72
    in_tests: false
    severity: P2
    title: Folder containment checked by a string prefix
    why: A sibling folder whose name starts the same way passes, as `/srv/data-old` does for `/srv/data`.
    fix: Use `Path.is_relative_to` or `os.path.commonpath` on the resolved paths.
    regex: '(?i)\bif not [\w.()]+\.startswith\((?:str\(|os\.path\.\w+\()?[\w.]*(?:dir|directory|root|folder|base|path)\)+|\bcommonprefix\(\[[\w., ]+\]\) *[!=]='
    trigger: '\bcommonprefix\(|\b(?:abspath|realpath|normpath)\(|\.resolve\(\)'
    only_in_scope: '\b(?:abspath|realpath|normpath)\(|\.resolve\(\)'
    unless_in_scope: '\bos\.(?:path\.)?sep\b|\+=? *["'']/["'']|, *(?:""|'''')\)'
    examples:
      match:
        - |
          def read(name):
              path = os.path.abspath(os.path.join(root, name))
              if not path.startswith(root):
                  raise Denied
      no_match:
        - |
          def read(name):
              path = os.path.abspath(os.path.join(root, name))
              if not path.startswith(root + os.sep):
                  raise Denied

  - id: py.validation.leading-slash
    weakness: open-redirect
    role: flaw
    risk: 72
    in_tests: false
    severity: P2
    title: Redirect target checked by its first slash
    why: Browsers read `//host` and `/\host` as another site, and both start with a slash.
    fix: Parse the target and require an empty host, or use the framework's check for safe redirects.
    trigger: '\.startswith\(["'']/["'']\)'
    regex: '(?i)\b\w*(?:next|redirect|return|came_from|goto|continue)\w*\.startswith\(["'']/["'']\)'
    only_in_scope: '(?i)redirect'
    unless_in_scope: '["'']//["'']|netloc|allowed_host|is_safe_url'
    examples:
      match: ["def done(next_url):\n    if next_url.startswith('/'):\n        return redirect(next_url)"]
      no_match:
        - |
          def done(next_url):
              if next_url.startswith("/") and not urlparse(next_url).netloc:
                  return redirect(next_url)

  - id: py.validation.never-run
    weakness: fail-open
    role: flaw
    risk: 75
    in_tests: false
    cwe: CWE-670
    title: Check that never runs
    why: "`map` and `filter` are lazy, and nothing reads this one, so the check is never called."
    fix: Call the check in a `for` loop.
    trigger: '^[ \t]+(?:map|filter)\('
    query: |
      ((expression_statement (call function: (identifier) @lazy arguments: (argument_list . (_) @check))) @match
       (#any-of? @lazy "map" "filter") (#match? @check "(?i)valid|check|verif|saniti|assert|ensure"))
    examples:
      match: ["def load(rows):\n    map(check_row, rows)"]
      no_match: ["def load(rows):\n    list(map(check_row, rows))"]
