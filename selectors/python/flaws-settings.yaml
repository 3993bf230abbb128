# Settings, files and downloads that give up a protection.
languages: [python]
selectors:
  - id: py.settings.debug-server
    weakness: insecure-configuration
    role: flaw
    risk: 66
    in_tests: false
    cwe: CWE-489
    title: Debugger turned on
    why: The debugger shows source and settings to visitors, and offers a console that runs code.
    fix: Read the setting from the environment, and leave it off by default.
    trigger: '\bdebug\s*=\s*True|\bevalex\s*=\s*True'
    regex: '\b\w*(?:app|application|server|socketio)\.run\([^()]*\bdebug\s*=\s*True|\bevalex\s*=\s*True'
    examples:
      match: ['app.run(host="0.0.0.0", debug=True)']
      no_match: ['app.run(debug=settings.DEBUG)', 'asyncio.run(main, debug=True)']

  - id: py.settings.debug-pages
    weakness: insecure-configuration
    role: flaw
    risk: 55
    in_tests: false
    cwe: CWE-489
    title: Debug pages turned on
    why: Error pages show source, settings and queries to visitors.
    fix: Read the setting from the environment, and leave it off by default.
    paths: '(?:^|/)(?:settings|settings/(?:base|common|prod\w*|__init__))\.py$'
    regex: '^DEBUG *= *True\b'
    examples:
      file: settings.py
      match: ['DEBUG = True']
      no_match: ['DEBUG = env.bool("DEBUG", False)']

  - id: py.settings.csrf-off
    weakness: csrf
    role: flaw
    risk: 62
    in_tests: false
    severity: P2
    title: CSRF protection turned off
    regex: '\b(?:WTF_CSRF_ENABLED|xsrf_cookies)["''\]]*\s*[=:]\s*False'
    unless_in_scope: '(?i)\btesting\b|class Test'
    examples:
      match: ['app.config["WTF_CSRF_ENABLED"] = False']
      no_match: ["class Testing(Config):\n    TESTING = True\n    WTF_CSRF_ENABLED = False"]

  - id: py.settings.cors-credentials
    weakness: cors
    role: flaw
    risk: 70
    in_tests: false
    title: Any origin allowed, with credentials
    regex: '\b(?:allow_)?origins["'']?\s*[=:]\s*\[?\s*["'']\*["'']|\bCORS_(?:ORIGIN_ALLOW_ALL|ALLOW_ALL_ORIGINS) *= *True|\bCORS\(\w+, *supports_credentials *= *True\)|Allow-Origin["'']\]? *[=,:] *[\w.]*request\.(?:headers|META)'
    requires: '(?i)(?:allow|supports)[-_]credentials["''\]]*\s*[=:,]\s*["'']?true'
    examples:
      match: ['app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)']
      no_match: ['app.add_middleware(CORSMiddleware, allow_origins=["*"])']

  - id: py.file.guessable-temp
    weakness: insecure-file
    role: flaw
    risk: 64
    in_tests: false
    title: Temporary file with a name that can be taken first
    fix: Use `tempfile.NamedTemporaryFile` or `mkstemp`.
    regex: '\btempfile\.mktemp\(|\bos\.te?mpnam\(|\bopen\(f?["'']/(?:var/)?tmp/[^"''\n]+["''], *["''][wa]'
    examples:
      match: ['path = tempfile.mktemp()', 'out = open("/tmp/report.csv", "w")']
      no_match: ['handle, path = tempfile.mkstemp()']

  - id: py.file.world-writable
    weakness: insecure-file
    role: flaw
    risk: 62
    in_tests: false
    cwe: CWE-732
    title: File that every user can write
    fix: Give write access to the owner only.
    trigger: 'chmod\('
    regex: 'chmod\([^\n]*\b(?:0o[0-7][0-7][2367]|S_IWOTH|S_IRWXO)\s*\)'
    unless: '[&~]'
    examples:
      match: ['os.chmod(path, 0o777)']
      no_match: ['os.chmod(path, 0o640)']

  - id: py.download.plain-http
    weakness: insecure-download
    role: flaw
    risk: 64
    in_tests: false
    trigger: '["'' ]http://'
    regex: '(?:urlretrieve|urlopen|requests\.get|download\w*)\(\s*f?["'']http://[^"''\s]+\.(?:sh|py|exe|msi|dmg|pkg|jar|whl|zip|tgz|gz|bz2|xz|pkl|pth?)["'']|\b(?:curl|wget) [^|\n]*http://[^|\n]+\| *(?:sudo )?(?:ba)?sh\b'
    unless: '//(?:localhost|127\.)'
    examples:
      match: ['urlretrieve("http://example.com/tool.tar.gz", target)']
      no_match: ['urlretrieve("https://example.com/tool.tar.gz", target)']
