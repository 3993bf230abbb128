# Credentials that only their name or place gives away.
languages: [any]
selectors:
  - &assigned
    id: secret.password
    weakness: hardcoded-secret
    role: flaw
    risk: 75
    title: Hard-coded password
    cwe: CWE-259
    in_tests: false
    # Prose, translations, templates for settings, and settings for development or CI.
    unless_paths: >-
      (?i)\.(?:md|mdx|rst|adoc|po|snap|ipynb|svg)$|(?:^|/)(?:docs?|documentation|locales?|lang(?:uages?)?|locali[sz]ations?|i18n|l10n|translations?|mocks?|stubs?|factories|seed(?:s|ers)?|testing|\.github|\.circleci|ci)/|(?:example|sample|template|\.dist|swagger|openapi|messages|[._-](?:dev|development|ci|travis|mock|testing)\.|(?:^|[/._-])(?:tests?|mocks?)[._-]|launchSettings|docker-compose|(?:^|/)compose\.)[^/]*$
    trigger: '(?i)passw|pwd|_pass|passphrase'
    regex: >-
      (?i)(?P<at>\w*(?:passw(?:or)?d|pwd|_pass|passphrase))(?:["']\]?|: ?str(?:ing)?)?[ \t]*(?::=|=>|=|:)[ \t]*b?(?:"(?P<secret>[^"'\s]{6,100})"|'(?P<secret2>[^"'\s]{6,100})')
    unless: '(?i)\A\w*(?:invalid|wrong|bad|fake|dummy|test|example|mock|hashed|forgot|reset|change|confirm|show|hide|\bone)'
    # Names, paths, patterns, hashes and placeholders.
    unless_secret: >-
      (?i)^[a-z_./:#@\[\]|,-]+[?!]?$|^[^a-z]+$|[^ -~]|^[$%<{(\[/~^+.\\]|[$#]\{|\{\{|\{\w*\}|%[s(]|://|\w\(|\|\w+:|^(?:[a-z]+\d?[_.:-])+[a-z]+$|^(?:pbkdf2|argon2|scrypt|sha\d*[$:])|example|sample|dummy|fake|your|placeholder|change.?(?:me|it|this)|replace|redacted|xxx|\*\*\*|\.\.\.
    examples:
      match: ['DB_PASSWORD = "k9!Rt2mQx"', '{"password": "Tr0ub4dor-9"}']
      no_match:
        - 'password = "${DB_PASSWORD}"'
        - 'password: "Kennwort"'
        - 'PASSWORD = "auth.password"'
        - 'password = "your-password-1"'
        - 'url = "password="+pass1+"&"'

  - <<: *assigned
    id: secret.config-password
    title: Password in a settings file
    paths: '(?i)\.(?:ya?ml|ini|cfg|conf|cnf|properties|env|envrc)$|(?:^|/)(?:Dockerfile[^/]*|env[^/.]*|env\.(?:local|prod\w*|stag\w*|sh|list|txt))$'
    regex: '(?i)^[ \t-]*(?:export |ENV )?(?P<at>[\w.-]*(?:passw(?:or)?d|_pass))[ \t]*[:=][ \t]*(?P<secret>[^\s"''&*!#@][^\s]{7,100})[ \t]*$'
    min_entropy: 2.8
    examples:
      file: application.properties
      match: ['spring.datasource.password=k9Rt2mQx41']
      no_match: ['spring.datasource.password=${DB_PASSWORD}', 'password=petclinic']

  - <<: *assigned
    id: secret.api-key
    title: Hard-coded API key or token
    cwe: CWE-798
    trigger: '(?i)secret|token|(?:api|access|auth|private|master|license|encryption).?key|bearer'
    regex: >-
      (?i)(?P<at>\w*(?:secret|token|(?:api|access|auth|private|master|license|encryption)[_-]?key)|bearer )(?:(?:["']\]?|: ?str(?:ing)?)?[ \t]*(?::=|=>|=|:)[ \t]*b?["'])?(?P<secret>[\w+/=.~-]{20,200})["']
    only_if: '(?i)\Abearer |["''].*["'']\z'
    # Signing keys and Google's API keys have selectors of their own.
    unless: '(?i)\A\w*(?:public|publishable|search|site|csrf|page|next|sync|fake|dummy|test|example|mock|(?:jwt|session|cookie|signing|token)_?secret)'
    unless_secret: >-
      (?i)^\D+$|^[\d.-]+$|^0x|^pk[._]|^AIza|^(?:[a-z]+\d{0,3}[_./-]+){2,}[a-z]*\d*$|^(?-i:(?:[A-Z]?[a-z]{2,}\d{0,3})+)$|example|sample|dummy|fake|your|test|placeholder|xxxx|00000|123456|abcdef
    min_entropy: 3.4
    examples:
      match: ["client_secre\x74 = 'q8Zr4Tn1Vb7Kx2Lm9Pw3Hs6D'", "auth = 'Beare\x72 q8Zr4Tn1Vb7Kx2Lm9Pw3Hs6D'"]
      no_match: ['token = "oauth2_refresh_token_expired"', 'api_key = os.environ["SERVICE_API_KEY_NUMBER_2"]']

  - &signing-key
    <<: *assigned
    id: secret.signing-key
    title: Hard-coded signing key
    cwe: CWE-321
    risk: 85
    why: Whoever reads this key can sign sessions or tokens for any user.
    grants: [signing-key]
    trigger: '(?i)secret|signing.?key|jwt.?key'
    regex: >-
      (?P<at>\b(?:(?:FLASK|DJANGO|APP|JWT)_)?SECRET_KEY|\.secret_key|\b(?i:secret_key_base|\w*(?:jwt|session|cookie|signing|token)_?secret(?:_?key)?|\w*(?:jwt|signing)_?key))(?:["']\]?|: ?[sS]tr(?:ing)?)?[ \t]*(?::=|=>|=|:)[ \t]*(?:b|\[\]byte\()?(?:"(?P<secret>[^"\n]{3,200})"|'(?P<secret2>[^'\n]{3,200})')
    unless: null
    unless_secret: >-
      ^[A-Z_]+$|(?i:^[^a-z0-9]+$|^[<{/\s,)]|^\$\{?[a-z_]+\}?$|^[$%]\(|^%\w+%$|^\+.*\+$|[$#]\{\w[^}]*\}|\{\{.*\}\}|\.(?:pem|key|txt)$|^(?:\w+[.:])*(?:(?:jwt|session|cookie|signing|token)[ _.-]?(?:secret|key)|secret[ _.-]?key)[ _.-]?(?:key|base)?$|^(?:oauth|access|request)[ _.-]?token[ _.-]?secret$|^(?:self|user|cross)[_-]signing$|^\w+(?:\.\w+)+:\w+$|^(?:\S+ ){3}|example|sample|dummy|fake|your|placeholder|change.?(?:me|it|this)|replace|redacted|xxx|\.\.\.)
    examples:
      match: ['SECRET_KEY = "lr66%-a!$km5ed@n5ug"', "app.secret_key = 'dev'", 'var jwtKey = []byte("my_secret_key")']
      no_match:
        - 'SECRET_KEY = os.environ["SECRET_KEY"]'
        - 'JWT_SECRET = "jwt_secret"'
        - 'SECRET_KEY = "<your key>"'
        - 'TOKEN_SECRET = "oauth_token_secret"'
        - 'rotate_signing_key = "shop.commands.rotate:main"'

  - <<: *signing-key
    id: secret.default-signing-key
    title: Signing key with a hard-coded default
    why: Wherever the setting is left out, whoever reads this default can sign sessions or tokens for any user.
    regex: >-
      (?i)(?P<at>(?:env\w*(?:\.get|\.fetch|\.str)?[(\[]\s*["']|env\.)(?:(?:(?:flask|django|app)_)?secret_key(?:_base)?|\w*(?:jwt|session|cookie|signing|token)_?secret(?:_key)?))(?:["']\s*,|(?:["'][)\]]?)?\s*(?:\|\||\?\?|\?:|or))\s*(?:default ?= ?)?(?:"(?P<secret>[^"\n]{3,200})"|'(?P<secret2>[^'\n]{3,200})')
    examples:
      match: ['key = os.environ.get("SECRET_KEY", "s3cr3t")', "const key = process.env.JWT_SECRET || 'shhhhh'"]
      no_match: ['key = os.environ.get("SECRET_KEY", "")', 'Buffer.from(env.SECRET_KEY, "hex")', 'const key = process.env.JWT_SECRET || fail()']

  - <<: *signing-key
    id: secret.signing-call
    title: Token or session signed with a hard-coded key
    trigger: '(?i)jw[st]|session|cookie|Serializer\(|SignedString|HMAC|SigningKey|SecurityKey'
    regex: >-
      (?P<at>(?i:\b(?:jw[st]|jsonwebtoken)\.(?:sign|verify|encode|decode))\((?:[^(){},]|\{(?:[^{}]|\{[^{}]*\})*\}|\([^()]*\))+,\s*(?:key=)?|\b(?:session|cookieSession|expressJwt|jwt)\(\{(?:[^{}]|\{[^{}]*\})*?\bsecret:|\bsecretOrKey:|\bSessionMiddleware,\s*secret_key=|\b(?:cookieParser|URLSafe(?:Timed)?Serializer|Algorithm\.HMAC\d+|setSigningKey|hmacShaKeyFor)\(|\b(?:SignedString|NewCookieStore)\(\[\]byte\(|\bSymmetricSecurityKey\(Encoding\.\w+\.GetBytes\(|\b(?:En|De)codingKey::from_secret\()\s*b?(?:"(?P<secret>[^"\n]{3,200})"|'(?P<secret2>[^'\n]{3,200})')
    examples:
      match:
        - "jwt.sign({ id: user.id, role }, 'shhhhh')"
        - "app.use(session({ resave: false, secret: 'keyboard cat' }))"
        - 'token.SignedString([]byte("s3cr3t"))'
      no_match: ["jwt.sign(claims, key, 'HS256')", "app.use(session({ secret: process.env.KEY, name: 'sid' }))"]

  - <<: *assigned
    id: secret.connection-string
    title: Password in a connection string
    cwe: CWE-798
    risk: 85
    in_comments: true
    trigger: '://[^\s/@:]*:[^\s/@]+@|(?i:;\s*(?:password|pwd)=|jdbc:)'
    regex: >-
      \b[a-z][a-z0-9+]*://[^\s/@:"'<>]*:(?P<secret>[^\s/@"'`]{4,100})@[\w\[]|(?i:(?:server|host|data source|user id|uid|database)=[^;\n"']+;\s*(?:password|pwd)=|\bjdbc:[^\s"']*[?&;]password=)(?P<secret2>[^\s;&"'<]{4,100})
    # The optional parts of a synopsis, and the account of database textbooks.
    unless: '\[:\w+\]@|://scott:tiger'
    unless_secret: >-
      (?i)^[a-z_.-]{1,11}$|^(?:[a-z]+[_-])*(?:my|the|db)?(?:pass(?:word|wd)?|secret|token|key)\d?$|^[a-z]+password$|^\w{1,2}%[0-9a-f]{2}\w?$|^[$%<{(\[*#\\:]|[$#]\{|\{\w*\}|%[s(]|^\d+$|example|sample|dummy|fake|your|placeholder|change.?me|redacted|xxx|\*\*\*|\.\.\.
    examples:
      match: ["postgres:/\x2fapp:k9Rt2mQx41@db.internal/app", "Server=db;User Id=sa;Pass\x77ord=k9Rt2mQx41;"]
      no_match:
        - 'postgres://user:password@localhost/app'
        - 'redis://:${REDIS_PASSWORD}@cache'
        - 'http://host:8080/a@b'
        - 'amqp://queueUser:queuePassword@queue'
        - 'ftp://me:x%40y@files'
        - 'mysql://[login][:password]@[server]'

  # Masks hide what may be a credential, wherever code is shown. They report nothing, so they can be broad.
  - &mask
    id: mask.password
    weakness: hardcoded-secret
    role: mask
    trigger: '(?i)pass|pwd|secret|credential|_pw'
    regex: >-
      (?i)(?:pass(?:word|wd|phrase|code)?|pwd|_pw|secret(?:[_-]?(?:access[_-]?)?key(?:_base)?)?|credentials?)(?:_?(?:\d+|prod\w*|old|new|value))?(?:["']\]?|: ?&?str(?:ing)?|\[\])?[ \t]*(?::=|=>|={1,3}|!==?|:|\|\||\?\?)[ \t]*(?:[br@]|\[\]byte\()?(?:"(?P<secret>[^"'\n](?:[^"\\\n]|\\.){2,})"|'(?P<secret2>[^"'\n](?:[^'\\\n]|\\.){2,})'|`(?P<secret3>[^`\n]{3,})`)
    # Code between two strings, an interpolation, or a label.
    unless_secret: >-
      ^[\s,);]|^[+.].*[+.(]$|^\$[A-Za-z_]+$|[$#]\{[\w. ]+[}(\[]|\{\{.*\}\}|^\{[\w.\[\]]*\}$|^%(?:\(\w+\))?s$|^<%|(?i:^(?:(?:new|old|current|confirm)[ _-]?)?(?:password|secret|token)$|^(?:string|undefined|function|object|include|same-origin|omit|required|true|false)$|^[a-z]+ .*\b(?:password|token)\b)
    examples:
      match: ['db_pass = "letmein"', "{'password': 'correct horse'}", 'if password == "opensesame":']
      no_match:
        - 'password = request.form["password"]'
        - "sql = \"WHERE password = '\" + password + \"'\""
        - "sql = f\"WHERE password = '{password}'\""
        - 'url = "?password=" + password + "&x=1"'

  - <<: *mask
    id: mask.key
    trigger: '(?i)token|key|auth|salt|bearer|basic '
    regex: >-
      (?i)(?:token|key|auth(?:orization)?|salt)(?:["']\]?|: ?&?str(?:ing)?)?[ \t]*(?::=|=>|={1,3}|:|\|\||\?\?)[ \t]*b?["'`](?:\w+ )?(?P<secret>[\w+/=.~:!@#$%^&*-]{8,})["'`]|\b(?:bearer|basic) (?P<secret2>[\w+/=.~-]{16,})
    unless_secret: '^[A-Z]?[a-z_.:/-]*(?:[A-Z][a-z]{2,}[_.:/-]?)*\d{0,2}$|^[A-Z_]+$|^\$\w+$|^(?:[a-z]+\d{0,3}[_.:/-])+[a-z]+$'
    examples:
      match: ['api_key = "a81f3c09d7e2"', 'Authorization: Bearer a81f3c09d7e2b6541c']
      no_match: ['key = "created_at"', 'token = next_token()', 'sortKey: "displayName"']

  - <<: *mask
    id: mask.argument
    trigger: '(?i)pass|pwd|secret|token|key|login\(|auth|connect|credential'
    regex: >-
      (?i)(?:(?:env\w*(?:\.\w+)?|\.get|\.put|setdefault|\bdefine|setProperty)\(\s*["'][\w.]*(?:pass(?:word|wd)?|pwd|secret|token|(?:api|secret|access)_?key)["'](?:,|\) or)|\b(?:set_?password|with_?password)\(|(?:\blogin\(|auth ?= ?\(|BasicAuth\(|Credentials?\(|(?:getConnection|mysqli?_connect|new PDO)\([^(),]+,)\s*["'][^"'\n]*["'],)\s*(?:default ?= ?)?(?:"(?P<secret>[^"\n]{3,})"|'(?P<secret2>[^'\n]{3,})')
    examples:
      match: ['os.getenv("DB_PASSWORD", "letmein")', 'smtp.login("mailer", "letmein")']
      no_match: ['fields = ("password", "email")', 'smtp.login("mailer", password)']

  - <<: *mask
    id: mask.setting
    paths: '(?i)\.(?:ya?ml|ini|cfg|conf|cnf|properties|env|envrc|toml|txt|sh|bash|example|sample)$|(?:^|/)(?:\.?env[^/]*|Dockerfile[^/]*|[^./]+)$'
    trigger: '(?i)pass|pwd|secret|token|key'
    regex: >-
      (?i)^[ \t#-]*(?:export |ENV |ARG )?[\w.-]*(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|access|secret|private|signing|app|master)[_.-]?key(?:_base)?)[ \t]*[:=][ \t]*(?P<secret>[^\s"'`$<{\[(|>&*]\S{3,})[ \t]*(?:#.*)?$
    unless_secret: '(?i)^(?:true|false|null|none|write|read)$|^[\w.]+[(\[].*[)\]][,;]?$'
    examples:
      file: settings.env
      match: ['DB_PASSWORD=letmein', '  password: letmein']
      no_match: ['DB_PASSWORD=$OTHER', 'id-token: write']

  - <<: *mask
    id: mask.embedded
    trigger: '://[^\s/@:]*:[^\s/@]+@|(?i:password[=>]|pwd=|secret>)'
    regex: >-
      ://[^\s/@:"']*:(?P<secret>[^\s/"'`]+)@[\w\[$]|(?i:[;?&]|--)(?i:password|pwd)=(?P<secret2>[^\s;&"'`<)]{3,})|(?i:<\w*(?:password|secret)>)(?P<secret3>[^<\s]{3,})</
    unless_secret: '^[$%{#]|^password$'
    examples:
      match: ['amqp://guest:letmein@queue', '<password>letmein</password>']
      no_match: ['f"amqp://{user}:{password}@queue"']
