# Places with no dangerous call, or with one that only a reader can judge.
languages: [go]
selectors:
  - id: go.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 28
    title: Request handler that may lack an access check
    regex: '\bfunc\b.*\((?:\w+ http\.ResponseWriter, |\w+ (?:\*(?:gin|context|macaron|web|beego)\.\w*Context|echo\.Context|\*?fiber\.Ctx|\*fasthttp\.RequestCtx)\b)'
    examples:
      match: ['func show(w http.ResponseWriter, r *http.Request) {}']
      no_match: ['func show(w io.Writer) {}']

  - id: go.hint.route
    weakness: missing-authorization
    role: hint
    risk: 26
    title: Route that may lack its middleware
    regex: '\.(?:Handle(?:Func)?|GET|POST|PUT|PATCH|DELETE|Any|Get|Post|Put|Patch|Delete|Group|Route|Mount|PathPrefix)\("(?:[A-Z]+ )?/'
    examples:
      match: ['func f() { r.POST("/admin/users", add) }']
      no_match: ['func f() { m.Get("key") }']

  - id: go.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 32
    title: Request data read here
    regex:
      - '\.(?:URL\.(?:Query\(\)|(?:Raw)?Path|RawQuery)|(?:Post)?FormValue\(|FormFile\(|PathValue\(|RequestURI\b|Referer\(\)|BasicAuth\(\))'
      - '\b(?:r|req|[rR]equest)\.(?:Header\.Get\(|Cookie\(|Host\b|RemoteAddr\b|(?:Post)?Form\b)'
      - '\b(?:c|ctx)\.(?:(?:Default)?Query\w*|Params?|PathParam|PostForm|Form[A-Z]\w*|GetHeader)\(|\b(?:mux\.Vars|chi\.URLParam)\('
    examples:
      match: ['func f() { n := r.FormValue("name") }']
      no_match: ['func f() { m := r.Method }']

  - id: go.hint.forwarded
    weakness: authentication
    role: hint
    risk: 50
    title: Header that the client can forge
    cwe: CWE-290
    why: A client can send this header itself, unless a proxy in front always replaces it.
    fix: Trust the header only on connections from a known proxy.
    regex: '(?i)\bGet\w*\("(?:x-(?:forwarded|real|original|remote|auth)[\w-]*|forwarded|origin|referer|authorization)"'
    examples:
      match: ['func f() { ip := r.Header.Get("X-Forwarded-For") }']
      no_match: ['func f() { t := r.Header.Get("Accept") }']

  - id: go.hint.binding
    weakness: mass-assignment
    role: hint
    risk: 30
    regex: '\.(?:(?:Should)?Bind\w*|BodyParser)\(&|\bNewDecoder\((?:r|req|c\.Request)\.Body\)|\.Updates\(|\bcopier\.Copy\('
    examples:
      match: ['func f() { c.ShouldBindJSON(&user) }']
      no_match: ['func f() { json.NewDecoder(file) }']

  - id: go.hint.access-decision
    weakness: missing-authorization
    role: hint
    risk: 38
    title: Access decision
    regex:
      - '\bif .*\b(?:[iI]s(?:Site|Super)?(?:Admin|Owner|Root|Authenticated|Signed|Allowed|Authorized)\w*|[hH]as(?:Perm|Access|Role|Scope)\w*|[cC]an[A-Z]\w+\(|[aA]uthori[sz]e\w*\(|Enforce\(|(?:User|Owner|Org|Tenant|Repo|Project)I[Dd] [!=]=)'
      - '\b(?:Status(?:Unauthorized|Forbidden)|codes\.(?:PermissionDenied|Unauthenticated)|Err(?:Unauthori[sz]ed|Forbidden|Permission\w*|AccessDenied))\b'
    examples:
      match: ['func f() { if note.OwnerID != user.ID { return } }']
      no_match: ['func f() { if note.Size != 0 { return } }']

  - id: go.hint.token
    weakness: token-verification
    role: hint
    risk: 50
    regex:
      - '\bjw[st]\.(?:Parse\w*|New(?:WithClaims)?)\(|\.(?:ParseUnverified|ParseWithClaims|UnsafeClaimsWithoutVerification|SignedString)\('
      - '\b(?:Skip(?:ClientID|Expiry|Issuer)Check|InsecureSkip\w+|VerifyPeerCertificate|ClientAuth|PeerCertificates|HostKeyCallback|PublicKeyCallback)\b'
      - '\b(?:hmac\.(?:New|Equal)|bcrypt\.CompareHashAndPassword|subtle\.ConstantTimeCompare|(?:rsa|ecdsa|ed25519)\.Verify\w*|x509\.VerifyOptions)\b|\.Verify(?:Audience|Issuer|ExpiresAt|Signature)?\('
    examples:
      match: ['func f() { parser.ParseUnverified(raw, claims) }']
      no_match: ['func f() { url.Parse(raw) }']

  - id: go.hint.key-material
    weakness: weak-crypto
    role: hint
    risk: 40
    title: Key, nonce or session set up here
    regex:
      - '\bcipher\.New(?:CBC|CFB|CTR|OFB|GCM)\w*\(|\b(?:md5|sha1)\.(?:New|Sum)\(|\bNewCookieStore\(|\bhttp\.Cookie\{|\.SetCookie\('
      - '(?i:secret|signing_?key|jwt_?key|sign_?key|salt|nonce)\w*(?: string)? *(?::?=|:) *(?:\[\]byte\()?["`][^"`]'
    examples:
      match: ['func f() { cipher.NewCBCEncrypter(block, iv) }']
      no_match: ['func f() { sha256.New() }']

  - id: go.hint.random
    weakness: weak-random
    role: hint
    risk: 36
    regex: '\brand\.(?:Seed|NewSource|Intn|IntN|Int(?:31|63)n?|Read)\('
    requires: '"math/rand(?:/v2)?"'
    examples:
      match: ["import \"math/rand\"\nfunc f() { rand.Intn(62) }"]
      no_match: ["import \"crypto/rand\"\nfunc f() { rand.Read(b) }"]

  - id: go.hint.origin
    weakness: cors
    role: hint
    risk: 50
    regex: '\b(?:CheckOrigin|AllowOriginFunc|AllowAllOrigins|Allow(?:ed)?Origins|AllowCredentials)\b|Access-Control-Allow-(?:Origin|Credentials)'
    examples:
      match: ['var u = websocket.Upgrader{CheckOrigin: always}']
      no_match: ['var u = websocket.Upgrader{ReadBufferSize: 1024}']

  - id: go.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 36
    title: Path built or cleaned here
    regex: '\b(?:file)?path\.(?:Join\(.*, *[a-z][\w.]*(?:\(.*\))?\)|(?:Clean|Rel|EvalSymlinks|FromSlash)\()|\bhttp\.(?:Dir|FileServer|StripPrefix|ServeContent)\(|\.Filename\b'
    examples:
      match: ['func f() { p := filepath.Join(root, name) }']
      no_match: ['func f() { p := filepath.Join(root, "config.yaml") }']

  - id: go.hint.archive-entry
    weakness: archive-extraction
    role: hint
    risk: 58
    regex: '\b(?:h|hdr|header|f|zf|file|entry)\.(?:Name\b[^(]|Linkname)|\btar\.Type(?:Symlink|Link)\b'
    requires: '"archive/(?:tar|zip)"|/archiver'
    examples:
      match: ["import \"archive/tar\"\nfunc f() { link(hdr.Linkname) }"]
      no_match: ['func f() { show(file.Name) }']

  - id: go.hint.command-arguments
    weakness: argument-injection
    role: hint
    risk: 44
    regex: '\b(?:exec\.Command(?:Context)?|NewCommand|AddArguments|AddArgs)\(.*, *[a-z][\w.]*[,)]|\b\w*[aA]rgs = append\(\w+, .*(?:"-|Sprintf)'
    examples:
      match: ['func f() { exec.Command("git", "clone", remote) }']
      no_match: ['func f() { exec.Command("git", "status") }']

  - id: go.hint.sort-column
    weakness: sql-injection
    role: hint
    risk: 50
    title: Column or order chosen at run time
    regex: '(?:\.|^\s+)(?:Order(?:By|Expr)?|Group(?:By)?|Having)\([a-z][\w.]*\)'
    examples:
      match: ['func f() { q.Order(opts.Sort) }']
      no_match: ['func f() { q.Order("name") }']

  - id: go.hint.url-check
    weakness: open-redirect
    role: hint
    risk: 42
    title: Home-made check of a URL or path
    regex:
      - '\bstrings\.(?:HasPrefix|HasSuffix|Contains|TrimPrefix|EqualFold)\([\w.()]*(?i:url|uri|host|origin|redirect|referer|domain|path|next)'
      - '\.(?:Host|Hostname\(\)|Scheme) [!=]=|\.Is(?:Abs|Private|Loopback|LinkLocalUnicast)\(\)|\bCheckRedirect\b|"Location"|\burl\.(?:Parse(?:RequestURI)?|(?:Path|Query)Unescape)\('
    examples:
      match: ['func f() bool { return strings.HasPrefix(redirectTo, "/") }']
      no_match: ['func f() bool { return strings.HasPrefix(line, "#") }']

  - id: go.hint.markup
    weakness: xss
    role: hint
    risk: 40
    title: Markup or a content type chosen here
    regex: '"text/html|"Content-(?:Type|Disposition)", [a-z]|\bbluemonday\.\w+\(|\bblackfriday\.\w+\(|\bWithUnsafe\(|\.Allow(?:Attrs|Elements|URLSchemes|DataURIImages)\('
    examples:
      match: ['func f() { w.Header().Set("Content-Type", upload.Type) }']
      no_match: ['func f() { w.Header().Set("Content-Type", "application/json") }']

  - id: go.hint.unbounded-read
    weakness: resource-exhaustion
    role: hint
    risk: 40
    cwe: CWE-770
    fix: Wrap the reader in `io.LimitReader` or `http.MaxBytesReader`.
    regex: '\b(?:io|ioutil)\.(?:ReadAll|Copy)\(|\b(?:gzip|zlib|flate|zstd|brotli|bzip2|lz4)\.NewReader\(|\bsnappy\.Decode\(|\.(?:ParseMultipartForm|ReadBytes|ReadString)\('
    unless_in_scope: 'LimitReader|LimitedReader|MaxBytesReader'
    examples:
      match: ['func f() { io.ReadAll(r.Body) }']
      no_match: ['func f() { io.ReadAll(io.LimitReader(r.Body, 1024)) }']

  - id: go.hint.wire-length
    weakness: resource-exhaustion
    role: hint
    risk: 38
    title: Length from the input sizes a buffer or a slice
    cwe: CWE-789
    regex: '\bmake\(\[\][\w.*]+, (?:0, )?(?:u?int\d*\(|[\w.]*(?i:size|length|count|num\w*|len)\)|[a-z]\))|\bbinary\.(?:(?:Big|Little)Endian\.Uint|Read|Uvarint)\w*\(|\w\[[\w. +-]*:[\w.]+ ?[+-] ?[a-z][\w.]*\]'
    examples:
      match: ['func f() { b := make([]byte, header.Size) }']
      no_match: ['func f() { b := make([]byte, 32) }']

  - id: go.hint.unchecked-index
    weakness: resource-exhaustion
    role: hint
    risk: 24
    title: Index or type assertion that can panic
    cwe: CWE-248
    why: Input of an unexpected shape makes this panic, which can stop the process.
    fix: Check the length first, and use the two-value form of a type assertion.
    regex: '\b(?:parts|fields|split\w*|tokens|match(?:es)?|data|buf|b)\[(?:[1-9]|len\(\w+\) ?- ?1|\w+ ?\+ ?1)\]|^\s*\w+ :?= \w+\[[^\]]+\]\.\([\w.\[\]{}]+\)$|\bunsafe\.(?:Pointer|Slice|String)\('
    examples:
      match: ['func f() { use(parts[1]) }']
      no_match: ['func f() { use(parts[0]) }']

  - id: go.hint.file-mode
    weakness: insecure-file
    role: hint
    risk: 28
    regex: '\b(?:os|ioutil)\.(?:Mkdir(?:All)?|Chmod|OpenFile|WriteFile)\(.*(?:\b0o?(?:777|666)|ModePerm)\)|\bos\.TempDir\(\)|"/tmp/'
    examples:
      match: ['func f() { os.Chmod(p, 0777) }']
      no_match: ['func f() { os.Chmod(p, 0600) }']

  - id: go.hint.logged-secret
    weakness: information-exposure
    role: hint
    risk: 36
    cwe: CWE-532
    regex: '\.(?:Debug|Info|Warn|Error|Print|Trace)(?:f|ln)?\(".*", .*(?i:password|secret|token|credentials?|dsn|\.header)\b|\bhttputil\.Dump\w+\(|"net/http/pprof"'
    examples:
      match: ['func f() { log.Printf("login with %s", password) }']
      no_match: ['func f() { log.Printf("bad password for %s", name) }']
