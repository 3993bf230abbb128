languages: [csharp]
selectors:
  - id: cs.command
    weakness: command-injection
    role: sink
    risk: 58
    fix: Start a fixed program, and add each argument to `ArgumentList`.
    call: {any: '\b(?:Process\.Start|ProcessStartInfo)|\.AddScript'}
    examples:
      match: ['class A { void F(string h) { Process.Start("cmd.exe", "/c ping " + h); } }']
      no_match: ['class A { void F() { Process.Start("notepad.exe"); } }']

  - id: cs.command-line
    weakness: command-injection
    role: sink
    risk: 62
    fix: Add each argument to `ArgumentList`.
    regex: '\bArguments\s*\+?=\s*(?P<value>[^;\n]+)'
    requires: '\bProcess'
    only_built: true
    examples:
      match: ['class A { void F(Process p, string h) { p.StartInfo.Arguments = $"/c ping {h}"; } }']
      no_match: ['class A { void F(Process p) { p.StartInfo.Arguments = "/c dir"; } }']

  - id: cs.sql
    weakness: sql-injection
    role: sink
    risk: 46
    call: '\bnew (?:Sql|MySql|Npgsql|S[qQ][lL]ite|Oracle|OleDb|Odbc)(?:Command|DataAdapter)|\.(?:FromSqlRaw|SqlQueryRaw|SqlQuery|ExecuteSql(?:Raw|Command)(?:Async)?|CreateSQLQuery)'
    examples:
      match: ['class A { void F(string id) { new SqlCommand("SELECT a FROM t WHERE id = " + id, c); } }']
      no_match: ['class A { void F(string id) { db.Notes.FromSqlRaw("SELECT a FROM t WHERE id = {0}", id); } }']

  - id: cs.sql-built
    weakness: sql-injection
    role: sink
    risk: 60
    call: '\.(?:Query(?:First|Single|Multiple)?(?:OrDefault)?|Execute(?:Scalar|Reader|NonQuery)?|CreateQuery|(?:Where|OrderBy)(?:Raw)?)(?:Async)?'
    only_built: true
    unless: '=>'
    examples:
      match: ['class A { void F(string id) { c.Query<Note>($"SELECT a FROM t WHERE id = {id}"); } }']
      no_match: ['class A { void F(string id) { c.Query<Note>("SELECT a FROM t WHERE id = @id", new { id }); } }']

  - id: cs.command-text
    weakness: sql-injection
    role: sink
    risk: 62
    regex: '\b(?:CommandText|SelectCommand|RowFilter)\s*\+?=\s*(?P<value>[^;]+)'
    only_built: true
    only_if: '\$@?"|\+\s*[^"@\s]|Format\(|=\s*\w+\z'
    examples:
      match: ['class A { void F(string id) { c.CommandText = "SELECT a FROM t WHERE id = " + id; } }']
      no_match: ['class A { void F() { c.CommandText = "SELECT a " + "FROM t"; } }']

  - id: cs.deserialization
    weakness: deserialization
    role: sink
    risk: 70
    fix: Use `System.Text.Json` with a fixed type.
    call: '(?:(?i:formatter|\bbf|serializer)(?:\(\))?)\.(?:(?:Unsafe)?Deserialize|ReadObject)|\bXamlReader\.(?:Load|Parse)'
    requires: '\b(?:(?:Binary|Soap|Los|ObjectState)Formatter|NetDataContractSerializer|SimpleTypeResolver|XamlReader)\b'
    examples:
      match: ['class A { object F(Stream s) { return new BinaryFormatter().Deserialize(s); } }']
      no_match: ['class A { object F(string s) { return JsonSerializer.Deserialize<Note>(s); } }']

  - id: cs.code
    weakness: code-injection
    role: sink
    risk: 60
    call:
      0: '\bCSharpScript\.(?:EvaluateAsync|RunAsync|Create)|\bRazor\.(?:Parse|RunCompile)'
      1: '\.(?:CompileAssemblyFromSource|CompileRenderStringAsync)'
    examples:
      match: ['class A { void F(string s) { CSharpScript.EvaluateAsync(s); } }']
      no_match: ['class A { void F() { CSharpScript.EvaluateAsync("1"); } }']

  - id: cs.reflection
    weakness: unsafe-reflection
    role: sink
    risk: 42
    call: '\b(?:Type\.GetType|Assembly\.(?:Load|LoadFrom|LoadFile))'
    examples:
      match: ['class A { object F(string n) { return Activator.CreateInstance(Type.GetType(n)); } }']
      no_match: ['class A { object F() { return Type.GetType("System.String"); } }']

  - id: cs.path
    weakness: path-traversal
    role: sink
    risk: 38
    fix: Check that `Path.GetFullPath` of the result starts with the base folder and a separator.
    call:
      0:
        - '\bFile\.(?:Open\w*|Create\w*|Delete|(?:Read|Write|Append)All\w+|ReadLines)|\bDirectory\.(?:Delete|CreateDirectory|GetFiles)|\bnew FileStream'
        - '\bPhysicalFile|\.(?:MapPath|TransmitFile|WriteFile|SendFileAsync|SaveAs|ExtractToFile)'
      any: '\b(?:File|Directory)\.(?:Copy|Move)'
    examples:
      match: ['class A { void F(string n) { File.ReadAllText(Path.Combine(root, n)); } }']
      no_match: ['class A { void F() { File.ReadAllText("settings.json"); } }']

  - id: cs.request
    weakness: ssrf
    role: sink
    risk: 42
    call:
      0: '\b(?:Http)?WebRequest\.Create(?:Http)?|(?i:client|http)(?:\(\))?\.(?:(?:Get(?:String|Stream|ByteArray|FromJson)?|Post(?:AsJson)?)Async|Download(?:String|Data|File)\w*|OpenRead)|\bnew RestClient'
      1: '\bnew HttpRequestMessage'
    unless: '"https?://[^"/{]+/'
    examples:
      match: ['class A { void F(string u) { httpClient.GetStringAsync(u); } }']
      no_match: ['class A { void F(string id) { httpClient.GetAsync($"https://example.com/{id}"); } }']

  - id: cs.redirect
    weakness: open-redirect
    role: sink
    risk: 52
    fix: Use `LocalRedirect`, or check the address with `Url.IsLocalUrl`.
    call: '\b(?:Redirect(?:Permanent|PreserveMethod)?|RedirectResult)'
    unless: '"(?:~?/\w|https?://[^"/{]+/)'
    unless_in_scope: '\bUrl\.IsLocalUrl\('
    examples:
      match: ['class A { object F(string next) { return Redirect(next); } }']
      no_match: ['class A { object F(string next) { return LocalRedirect(next); } }']

  - id: cs.trusted-html
    weakness: xss
    role: sink
    risk: 50
    call: '\b(?:Html\.Raw|(?:Mvc)?HtmlString(?:\.Create)?|MarkupString|Response\.Write(?:Async)?)|\.(?:AppendHtml|SetHtmlContent|WriteLiteral|AddMarkupContent)'
    examples:
      match: ['class A { object F(string n) { return new HtmlString("<b>" + n); } }']
      no_match: ['class A { object F() { return new HtmlString("<br>"); } }']

  - id: cs.ldap
    weakness: ldap-injection
    role: sink
    risk: 58
    regex: '(?:\bFilter\s*=\s*|\bDirectorySearcher\((?:\w+, )?)(?P<value>[^;\n]+)'
    requires: 'DirectorySearcher|DirectoryServices'
    only_built: true
    examples:
      match: ['class A { void F(DirectorySearcher s, string n) { s.Filter = "(uid=" + n + ")"; } }']
      no_match: ['class A { void F(DirectorySearcher s) { s.Filter = "(uid=*)"; } }']

  - id: cs.xpath
    weakness: xpath-injection
    role: sink
    risk: 52
    call: '\.(?:Select(?:Single)?Nodes?|XPathSelectElements?|XPathEvaluate)'
    only_built: true
    examples:
      match: ['class A { void F(string n) { doc.SelectNodes("//user[@id=" + n + "]"); } }']
      no_match: ['class A { void F() { doc.SelectNodes("//user"); } }']
