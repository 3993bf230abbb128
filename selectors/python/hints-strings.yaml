# Text in another language built from parts. Its sink is often too far away, or in a template, to be traced.
languages: [python]
selectors:
  - id: py.hint.html-built
    weakness: xss
    role: hint
    risk: 42
    title: HTML built from strings
    trigger: '<(?:a|b|p|div|span|img|li|td|h[1-6]|script|input|option|iframe|title|body|form|pre|code|strong)[ >]'
    regex: '<(?:a|b|p|div|span|img|li|td|h[1-6]|script|input|option|iframe|title|body|form|pre|code|strong)(?:>| [^\n]*?)[^\n<{]*?(?:%s|%\(|\{[\w.]*[}\[(]|["''] *\+ *\w)'
    unless_in_scope: '\bformat_html\('
    examples:
      match: ['row = f"<td>{name}</td>"', 'link = "<a href=''" + url + "''>"']
      no_match: ['row = "<td>none</td>"']

  - id: py.hint.sql-built
    weakness: sql-injection
    role: hint
    risk: 48
    title: SQL built from strings
    trigger: '\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|WHERE|ORDER BY|GROUP BY|(?:DROP|ALTER|CREATE) TABLE|LIKE) |["''](?:select|insert into|delete from) '
    regex: '(?:\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|WHERE|ORDER BY|GROUP BY|(?:DROP|ALTER|CREATE) TABLE|LIKE)|["''](?:select|insert into|delete from)) [^\n]*?(?:\{[\w.]*[}\[(]|["''] *[%+] *[\w(]|''%s'')'
    examples:
      match: ['query = f"SELECT * FROM users ORDER BY {column}"']
      no_match: ['query = "SELECT * FROM users WHERE id = %s"']

  - id: py.hint.command-built
    weakness: command-injection
    role: hint
    risk: 44
    title: Command line built from strings
    regex: '(?i:cmd|command|cmdline)\w* \+?= (?:f["'']|["''][^\n]*["''](?: *[%+] *[\w(]|\.format\(|\.join\())|["''](?:git|ssh|curl|wget|tar|unzip|rm|sudo|ffmpeg|docker|pip) [^"''\n]*(?:\{\w|%s)|\[["''](?:git|hg|ssh)["''], '
    trigger: '(?i:cmd|command|cmdline)\w* \+?= f?["'']|["''](?:git|hg|ssh|curl|wget|tar|unzip|rm|sudo|ffmpeg|docker|pip)[ "'']'
    examples:
      match: ['command = f"convert {name} out.png"']
      no_match: ['command = "status"']

  - id: py.hint.url-built
    weakness: ssrf
    role: hint
    risk: 40
    title: URL whose host is filled in
    regex: '://(?:\{[\w.]*[}\[]|%s|%\(|["''] *\+ *\w)'
    examples:
      match: ['url = f"http://{host}/status"']
      no_match: ['url = f"http://example.com/{page}"']

  - id: py.hint.template-engine
    weakness: template-injection
    role: hint
    risk: 48
    title: Template engine without a sandbox or escaping
    requires: '\b(?:jinja2|mako|tornado\.template)\b'
    regex: '\b(?:Native)?Environment(?:\(|\):)|\bautoescape *= *(?:False|None)|\.from_string\('
    examples:
      match: ["from jinja2 import Environment\nengine = Environment(loader=loader)"]
      no_match: ["from jinja2.sandbox import SandboxedEnvironment\nengine = SandboxedEnvironment()"]

  - id: py.hint.chosen-by-name
    weakness: unsafe-reflection
    role: hint
    risk: 34
    title: Code or attribute chosen by a name
    regex: '\b(?:import_module|__import__|import_string|pydoc\.locate|attrgetter)\([a-z]|\bgetattr\([\w.]+, [a-z][\w.]*\)\(|\b(?:globals|locals)\(\)\[|\bdef find_class\(|\b__(?:builtins|globals|subclasses)__\b|\.format_map\(|\btrust_remote_code *= *True'
    examples:
      match: ['result = getattr(api, name)()']
      no_match: ['result = getattr(api, "status")()']
