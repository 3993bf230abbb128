# The usual names for running commands, code and queries, in languages that have no pack of their own.
languages: [perl, lua, powershell, erlang, coffeescript, other-code]
selectors:
  - id: any.command
    weakness: command-injection
    role: sink
    risk: 62
    call: '(?:^|[^\w.>:$])(?P<at>system|exec|execSync|popen|execCmd\w*|callCommand|executeShell)|\b(?:os\.execute|io\.popen|os:cmd|child_process\.exec|Sys\.command)'
    examples:
      match: ['system("ping $host");', 'os.execute("ping " .. host)']
      no_match: ['system("uptime");', '# system($command);']

  - id: any.eval
    weakness: code-injection
    role: sink
    risk: 58
    call: '(?:^|[^\w.>:$])(?P<at>eval|loadstring|dofile|binary_to_term|load-string|read-string|thaw)'
    examples:
      match: ['eval($formula);', 'loadstring(code)()']
      no_match: ['eval { risky() };']

  - id: any.sql
    weakness: sql-injection
    role: sink
    risk: 58
    regex: '(?:->|[.:])(?:do|prepare|query|execute|exec|select\w+_(?:array|hash)\w*)\(\s*(?P<value>"(?i:select|insert|update|delete)\b[^"\n]*(?:(?:\$[a-zA-Z{]|#\{)[^"\n]*"|" ?(?:\.\.?|\+|&) ?[\w$]+))'
    examples:
      match: ['$dbh->do("DELETE FROM t WHERE id = $id");']
      no_match: ['$dbh->do("DELETE FROM t WHERE id = ?", undef, $id);']

  - id: perl.shell
    weakness: command-injection
    role: sink
    risk: 60
    title: Variable in backticks or a two-argument open
    paths: '\.(?:pl|pm|cgi)$|(?:^|/)[^./]+$'
    regex: '(?:= ?|print )(?:`[^`\n]*\$\w[^`\n]*`|qx[({/][^\n]*\$\w)|\bopen ?\(? ?(?:my )?\$?\w+, ?(?:\$\w+|"[^"<>\n]*\$[^"\n]*") ?(?:\)|or\b|;)|\b(?:system|exec|eval) "[^"\n]*\$\w'
    examples:
      match: ['my $out = `ls $dir`;', 'open(FILE, $name) or die;']
      no_match: ['open(my $file, "<", $name) or die;']

  - id: powershell.expression
    weakness: code-injection
    role: sink
    risk: 60
    paths: '(?i)\.psm?1$'
    regex: '(?i)\b(?:Invoke-Expression|iex)\b[^\n]*\$|\| ?(?:Invoke-Expression|iex)\b|\[scriptblock\]::Create\([^\n]*\$'
    examples:
      file: deploy.ps1
      match: ['Invoke-Expression "Get-Item $name"']
      no_match: ['Get-Item $name']

  - id: any.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 36
    title: Request data read here
    regex: '->(?:param|upload|cookie)\(|\$ENV\{["\x27]?(?:HTTP_|QUERY_|PATH_INFO)|\bngx\.(?:var\.(?:arg_|http_|request_uri|uri)|req\.get_\w+|redirect)|\bformvalue\(|\breq(?:uest)?\.(?:params|query|body|headers|url)\b'
    examples:
      match: ['my $name = $cgi->param("name");']
      no_match: ['my $name = $user->name();']
