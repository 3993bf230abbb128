# Kotlin and Scala call constructors without `new`, so no pattern asks for it.
languages: [java, kotlin, scala, groovy]
selectors:
  - id: jvm.command
    weakness: command-injection
    role: sink
    risk: 64
    fix: Give `ProcessBuilder` a fixed program and each argument apart, with no shell.
    call:
      0: '(?:\bgetRuntime(?:\(\))?|\b(?:runtime|rt))\s*\.exec|\bProcessBuilder|\bCommandLine\.parse|\b(?:\w*[bB]uilder|pb)\.command|\bprocess\.Process'
    examples:
      match: ['class A { void f(String c) { Runtime.getRuntime().exec("ping " + c); } }']
      no_match: ['class A { void f(String c) { new ProcessBuilder("ping", c).start(); } }']

  - id: jvm.shell
    weakness: command-injection
    role: sink
    risk: 70
    call: {-1: '\b(?:ProcessBuilder|\.command|Seq|List(?:\.of)?|listOf|arrayOf|asList)'}
    trigger: '"(?:-l?c|/[cC])",'
    only_if: '(?:sh|cmd|\.exe)",\s*"(?:-l?c|/[cC])",'
    examples:
      match: ['class A { void f(String c) { new ProcessBuilder("sh", "-c", c).start(); } }']
      no_match: ['class A { void f() { new ProcessBuilder("sh", "-c", "ls").start(); } }']

  - id: jvm.sql
    weakness: sql-injection
    role: sink
    risk: 44
    fix: Use a prepared statement with parameters, and choose identifiers from a fixed list.
    call:
      - '\.(?:execute(?:Query|Update|LargeUpdate)|prepare(?:Statement|Call)|create(?:Native|SQL)Query|rawQuery|execSQL|queryFor(?:Object|List|Map|RowSet)|sqlRestriction)'
      - '(?i:stmt|statement)(?:\(\))?\.(?:execute|addBatch)|(?i:jdbc\w*)(?:\(\))?\.(?:query|update|execute|batchUpdate)'
    examples:
      match: ['class A { void f(String id) { st.executeQuery("SELECT a FROM t WHERE id = " + id); } }']
      no_match:
        - 'class A { void f() { c.prepareStatement("SELECT a FROM t " + "WHERE id = ?"); } }'
        - 'class A { static final String Q = "SELECT 1"; void f() { c.prepareStatement(Q); } }'

  - id: jvm.sql-built
    weakness: sql-injection
    role: sink
    risk: 60
    call: '\.(?:createQuery|createSelectionQuery|where|having|orderBy(?:Asc|Desc)?|groupBy|last|inSql|appendWhere)|\b(?:DSL\.(?:field|condition|sql)|SQL|SimpleSQLiteQuery|Fragment\.const|JpaSort\.unsafe)'
    only_built: true
    examples:
      match: ['class A { void f(String n) { em.createQuery("from User where name = " + n); } }']
      no_match: ['class A { void f() { em.createQuery(criteria); } }']

  - id: jvm.deserialization
    weakness: deserialization
    role: sink
    risk: 70
    fix: Use a data-only format, or set an `ObjectInputFilter` that allows known classes only.
    call:
      - '\b(?:ObjectInputStream|XMLDecoder|Hessian2?Input)|\bSerializationUtils\.deserialize|\.(?:fromXML|readClassAndObject)'
      - '(?:\bYaml\(\)|\byaml)\.load(?:All|As)?'
    unless_file: 'setObjectInputFilter|SafeConstructor'
    examples:
      match: ['class A { Object f(InputStream in) { return new ObjectInputStream(in).readObject(); } }']
      no_match: ['class A { void f(OutputStream out) { new ObjectOutputStream(out); } }']

  - id: jvm.expression
    weakness: code-injection
    role: sink
    risk: 66
    cwe: CWE-917
    call:
      0:
        - '\.(?:parseExpression|parseRaw|parseClass|createScript|buildConstraintViolationWithTemplate)|(?i:engine|interpreter|processor|shell)(?:\(\))?\.eval|(?i:shell)(?:\(\))?\.(?:evaluate|parse)'
        - '\b(?:Ognl(?:Util)?\.(?:getValue|setValue|parseExpression)|MVEL\.(?:eval\w*|compileExpression)|Eval\.me|AviatorEvaluator\.\w+|(?i:jexl)\w*\.createExpression)'
      1: '\.(?:createValueExpression|createMethodExpression|evaluateString)'
    examples:
      match: ['class A { void f(String e) { parser.parseExpression(e).getValue(); } }']
      no_match: ['class A { void f() { engine.eval("1 + 1"); } }']

  - id: jvm.template
    weakness: template-injection
    role: sink
    risk: 60
    call:
      0: '\.(?:compileInline|getLiteralTemplate|createTemplate)|(?i:jinjava)\.render|(?i:templateEngine)\.process'
      1: '\bnew Template|\.putTemplate'
      3: '(?i:velocity\w*|engine|\bve)\.evaluate'
    examples:
      match: ['class A { void f(String s) { Velocity.evaluate(context, out, "page", s); } }']
      no_match: ['class A { void f() { templateEngine.process("page", context); } }']

  - id: jvm.jndi
    weakness: code-injection
    role: sink
    risk: 62
    title: JNDI or JDBC address from a variable
    cwe: CWE-74
    why: A name such as `ldap://host/x`, or a driver's options, can make the runtime load and run remote code.
    fix: Allow known names and schemes only.
    call: '(?i:context|ctx|jndi\w*)(?:\(\))?\.(?:lookup|doLookup)|\bDriverManager\.getConnection|\bJMXServiceURL'
    examples:
      match: ['class A { void f(String n) { new InitialContext().lookup(n); } }']
      no_match: ['class A { void f() { ctx.lookup("java:comp/env/db"); } }']

  - id: jvm.reflection
    weakness: unsafe-reflection
    role: sink
    risk: 40
    call: '\b(?:Class|ClassUtils)\.forName|\.loadClass'
    examples:
      match: ['class A { void f(String n) { Class.forName(n).newInstance(); } }']
      no_match: ['class A { void f() { Class.forName("org.h2.Driver"); } }']

  - id: jvm.path
    weakness: path-traversal
    role: sink
    risk: 36
    fix: Resolve and normalize the path, then check with `Path.startsWith` that it is inside the base folder.
    call:
      -1: '\b(?:File|Paths\.get|Path\.of|FileSystemResource|ClassPathResource|UrlResource)|\.(?:getResourceAsStream|getRealPath|getRequestDispatcher|getFromFile|getFromResource|respondFile)'
      0: '\b(?:File(?:Input|Output)Stream|FileReader|FileWriter|RandomAccessFile|Source\.fromFile)'
    examples:
      match: ['class A { void f(String n) { new FileInputStream(new File(root, n)); } }']
      no_match: ['class A { void f() { new File(root, "index.html"); } }']

  - id: jvm.request
    weakness: ssrf
    role: sink
    risk: 42
    call:
      - '\b(?:URL|Http(?:Get|Post|Put|Delete|Head)|(?:Get|Post)Method|Jsoup\.connect|HttpRequest\.newBuilder|Source\.fromURL|Unirest\.(?:get|post)|HttpUtil\.(?:get|post|download\w*))'
      - '\.(?:(?:get|post)For(?:Object|Entity))|(?i:restTemplate)\.(?:exchange|execute)|(?:Builder\(\)|\bws|\.(?:get|post)\(\))\s*\.ur[il]'
    unless: '"https?://[^"/%$]+/'
    examples:
      match: ['class A { void f(String u) { new URL(u).openStream(); } }']
      no_match: ['class A { void f(String id) { new URL("https://example.com/" + id); } }']

  - id: jvm.redirect
    weakness: open-redirect
    role: sink
    risk: 52
    call: {-1: '\.(?:sendRedirect2?|respondRedirect|seeOther|temporaryRedirect|redirectTo|redirect)|\b(?:RedirectView|HttpRedirect|Redirect)'}
    unless: '"(?:/\w|https?://[^"/%$]+/)|\broutes\.'
    examples:
      match: ['class A { void f(String next) { response.sendRedirect(next); } }']
      no_match: ['class A { void f(String id) { response.sendRedirect("/items/" + id); } }']

  - id: jvm.response
    weakness: xss
    role: sink
    risk: 48
    call:
      0:
        - '\.get(?:Writer|Out)(?:\(\))?\s*\.(?:print(?:ln)?|write|append)|\.(?:(?:error|warning|ok)WithMarkup|setInnerHTML|evaluateJavascript|loadData|unsafeRaw)'
        - '\b(?:Html|HtmlFormat\.raw|Unparsed|SafeString|SafeHtmlUtils\.fromTrustedString)'
      1: '\.loadDataWithBaseURL'
    examples:
      match: ['class A { void f(String n) { response.getWriter().println("<b>" + n); } }']
      no_match: ['class A { void f() { response.getWriter().println("<b>ok</b>"); } }']

  - id: jvm.ldap
    weakness: ldap-injection
    role: sink
    risk: 60
    call: {1: '\.search'}
    requires: '(?i)ldap|DirContext'
    only_built: true
    examples:
      match: ['class A { void f(DirContext c, String n) { c.search(base, "(uid=" + n + ")", controls); } }']
      no_match: ['class A { void f(DirContext c) { c.search(base, "(uid={0})", args, controls); } }']

  - id: jvm.xpath
    weakness: xpath-injection
    role: sink
    risk: 56
    call: '(?i:xpath)\w*(?:\(\))?\.(?:evaluate|compile)|\.select(?:Single)?Nodes?'
    only_built: true
    examples:
      match: ['class A { void f(String n) { xpath.evaluate("//user[@id=" + n + "]", doc); } }']
      no_match: ['class A { void f() { xpath.evaluate("//user", doc); } }']
