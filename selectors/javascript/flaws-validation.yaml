# Checks and escapes that are wrong as they stand.
languages: [javascript]
selectors:
  - id: js.validation.first-only
    weakness: incomplete-validation
    role: flaw
    risk: 72
    in_tests: false
    cwe: CWE-116
    title: Only the first occurrence is escaped
    why: With a string, or a pattern that lacks the `g` flag, `replace` changes one occurrence and leaves the rest.
    fix: Use `replaceAll`, or a library's escaper.
    regex: '\.replace\(\s*(?:"(?:[<>&''`$]|\\["\\])"|''(?:[<>&"`$]|\\[''\\])''|/(?:[<>&"''`]|\\[\\$"'']|\[[<>&"''`\\]+\])/i?)\s*,\s*["''`](?:\\\\|&[#a-z]|%[0-9]|''''"|""'')|\.replace\(\s*(?:["'']\.\.[/\\]*["'']|/\\\.\\\.(?:\\/)?/)\s*,\s*(?:""|'''')'
    examples:
      match: ['const safe = text.replace("<", "&lt;");', 'const safe = text.replace(/"/, ''\\"'');',
              'const safe = name.replace("../", "");']
      no_match: ['const safe = text.replace(/</g, "&lt;");', 'const label = text.replace("&", "and");']

  - id: js.validation.backslash-forgotten
    weakness: incomplete-validation
    role: flaw
    risk: 64
    in_tests: false
    cwe: CWE-116
    title: Quotes are escaped but backslashes are not
    why: A backslash before the quote cancels the one that is added, so the quote still ends the string.
    fix: Escape backslashes first, or use `JSON.stringify` or the target's own quoting.
    regex: '\.replace\(\s*/\\?["''`]/gm?\s*,\s*["''`]\\\\\\?["''`]["''`]\s*\)'
    unless_in_scope: '/\\\\/g|\\\\\]|\[\\\\|JSON\.stringify|replaceAll\(["'']\\\\'
    examples:
      match: ['const quoted = text.replace(/"/g, ''\\"'');']
      no_match: ['const quoted = text.replace(/\\/g, ''\\\\'').replace(/"/g, ''\\"'');']

  - id: js.validation.one-pass-strip
    weakness: incomplete-validation
    role: flaw
    risk: 72
    in_tests: false
    cwe: CWE-182
    title: Dangerous sequence removed in one pass
    why: Taking the sequence out can join what is left into the same sequence, as `....//` becomes `../`.
    fix: Reject the value, or clean it with a parser.
    trigger: '(?i)\.replace(?:All)?\(\s*(?:/\(?(?:\\/)?\\\.\\\.|/<[\\/?s*]*(?:script|iframe)|/\^?javascript:|["'']\.\./)'
    regex: '(?i)\.replace(?:All)?\(\s*(?:/(?:\(?(?:\\/)?\\\.\\\.[\\\[]|<[\\/?s*]*(?:script|iframe)|\^?javascript:)[^\n]*?/[a-z]*g[a-z]*|["'']\.\./["''])\s*,\s*(?:""|'''')'
    unless_in_scope: '\bwhile\b'
    examples:
      match: ['const safe = name.replace(/\.\.\//g, "");', 'const safe = html.replace(/<script.*?>/gi, "");']
      no_match: ['const safe = name.replace(/\.\.\//g, "_");']

  - id: js.validation.host-substring
    weakness: incomplete-validation
    role: flaw
    risk: 66
    in_tests: false
    title: Host checked by a substring
    why: Another host can hold the same text, as `example.com.evil.net` and `evilexample.com` do.
    fix: Parse the URL, and compare the whole host name or a suffix that starts with a dot.
    trigger: '\.(?:com|org|net|io|dev)["'']\)|[oO]rigin\.(?:includes|indexOf)\('
    regex: '(?i)(?:url|uri|origin|referr?er|host|hostname|href)\.(?:(?:includes|indexOf|endsWith)\(["''](?:https?://)?[a-z]|startsWith\(["'']https?://)[\w.-]*\.(?:com|org|net|io|dev)["'']\)|\b(?:e|event|message)\.origin\.(?:includes|indexOf)\('
    examples:
      match: ['const ok = url.includes("example.com");', 'const ok = hostname.endsWith("example.com");']
      no_match: ['const ok = hostname.endsWith(".example.com");',
                 'const ok = url.startsWith("https://example.com/");']

  - id: js.validation.host-pattern
    weakness: incomplete-validation
    role: flaw
    risk: 62
    in_tests: false
    cwe: CWE-625
    title: Host pattern that matches other hosts
    why: Nothing ends the host name in the pattern, so `example.com.evil.net` matches too.
    fix: Parse the URL and compare its host name.
    trigger: '\.(?:com|org|net|io|dev)/i?\.test\('
    regex: '(?i)\w\\?\.(?:com|org|net|io|dev)/i?\.test\([\w.]*(?:url|uri|origin|referr?er|host|hostname)\)'
    examples:
      match: ['const ok = /^https:\/\/example\.com/.test(origin);']
      no_match: ['const ok = /^https:\/\/example\.com$/.test(origin);']

  - id: js.validation.path-prefix
    weakness: path-traversal
    role: flaw
    risk: 70
    in_tests: false
    severity: P2
    title: Folder containment checked by a string prefix
    why: A sibling folder whose name starts the same way passes, as `/srv/data-old` does for `/srv/data`.
    fix: Compare with the folder and a separator, or test the result of `path.relative`.
    trigger: '\bpath\.(?:resolve|normalize|join)\('
    regex: '(?i)!\w+\.startsWith\([\w.]*(?:dir|directory|root|folder|base|basepath)\)|\w\.indexOf\([\w.]*(?:dir|directory|root|folder|base|basepath)\) *!==? *0'
    only_in_scope: '\bpath\.(?:resolve|normalize|join)\('
    unless_in_scope: '\bsep\b|\+=? *["'']/["'']'
    examples:
      match:
        - |
          function locate(name) {
            const file = path.resolve(root, name);
            if (!file.startsWith(root)) throw new Error("outside");
          }
      no_match:
        - |
          function locate(name) {
            const file = path.resolve(root, name);
            if (!file.startsWith(root + path.sep)) throw new Error("outside");
          }

  - id: js.validation.leading-slash
    weakness: open-redirect
    role: flaw
    risk: 70
    in_tests: false
    severity: P2
    title: Redirect target checked by its first slash
    why: Browsers read `//host` and `/\host` as another site, and both start with a slash.
    fix: Resolve the target with `new URL` and compare origins.
    trigger: '\.startsWith\(["'']/["'']\)'
    regex: '(?i)\b(?:next|redirect|return|callback|continue)\w*\??\.startsWith\(["'']/["'']\)'
    only_in_scope: '(?i)redirect\(|location\b'
    unless_in_scope: '["'']//["'']|\.origin\b|\$\{baseUrl'
    examples:
      match: ['function done(next) { if (next.startsWith("/")) res.redirect(next); }']
      no_match: ['function done(next) { if (next.startsWith("/") && new URL(next, home).origin === home) res.redirect(next); }']
