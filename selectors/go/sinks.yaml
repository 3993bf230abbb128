languages: [go]
selectors:
  - id: go.shell
    weakness: command-injection
    role: sink
    risk: 70
    fix: Give `exec.Command` the program and each argument apart, with no shell.
    call:
      -1: '\bexec\.Command(?:Context)?'
    only_if: '"(?:-l?c|/[cC]|-Command)",'
    examples:
      match: ['func f(c string) { exec.Command("sh", "-c", "ls "+c).Run() }']
      no_match: ['func f() { exec.Command("sh", "-c", "ls").Run() }', '// exec.Command("sh", "-c", c)']

  - id: go.command
    weakness: command-injection
    role: sink
    risk: 55
    why: Whoever controls the value chooses the program that runs.
    fix: Choose the program from a fixed list.
    call:
      0: '\b(?:exec\.Command|syscall\.(?:Fork)?Exec|os\.StartProcess|plugin\.Open|(?:session|sess)\.(?:Run|Output|CombinedOutput))'
      1: '\bexec\.CommandContext'
    examples:
      match: ['func f(p string) { exec.CommandContext(ctx, p).Run() }']
      no_match: ['func f(p string) { exec.Command("ls", p).Run() }']

  - id: go.sql
    weakness: sql-injection
    role: sink
    risk: 44
    call:
      0: '(?i:db|tx|txn|conn|database|sess(?:ion)?|engine|orm)(?:\(\))?\.(?:Query(?:Row)?x?|(?:Must)?Exec|Prepare|Raw|SQL|NamedExec|NamedQuery)'
      1: '\.(?:Query(?:Row)?x?|Exec|Prepare)Context'
      2: '\.(?:Get|Select)Context'
    unless: '\A\w+(?:\(\))?\.(?:Query(?:Row)?|Exec|Prepare)\((?:ctx|\w+\.(?:Context|Background)\(\))'
    examples:
      match:
        - 'func f(id string) { db.Query("SELECT * FROM t WHERE id = " + id) }'
        - 'func f(q string) { s.QueryRowContext(ctx, q) }'
      no_match:
        - 'func f(id string) { db.Query("SELECT * FROM t WHERE id = ?", id) }'
        - "func f(id string) {\n\tq := `SELECT * FROM t WHERE id = $1`\n\tdb.QueryContext(ctx, q, id)\n}"

  - id: go.sql-after-context
    weakness: sql-injection
    role: sink
    risk: 62
    call: {1: '\.(?:Query(?:Row)?|Exec|Get|Select)'}
    only_if: '\A\.\w+\((?:ctx,|&|\w+\.(?:Context|Background)\(\))'
    requires: '(?i)pgx|sqlx|\bselect\b.*\bfrom\b|\binsert into\b'
    only_built: true
    examples:
      match: ['func f(id string) { pool.Query(ctx, "SELECT a FROM t WHERE id = "+id) }']
      no_match: ['func f(id string) { pool.Query(ctx, "SELECT a FROM t WHERE id = $1", id) }']

  - id: go.sql-clause
    weakness: sql-injection
    role: sink
    risk: 60
    call: '(?:\.|^\s+)(?:Where|And|Or|Not|Having|Joins|Order(?:By|Expr)?|Group(?:By)?|Select|Table|Expr|Raw|Exec|Query(?:Row)?)'
    only_built: true
    examples:
      match: ['func f(n string) { q.Where(fmt.Sprintf("name = %s", n)).Find(&u) }']
      no_match: ['func f(n string) { q.Where("name LIKE ?", "%"+n).Find(&u) }']

  - id: go.path
    weakness: path-traversal
    role: sink
    risk: 36
    fix: Open the file through `os.Root`, or check the name with `filepath.IsLocal`.
    call:
      0:
        - '\b(?:os|ioutil)\.(?:Open(?:File)?|Create|ReadFile|WriteFile|ReadDir|Remove(?:All)?|MkdirAll|Chmod|Chown)'
        - '\b(?:c|ctx)\.(?:File|FileAttachment|SendFile|Attachment|Download)'
      1: '\.(?:SaveUploadedFile|SaveFile|SaveToFile)'
      2: '\bhttp\.ServeFile'
      any: '\bos\.(?:Rename|Symlink|Link)'
    examples:
      match: ['func f(n string) { os.ReadFile(filepath.Join(root, n)) }']
      no_match: ['func f() { os.Open("/etc/hosts") }']

  - id: go.request
    weakness: ssrf
    role: sink
    risk: 42
    call:
      0: '\b(?:http|\w*[cC]lient)\.(?:Head|Post|PostForm)|\b(?:http|http\.DefaultClient|\w*(?:http|HTTP)Client)\.Get|\bNewSingleHostReverseProxy|\.SetRequestURI'
      1: '\bhttp\.NewRequest|\b(?:net|tls)\.Dial(?:Timeout)?'
      2: '\bhttp\.NewRequestWithContext'
    unless: '"https?://[^"/%]+/'
    examples:
      match: ['func f(u string) { http.NewRequest("GET", u, nil) }']
      no_match: ['func f(id string) { http.Get("https://example.com/items/" + id) }']

  - id: go.redirect
    weakness: open-redirect
    role: sink
    risk: 52
    call:
      0: '\b(?:c|ctx|this)\.Redirect(?:To\w+)?'
      1: '\b(?:c|ctx)\.Redirect'
      2: '\bhttp\.Redirect'
    unless: '"(?:/\w|https?://[^"/%]+/)'
    examples:
      match: ['func f(next string) { http.Redirect(w, r, next, 302) }']
      no_match: ['func f(id string) { http.Redirect(w, r, "/items/"+id, 302) }']

  - id: go.trusted-html
    weakness: xss
    role: sink
    risk: 56
    fix: Pass the plain string, so that `html/template` escapes it.
    call: '\btemplate\.(?:HTML|HTMLAttr|JS|JSStr|URL|CSS)|\btempl\.(?:Raw|SafeURL)'
    examples:
      match: ['func f(s string) any { return template.HTML(s) }']
      no_match: ['func f() any { return template.HTML("<br>") }']

  - id: go.response
    weakness: xss
    role: sink
    risk: 46
    call:
      any: '\b(?:fmt\.Fprint(?:f|ln)?|io\.WriteString|(?:w|rw|Writer)\.Write(?:String)?)'
    only_if: '\A(?:(?:fmt|io)\.\w+\((?:w|rw|c\.Writer),|\w+\.Write)(?s:.*)["`][^"`]*<\w(?s:.*)["`]\s*[,+]'
    requires: 'ResponseWriter|gin\.Context'
    examples:
      match: ['func f(w http.ResponseWriter, n string) { fmt.Fprintf(w, "<h1>%s</h1>", n) }']
      no_match: ['func f(w http.ResponseWriter) { fmt.Fprintf(w, "<h1>Hello</h1>") }']

  - id: go.template
    weakness: template-injection
    role: sink
    risk: 46
    call: '\b(?:template\.New\([^()]*\)(?:\.\s*\w+\((?:[^()]|\([^()]*\))*\))*|tm?pl)\.\s*Parse|\bpongo2\.FromString'
    examples:
      match: ['func f(s string) { template.New("page").Parse(s) }']
      no_match: ['func f() { template.New("page").Parse("{{.}}") }']

  - id: go.script
    weakness: code-injection
    role: sink
    risk: 55
    call: '\b(?:vm|L|runtime)\.(?:RunString|DoString|Run|Eval)|\b(?:expr\.(?:Eval|Compile)|govaluate\.NewEvaluableExpression)'
    requires: 'goja|otto|lua|expr-lang|antonmedv|govaluate'
    examples:
      match: ['func f(s string) { vm := goja.New(); vm.RunString(s) }']
      no_match: ['func f() { vm := goja.New(); vm.RunString("1") }']

  - id: go.ldap
    weakness: ldap-injection
    role: sink
    risk: 55
    fix: Escape the value with `ldap.EscapeFilter`.
    call: {6: '\bldap\.NewSearchRequest'}
    unless: 'EscapeFilter'
    examples:
      match: ['func f(n string) { ldap.NewSearchRequest(base, 2, 0, 0, 0, false, "(uid="+n+")", nil, nil) }']
      no_match: ['func f() { ldap.NewSearchRequest(base, 2, 0, 0, 0, false, "(uid=*)", nil, nil) }']
