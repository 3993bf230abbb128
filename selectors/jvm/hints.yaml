# Places with no dangerous call, or with one that only a reader can judge.
languages: [java, kotlin, scala, groovy]
selectors:
  - id: jvm.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 30
    title: Request handler that may lack an access check
    regex:
      - '@(?:(?:Get|Post|Put|Patch|Delete|Request|Message)Mapping|GET|POST|PUT|PATCH|DELETE|RequirePOST|JavascriptInterface)\b'
      - '\bdo[A-Z]\w*\(\s*(?:@|(?:final )?(?:HttpServlet|Servlet|Stapler)Request)'
      - '^\s*(?:get|post|put|patch|delete|route|webSocket|path(?:Prefix)?)(?:<\w+>)?\("|= (?:\w*Action)(?:\.async)?\b.*\{|\bcase (?:\w+ @ )?(?:GET|POST|PUT|DELETE) ->'
    examples:
      match: ['class A { @PostMapping("/users") void add() {} }']
      no_match: ['class A { @Override public void run() {} }']

  - id: jvm.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 32
    title: Request data read here
    regex:
      - '\.get(?:Parameter(?:Values|Map)?|Header|QueryString|Cookies)\(|@(?:RequestParam|PathVariable|RequestHeader|QueryParam(?:eter)?|PathParam|FormParam)\b'
      - '\bcall\.(?:parameters|receive\w*|request\.\w+)|\b(?:ctx|context)\.(?:query|path|form)Param\(|\bparams\('
    examples:
      match: ['class A { void f() { String n = request.getParameter("name"); } }']
      no_match: ['class A { void f() { String n = request.getMethod(); } }']

  - id: jvm.hint.request-path
    weakness: authentication
    role: hint
    risk: 50
    title: Decision from a raw path or a header that the client can forge
    cwe: CWE-290
    why: Encoded characters, `;` and `..` make one path look like another, and a client can send any header.
    fix: Decide on the normalized path, and trust forwarding headers only from a known proxy.
    regex: '\.get(?:RequestUR[IL]|PathInfo|ServletPath|RestOfPath)\b|"(?i:x-(?:forwarded|real|original)[\w-]*|referer|origin)"'
    examples:
      match: ['class A { boolean open() { return request.getRequestURI().endsWith(".css"); } }']
      no_match: ['class A { boolean open() { return request.isSecure(); } }']

  - id: jvm.hint.access-rule
    weakness: missing-authorization
    role: hint
    risk: 46
    title: Rule that opens a path or turns a protection off
    regex:
      - '\.(?:permitAll|ignoring\w*|(?:ant|mvc|regex|request)Matchers|excludePathPatterns)\(|@(?:PermitAll|Anonymous\w*|CrossOrigin)\b|"anon"'
      - '\bcsrf(?:\(\)\s*\.disable|\(.*disable| \{)|\.(?:addAllowedOrigin\w*|(?:setA|a)llowedOrigin\w*|anyHost)\(|Access-Control-Allow-Origin'
    examples:
      match: ['class A { void f() { http.csrf().disable(); } }']
      no_match: ['class A { void f() { http.build(); } }']

  - id: jvm.hint.access-decision
    weakness: missing-authorization
    role: hint
    risk: 36
    title: Access decision
    regex:
      - '\b(?:(?:check|has|require)(?:Any)?(?:Permission|Access|Role|Right|Authority|Privilege)s?|is(?:Admin|Owner|Permitted|Authorized|Authenticated|UserInRole|SuperUser)\w*)\b|@(?:PreAuthorize|Secured|RolesAllowed|Requires(?:Permissions|Roles))\b'
      - '\b(?:AccessDenied|Forbidden|Unauthorized|Authentication|BadCredentials|Security)Exception\(|\.set(?:Authentication|Roles?|Admin|Authorities|Permissions?|Password)\('
    examples:
      match: ['class A { void f() { if (user.isAdmin()) grant(); } }']
      no_match: ['class A { void f() { if (user.isNew()) greet(); } }']

  - id: jvm.hint.fetch-by-id
    weakness: idor
    role: hint
    risk: 36
    regex: '\.(?:find|get|delete|select|update|remove)\w*By(?:Id|PrimaryKey)\('
    only_in_scope: '@(?:PathVariable|RequestParam|PathParam|RequestBody)|getParameter\('
    examples:
      match: ['class A { Note f(@PathVariable long id) { return notes.findById(id); } }']
      no_match: ['class A { Note f(long id) { return notes.findById(id); } }']

  - id: jvm.hint.binding
    weakness: mass-assignment
    role: hint
    risk: 38
    regex: '\b(?:BeanUtils?|PropertyUtils)\.(?:copyProperties|populate|set\w*Property)\(|@ModelAttribute\b|\.(?:bindJSON|bindFromRequest|readerForUpdating|setDisallowedFields)\b'
    examples:
      match: ['class A { void f() { BeanUtils.populate(user, fields); } }']
      no_match: ['class A { void f() { user.setName(name); } }']

  - id: jvm.hint.xml-parser
    weakness: xxe
    role: hint
    risk: 60
    regex:
      - '\b(?:DocumentBuilder|SAXParser|XMLInput|(?:SAX)?Transformer|Schema|XmlPullParser)Factory\s*\.new\w+|\b(?:SAXReader|SAXBuilder|Digester|XmlSlurper|XmlParser|XmlMapper|DOMParser)\('
      - '\.(?:createXML\w*Reader|newDocumentBuilder|newSAXParser|unmarshal|setExpandEntityReferences)\b|\bXML\.load\w*\(|\bDocumentHelper\.parseText\('
    examples:
      match: ['class A { void f() { TransformerFactory.newInstance(); } }']
      no_match: ['class A { void f() { CarFactory.newInstance(); } }']

  - id: jvm.hint.object-graph
    weakness: deserialization
    role: hint
    risk: 54
    regex: '\.read(?:Object|Unshared)\(|\b(?:XStream|Yaml|Kryo|StandardEvaluationContext|GroovyShell|ScriptEngineManager|VelocityEngine)\(|\bresolveClass\(|\bId\.(?:MINIMAL_)?CLASS\b|\bJSON\.parse(?:Object)?\('
    examples:
      match: ['class A { Object f() { return in.readObject(); } }']
      no_match: ['class A { int f() { return in.readInt(); } }']

  - id: jvm.hint.archive-entry
    weakness: archive-extraction
    role: hint
    risk: 56
    regex: '\b(?:\w*[eE]ntry|ze)\.(?:getName|name|getLinkName)\b|\.(?:getNext\w*Entry|nextEntry)\b'
    requires: '\b(?:Zip|Jar|Tar|Archive)\w*(?:Entry|InputStream|File)\b'
    examples:
      match: ['class A { String f(ZipEntry entry) { return entry.getName(); } }']
      no_match: ['class A { String f(Person entry) { return entry.getName(); } }']

  - id: jvm.hint.upload
    weakness: file-upload
    role: hint
    risk: 54
    regex: '\.(?:getOriginalFilename|getSubmittedFileName|originalFile[nN]ame|transferTo)\b|\bOpenableColumns\.DISPLAY_NAME\b|\.(?:getL|l)astPathSegment\b|"Content-Disposition"'
    examples:
      match: ['class A { String f() { return upload.getOriginalFilename(); } }']
      no_match: ['class A { long f() { return upload.getSize(); } }']

  - id: jvm.hint.path-check
    weakness: path-traversal
    role: hint
    risk: 40
    title: Path built, decoded or checked here
    regex: '\.(?:getC|c)anonical(?:Path|File)\b|\.(?:normalize|toRealPath)\(\)|\.resolve\([a-z]|\bURLDecoder\.decode\(|\+ File\.separator\w* \+|\.getResource\([a-z]|\bFiles\.(?:copy|move|write\w*|read\w+|new\w+Stream|delete\w*)\('
    examples:
      match: ['class A { boolean f() { return file.getCanonicalPath().startsWith(root); } }']
      no_match: ['class A { boolean f() { return file.exists(); } }']

  - id: jvm.hint.temporary-file
    weakness: insecure-file
    role: hint
    risk: 42
    regex: '\bFile\.createTempFile\(|\bcreateTemp(?:Dir|File)\(\)|"java\.io\.tmpdir"|\.set(?:Read|Writ|Execut)able\(true, false\)'
    examples:
      match: ['class A { void f() { File.createTempFile("a", "b"); } }']
      no_match: ['class A { void f() { Files.createTempFile("a", "b"); } }']

  - id: jvm.hint.connection
    weakness: ssrf
    role: hint
    risk: 42
    title: Connection opened or its address checked here
    regex: '\.open(?:Connection|Stream)\(|\bInetAddress\.get(?:All)?ByName\(|\.is(?:SiteLocal|Loopback|LinkLocal)Address\b|\.(?:getHost|getScheme|getProtocol)\(\)\.(?:equals|endsWith|contains|startsWith)|[fF]ollowRedirects?\b|"(?:redirect|forward):" ?\+|"Location"'
    examples:
      match: ['class A { void f() { url.openConnection(); } }']
      no_match: ['class A { void f() { url.toString(); } }']

  - id: jvm.hint.token
    weakness: token-verification
    role: hint
    risk: 48
    regex:
      - '\b(?:Jwts\s*\.(?:parser|builder)\w*|JWT\.(?:decode|require)|Jwt\w*\.decode\w*|(?:SignedJWT|JWTParser|PlainJWT)\.parse|Signature\.getInstance|Mac\.getInstance|MessageDigest\.isEqual)\('
      - '\b(?:checkServerTrusted|checkClientTrusted|setEndpointIdentificationAlgorithm|createSSLEngine|onReceivedSslError|[hH]ostnameVerifier|trustManager)\s*[({]|StrictHostKeyChecking|(?i:sig\w*|verifier|validator)\.(?:verify|validate)\('
    examples:
      match: ['class A { void f() { JWT.decode(token); } }']
      no_match: ['class A { void f() { Hex.decode(text); } }']

  - id: jvm.hint.key-material
    weakness: weak-crypto
    role: hint
    risk: 40
    title: Key, nonce or random value made here
    regex: '\b(?:SecretKeySpec|IvParameterSpec|GCMParameterSpec|PBEKeySpec|Cipher\.getInstance|Random|Math\.random|RandomStringUtils\.\w+|Cookie)\(|\.setSeed\(|getInstance\("(?:MD5|SHA-?1)"'
    examples:
      match: ['class A { void f() { new IvParameterSpec(new byte[16]); } }']
      no_match: ['class A { void f() { new SecureRandom(); } }']

  - id: jvm.hint.markup
    weakness: xss
    role: hint
    risk: 42
    title: Markup written or its escaping turned off
    regex: '\.(?:append|print(?:ln)?|write)\("[^"\n]*(?:<\w|=\\?["\x27])[^\n]*"\)?(?: ?\+|\.append\() ?[a-z]|\.setEscapeModelStrings\(false|"text/html|\bContentMode\.HTML\b|\bunsafe \{|\.sendError\(.*\+|\b(?:Safelist|Whitelist|HtmlPolicyBuilder)\b[.(]'
    examples:
      match: ['class A { void f() { out.append("<td>" + name); } }']
      no_match: ['class A { void f() { out.append("<td>"); } }']

  - id: jvm.hint.sql-splice
    weakness: sql-injection
    role: hint
    risk: 62
    title: Value spliced into a query's text
    regex: '@(?:Select|Update|Delete|Insert)\(.*\$\{|\bsql(?:u)?".*#\$|^.*(?i:\b(?:where|order by|from|and)\b).*#\$[\w{]'
    examples:
      match: ['interface A { @Select("SELECT a FROM t ORDER BY ${column}") void f(); }']
      no_match: ['interface A { @Select("SELECT a FROM t WHERE id = #{id}") void f(); }']

  - id: jvm.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 36
    cwe: CWE-770
    regex:
      - '\b(?:new (?:byte|char|int|long|Object)\[|(?:ByteArray|Array\[Byte\]|Array\.ofDim\[\w+\]|ByteBuffer\.allocate\w*)\()[a-z][\w.]*[\])]'
      - '\.(?:readAllBytes|readBytes|readText|readLine)\(\)|\bIOUtils\.(?:toByteArray|toString)\(|\b(?:GZIPInputStream|InflaterInputStream|Inflater)\(|\b(?:BigDecimal|BigInt(?:eger)?)\([a-z]|\.read(?:Int|Long|VarInt)\(\)'
    examples:
      match: ['class A { void f() { byte[] b = new byte[length]; } }']
      no_match: ['class A { void f() { byte[] b = new byte[16]; } }']

  - id: jvm.hint.android-entry
    weakness: missing-authorization
    role: hint
    risk: 42
    title: Data or control from another app
    cwe: CWE-926
    why: Any app on the device, or any page in a web view, may be able to reach this.
    fix: Check the caller, and treat what it sends as untrusted.
    regex: '\.get(?:Parcelable|String|Serializable)Extra\b|\bintent\??\.data\b|\bIntent\.parseUri\(|\b(?:addJavascriptInterface|loadUrl|shouldOverrideUrlLoading|openFile|sendBroadcast)\(|[aA]llow(?:Universal|File)Access\w*|\bPendingIntent\.get\w+\('
    examples:
      match: ['class A { void f() { view.loadUrl(intent.getStringExtra("url")); } }']
      no_match: ['class A { void f() { view.reload(); } }']

  - id: jvm.hint.logged-secret
    weakness: information-exposure
    role: hint
    risk: 36
    cwe: CWE-532
    regex: '\.(?:debug|info|warn|error|trace|fine|println|[dive])\(.*(?:" ?[+,] ?|\$\{?)[\w.]*(?i:password|secret|token|credentials?)\b|\.printStackTrace\(\w+\.getWriter|\b(?:private|public) (?:final )?String \w*(?i:password|secret|apikey|token);'
    examples:
      match: ['class A { void f() { log.info("login with " + password); } }']
      no_match: ['class A { void f() { log.info("bad password for " + name); } }']
