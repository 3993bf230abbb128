# Tokens, settings, files and downloads handled in a way that is wrong as it stands.
languages: [javascript]
selectors:
  - id: js.token.unsigned-allowed
    weakness: token-verification
    role: flaw
    risk: 80
    in_tests: false
    title: Unsigned tokens accepted
    regex: '\balgorithms\s*:\s*\[[^\]]*["'']none["'']|\bjwt\.verify\(\w+, *(?:null|false|undefined|""|'''')[,)]|\bjwt\.decode\(\w+, *[\w.]+, *true\)'
    trigger: '\balgorithms\s*:|\bjwt\.(?:verify|decode)\('
    examples:
      match: ['jwt.verify(token, key, { algorithms: ["HS256", "none"] });']
      no_match: ['jwt.verify(token, key, { algorithms: ["HS256"] });']

  - id: js.token.unverified
    weakness: token-verification
    role: flaw
    risk: 74
    in_tests: false
    regex: '\b(?:jwt|jsonwebtoken|JWT)\.decode\([\w.]+\)'
    only_in_scope: '\b(?:req|request|ctx)\.(?:headers|cookies|get\(|header\()'
    unless_in_scope: '(?i)verify'
    examples:
      match: ['function who(req) { return jwt.decode(req.headers.authorization).sub; }']
      no_match: ['function who(req) { return jwt.verify(req.headers.authorization, key).sub; }']

  - id: js.token.variable-time
    weakness: timing-leak
    role: flaw
    risk: 66
    in_tests: false
    trigger: '\bcreateHmac\('
    regex: '(?i)\b\w*(?:signature|digest|hmac|hash|sig)(?:\(["'']\w+["'']\))? *[!=]==? *[a-z_`][\w.]*|[\w)\]] *[!=]==? *[\w.]*(?:signature|digest|hmac|hash|sig)\b'
    unless: 'undefined|null'
    only_in_scope: '\bcreateHmac\('
    unless_in_scope: 'timingSafeEqual'
    examples:
      match: ['function ok(body, given) { return createHmac("sha256", key).update(body).digest("hex") === given; }']
      no_match: ['function ok(body, given) { return timingSafeEqual(createHmac("sha256", key).digest(), given); }']

  - id: js.settings.cors-credentials
    weakness: cors
    role: flaw
    risk: 70
    in_tests: false
    title: Any origin allowed, with credentials
    regex: '\borigin\s*:\s*true\b|Allow-Origin["'']\s*[,:]\s*(?:req|request|ctx)\.(?:headers|get\(|header\()'
    only_in_scope: '(?i)credentials["'']?\s*[:,]\s*["'']?true'
    unless_in_scope: '\.(?:includes|indexOf|has|test)\('
    examples:
      match: ['app.use(cors({ origin: true, credentials: true }));']
      no_match: ['app.use(cors({ origin: true }));']

  - id: js.settings.renderer-privileges
    weakness: insecure-configuration
    role: flaw
    risk: 68
    in_tests: false
    title: Electron page with Node's rights
    why: Any script that gets into the page can run programs on the host.
    fix: Keep context isolation and web security on, and expose a narrow API from a preload script.
    regex: '\b(?:nodeIntegration|allowRunningInsecureContent)\s*:\s*true|\b(?:contextIsolation|webSecurity)\s*:\s*false'
    examples:
      match: ['new BrowserWindow({ webPreferences: { nodeIntegration: true } });']
      no_match: ['new BrowserWindow({ webPreferences: { nodeIntegration: false } });']

  - id: js.settings.escaping-off
    weakness: xss
    role: flaw
    risk: 62
    in_tests: false
    severity: P2
    title: Escaping turned off for all templates
    regex: '\bautoescape\s*:\s*false|\$sceProvider\.enabled\(false\)'
    examples:
      match: ['nunjucks.configure("views", { autoescape: false });']
      no_match: ['nunjucks.configure("views", { autoescape: true });']

  - id: js.exposure.logged-credential
    weakness: information-exposure
    role: flaw
    risk: 62
    in_tests: false
    cwe: CWE-532
    title: Credential written to a log
    why: Logs are kept longer, and read by more people, than the credential should be.
    fix: Log an identifier in place of the credential.
    trigger: '(?:password|[sS]ecret|privateKey|(?:access|refresh|auth|session)Token|authorization) *[,)}]'
    regex: '\b(?:console|log|logger|Logger)\.(?:log|debug|info|warn|error)\(\s*(?:`[^`\n]*\$\{|(?:"[^"\n]*"|''[^''\n]*'')\s*[,+][\w\s.,]*?\b)(?:\w+\.)*(?:password|clientSecret|privateKey|(?:access|refresh|auth|session)Token|headers\.authorization) *[,)}]'
    examples:
      match: ['console.log("signing in", name, password);']
      no_match: ['console.log("wrong password, try again");']

  - id: js.file.shared
    weakness: insecure-file
    role: flaw
    risk: 58
    in_tests: false
    regex: '\b(?:writeFile|writeFileSync|createWriteStream)\(\s*["''`]/tmp/|\bchmod(?:Sync)?\([\w.]+, *["'']?0?o?(?:777|666)\b'
    examples:
      match: ['fs.writeFileSync("/tmp/state.json", state);', 'fs.chmodSync(file, 0o777);']
      no_match: ['fs.chmodSync(file, 0o700);']

  - id: js.download.plain-http
    weakness: insecure-download
    role: flaw
    risk: 64
    in_tests: false
    trigger: '["''`]http://'
    regex: '["''`]http://[^\n]*\.(?:sh|exe|msi|dmg|pkg|deb|jar|zip|tgz|gz|bz2|xz|node|dll)["''`]'
    unless: '//(?:localhost|127\.)'
    examples:
      match: ['download("http://example.com/tool-" + version + ".tar.gz");']
      no_match: ['download("https://example.com/tool.tar.gz");']
