# Text in another language built from parts. Its sink is often too far away, or in a template, to be traced.
languages: [javascript]
selectors:
  - id: js.hint.html-built
    weakness: xss
    role: hint
    risk: 42
    title: HTML built from strings
    trigger: '["''`]\s*</?[a-z][a-z1-6]*[ >]|=\\?"(?:\$\{|'' *\+)|>\$\{'
    regex: '["''`]\s*</?[a-z][a-z1-6]*(?:>| [^\n]*?)[^\n<]*?(?:\$\{|["''] *\+ *[\w$(])|\w=\\?"(?:\$\{|'' *\+)|>\$\{'
    examples:
      match: ['const row = `<td>${name}</td>`;', 'const row = "<td>" + name + "</td>";']
      no_match: ['const row = "<td>none</td>";']

  - id: js.hint.markup-passed
    weakness: xss
    role: hint
    risk: 38
    title: Link or markup that may carry script
    regex: '\bhref=\{[\w.?]*(?i:url|href|link|website)\}|\b(?:html|allowHtml|allowHTML|unsafe|dangerouslyUseHTMLString): true|\b(?:sanitize|escape|escapeValue|escapeHtml): false|\b(?:marked|marked\.parse|md\.render|parseFromString|SafeString)\(|["'']image/svg\+xml["'']'
    examples:
      match: ['const link = <a href={user.website}>site</a>;']
      no_match: ['const link = <a href="/about">site</a>;']

  - id: js.hint.sql-built
    weakness: sql-injection
    role: hint
    risk: 48
    title: SQL built from strings
    trigger: '\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|WHERE|ORDER BY|GROUP BY|LIMIT|(?:DROP|ALTER|CREATE) TABLE|I?LIKE) |["''`](?:select|insert into|delete from) |''\$\{'
    regex: '(?:\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|WHERE|ORDER BY|GROUP BY|LIMIT|(?:DROP|ALTER|CREATE) TABLE|I?LIKE)|["''`](?:select|insert into|delete from)) [^\n]*?(?:\$\{|["''] *\+ *[\w(])| = ''\$\{'
    examples:
      match: ['const query = `SELECT * FROM users ORDER BY ${column}`;']
      no_match: ['const query = "SELECT * FROM users WHERE id = $1";']

  - id: js.hint.command-built
    weakness: command-injection
    role: hint
    risk: 50
    title: Command line built from strings
    trigger: '(?i:cmd|command)\w* \+?= |["''`](?:git|ssh|curl|wget|tar|unzip|rm|sudo|ffmpeg|docker|npm|kill|ping|open) |\bshell: true'
    regex: '(?:(?i:cmd|command)\w* \+?= |["''`](?:git|ssh|curl|wget|tar|unzip|rm|sudo|ffmpeg|docker|npm|kill|ping|open) )[^\n]*?(?:\$\{|["''] *\+ *[\w(]|\+ ["'']|\.join\(["''] )|\bshell: true'
    examples:
      match: ['const command = `convert ${name} out.png`;']
      no_match: ['const command = "status";']

  - id: js.hint.code-built
    weakness: code-injection
    role: hint
    risk: 44
    title: Program text built from strings
    trigger: '["''`] *(?:return|var|function)[ (]|\bconstructor\.constructor\b|\bcreateContext\(\w'
    regex: '["''`] *(?:return|var|function)[ (][^\n"''`]*(?:\$\{|["''] *\+ *[\w(])|\bconstructor\.constructor\b|\bvm\.createContext\('
    examples:
      match: ['const body = "return row." + field;']
      no_match: ['const body = "return row";']

  - id: js.hint.url-fetched
    weakness: ssrf
    role: hint
    risk: 40
    title: URL that may be the caller's choice
    regex: '://(?:\$\{|["''] *\+ *\w)|\.(?:goto|navigate|loadURL|openExternal)\(\{?[a-z]|\b(?:followRedirects?|maxRedirects|createProxyMiddleware|createProxyServer)\b'
    examples:
      match: ['const url = `http://${host}/status`;', 'await page.goto(target);']
      no_match: ['const url = `http://example.com/${page}`;']

  - id: js.hint.chosen-by-name
    weakness: unsafe-reflection
    role: hint
    risk: 32
    title: Method chosen by a name
    regex: '\w\[[\w.]*(?i:method|action|command|handler|event|type|fn|func)(?:Name)?\](?:\(|\.(?:call|apply)\()'
    trigger: '\](?:\(|\.(?:call|apply)\()'
    examples:
      match: ['api[message.method](message.data);']
      no_match: ['api["status"]();']
