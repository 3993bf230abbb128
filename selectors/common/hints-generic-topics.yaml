# The widest net: code that merely works with something sensitive. It is read when lines are left over.
languages: [python, javascript,
            go, java, kotlin, scala, groovy, csharp, ruby, php, rust, c, swift, dart, elixir, erlang, perl, lua,
            powershell, coffeescript, other-code]
selectors:
  - id: topic.access
    weakness: missing-authorization
    role: hint
    risk: 28
    title: Code that works with rights or the current user
    spacing: 8
    regex:
      - '(?i:permission|authori[sz]|privileg|is_?admin|superuser|current_?user|\bacls?\b|\bowner|has_?(?:perm|access|role)|\broles?[.\[ )])'
      - '\b(?:req|request|ctx|context|state|g|session|assigns)\.(?:user|auth)\b|\b(?:can|cannot|allow|deny)[A-Z_?(]|\.admin\b'
    unless: &not-logic '^\s*(?:#|//|/?\*|"""|:(?:param|return)|[A-Z][a-z]+ [a-z]+ [a-z]+ |(?:import|from|using|use|package|alias|require|export \{|export \*)\s|[\w.]+,?$|["''][^"'']*["''],?$)|= require\(|^.{300}'
    examples:
      match: ['granted = role.permissions']
      no_match: ['from shop import permissions']

  - id: topic.credential
    weakness: authentication
    role: hint
    risk: 24
    title: Code that works with credentials or sessions
    spacing: 8
    regex: '(?i)passw(?:or)?d|secret|credential|cookie|csrf|jwt|nonce|oauth|authenticat|\bauth[._(]|\blogin|api_?key|(?:access|auth|refresh|reset|api|id)_?token|session_?id|\bsession\b|private_?key'
    unless: *not-logic
    examples:
      match: ['stored = account.password']
      no_match: ['stored = account.name']

  - id: topic.markup
    weakness: xss
    role: hint
    risk: 24
    title: Code that writes or cleans markup
    spacing: 8
    regex: '(?i)saniti[sz]|escape|html[\w ]?[(=.,)]|markdown|\bhref\b|\bsrc=\{|\.render\w*\('
    unless: *not-logic
    examples:
      match: ['page = to_html(text)']
      no_match: ['page = to_text(rows)']

  - id: topic.address
    weakness: ssrf
    role: hint
    risk: 20
    title: Code that works with a URL or a host
    spacing: 8
    regex: '(?:\b|_)(?:ur[li]|host|hostname|domain|origin)[ .,)}(]|[a-z](?:Ur[li]|UR[LI]|Host)[ .,)}(]|(?i:redirect)'
    unless: *not-logic
    examples:
      match: ['page = load(base_url, name)']
      no_match: ['page = load(base, name)']

  - id: topic.file
    weakness: path-traversal
    role: hint
    risk: 20
    title: Code that works with files by name
    spacing: 8
    regex: '(?i)file_?(?:name|path)|\b(?:fs|os\.path|shutil|files?|fileutils|filepath|filemanager|directory)(?:\.|::)\w+!?\(|\b(?:f?open|unlink|rename|mkdirs?|rmtree|(?:read|write|send|copy)_?file\w*)\([$&a-z]|upload|\b(?:zip|tar)file'
    unless: *not-logic
    examples:
      match: ['data = open(name).read()']
      no_match: ['data = rows.pop()']

  - id: topic.command
    weakness: command-injection
    role: hint
    risk: 22
    title: Code that works with commands, queries or program text
    spacing: 8
    regex: '(?i)\b(?:exec|spawn|popen|system|eval|query|raw|compile|unseriali[sz]e|deseriali[sz]e)\w*\([^)]|subprocess\.|\bshell\b|\b(?:cmd|sql)\b|_(?:cmd|sql)\b|\b(?:pickle|yaml|marshal|etree)\.\w+\(|\bregexp?\('
    unless: *not-logic
    examples:
      match: ['rows = cursor.execute(statement)']
      no_match: ['rows = cursor.fetchall()']

  - id: topic.request
    weakness: incomplete-validation
    role: hint
    risk: 18
    title: Code that works with a request or a response
    spacing: 8
    regex: '\b(?:req|request|res|response|socket|conn)(?:\.|->)[a-zA-Z]|(?i:\bheaders?[.\[(]|\bparams[.\[]|\bpayload[.\[]|_?header\()'
    unless: *not-logic
    examples:
      match: ['verb = request.method']
      no_match: ['verb = word.lower()']

  - id: topic.text
    weakness: incomplete-validation
    role: hint
    risk: 12
    title: Code that takes text apart
    spacing: 8
    regex: '\.(?:replace\w*|gsub!?|sub|split\w*|match|test|[sS]tarts?_?[wW]ith\??|[eE]nds?_?[wW]ith\??|hasPrefix|indexOf|substr\w*|Replace\w*|Split|decode\w*|[pP]arse\w*)\(|\b(?:preg_\w+|explode|str[nr]?(?:chr|str|tok|len))\('
    unless: *not-logic
    examples:
      match: ['parts = line.split(";")']
      no_match: ['parts = line.upper()']
