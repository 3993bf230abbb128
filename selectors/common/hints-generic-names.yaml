# Functions whose names say that others rely on them, or that they take in outside data.
languages: [python, javascript,
            go, java, kotlin, scala, groovy, csharp, ruby, php, rust, c, swift, dart, elixir, erlang, perl, lua,
            powershell, coffeescript, other-code]
selectors:
  - id: name.sanitizer
    weakness: incomplete-validation
    role: hint
    risk: 50
    title: Home-made sanitizer or validator
    function:
      - '\b(?:saniti[sz]\w*|(?:un)?escape\w*|(?:un)?safe(?:ly)?|secure|redact\w*|censor|scrub|purify|xss|quote)\b'
      - '\b(?:clean|strip|filter|encode|remove) .*\b(?:html|tags?|url|path|filename|attr\w*|identifier|arg\w*|script)\b'
      - '\b(?:valid\w*|check|verify|normali[sz]e|canonical\w*|allowed|is|resolve) .*\b(?:ur[li]s?|paths?|file ?name|host(?:name)?|origin|redirect|domain|ip|link|headers?|upload|extension|private|local|external|loopback)\b'
    examples:
      match: ["def is_safe_url(url):\n    pass", "def escapeHtml(text):\n    pass"]
      no_match: ["def build_menu(url):\n    return escape(url)"]

  - id: name.guard
    weakness: authentication
    role: hint
    risk: 44
    title: Code that others rely on to check identity or rights
    function:
      - '\b(?:auth|authenticat\w+|authori[sz]\w+|log ?in|sign ?in|log ?out|impersonat\w+|permitted|allowed|acl|csrf|xsrf|cors|sudo)\b'
      - '\b(?:has|check|verify|requires?|ensure|validate|assert|is) .*\b(?:perms?|permissions?|access|roles?|scopes?|password|credentials?|user|owner|admin|member|otp|rights?|privileges?)\b'
      - '\b(?:reset|change|forgot|update|set) password|\bpassword reset|\bcurrent user\b|^can (?:activate|access|view|read|edit|write|delete|manage)\b'
    examples:
      match: ["def check_access(user):\n    pass"]
      no_match: ["def check_stock(item):\n    pass"]

  - id: name.credential
    weakness: token-verification
    role: hint
    risk: 38
    title: Code that makes or checks a credential
    function:
      - '\b(?:verify|signature|jwt|hmac|nonce|t?otp|saml|oauth|oidc|sso|ldap|encrypt|decrypt|sign|unsign|handshake|password)\b'
      - '\b(?:check|validate|decode|parse|generate|create|make|new|refresh|revoke|random) .*\b(?:token|secret|session|cert\w*|cookie|salt)\b'
      - '^(?:generate|random) (?:\w+ )?(?:id|key|code|string)$'
    examples:
      match: ["def generate_reset_token(user):\n    pass"]
      no_match: ["def next_token(lexer):\n    pass"]

  - id: name.file-transfer
    weakness: path-traversal
    role: hint
    risk: 36
    title: Code that moves files for a caller
    function:
      - '\b(?:upload|download|unzip|untar|unpack|attachment|serve|symlink)\b|^extract(?: (?:all|archive|zip|tar|entry|files?|to)\b|$)'
      - '\b(?:send|get|read|write|save|store|open|delete|remove|copy|move|import|static) (?:\w+ )?(?:files?|path|archive|asset|image)$'
    examples:
      match: ["def download_report(name):\n    pass"]
      no_match: ["def extract_title(page):\n    pass"]

  - id: name.outbound
    weakness: ssrf
    role: hint
    risk: 34
    title: Code that follows or forwards to an address
    function: '\b(?:redirects?|proxy|forward|webhook|unfurl)\b|\b(?:fetch|open|load|get|build|parse|make) (?:\w+ )?(?:ur[li]|remote)$'
    examples:
      match: ["def follow_redirect(response):\n    pass"]
      no_match: ["def follow_user(name):\n    pass"]

  - id: name.interpreter
    weakness: code-injection
    role: hint
    risk: 32
    title: Code that builds or runs a command, query or page
    function: '\b(?:exec|execute|eval|evaluate|shell|spawn|sandbox|sql|html|markdown|interpolate|deseriali[sz]e|unseriali[sz]e|unmarshal)\b|\b(?:run|build) (?:\w+ )?(?:cmd|command|script|query)\b|\b(?:order by|render template)\b'
    examples:
      match: ["def run_command(words):\n    pass"]
      no_match: ["def run_daily(job):\n    pass"]

  - id: name.parser
    weakness: incomplete-validation
    role: hint
    risk: 24
    title: Parser of outside data
    function: '\b(?:parse|decode|decompress|inflate|tokeni[sz]e)\b|^(?:\w+ )?(?:read|process|handle|on|recv) (?:\w+ )?(?:headers?|chunks?|frames?|packets?|body|request|message|bytes|string|data)$'
    examples:
      match: ["def parse_cookie(text):\n    pass"]
      no_match: ["def total(text):\n    return parse(text)"]

  - id: name.validator
    weakness: incomplete-validation
    role: hint
    risk: 22
    title: Check that may let a bad value through
    function: '\b(?:validate|valid|normali[sz]e)\b'
    examples:
      match: ["def validate_order(order):\n    pass"]
      no_match: ["def ship_order(order):\n    pass"]

  - id: remark.security
    weakness: logic-flaw
    role: hint
    risk: 36
    title: The authors note a security concern, or silence a scanner
    in_comments: true
    regex: '(?:#|//|/\*|^[ \t]*\*) ?(?:nosec|nosemgrep|noqa: S\d|lgtm ?\[|nolint:gosec|eslint-disable[\w-]* (?:security/|no-eval|no-new-func)|[^\n]*\b(?:XSS|CSRF|SSRF|[aA]ttack(?:er)?s?|[mM]alicious|[uU]ntrusted|[iI]nsecure|(?:path|directory) traversal|SQL injection|security (?:reasons?|risk|issue|hole|check))\b)'
    trigger: 'nosec|nosemgrep|noqa: S\d|lgtm ?\[|nolint:gosec|eslint-disable[\w-]* (?:security/|no-eval|no-new-func)|XSS|CSRF|SSRF|[aA]ttack|[mM]alicious|[uU]ntrusted|[iI]nsecure|y traversal|h traversal|SQL injection|security (?:reason|risk|issue|hole|check)'
    examples:
      match: ["run(line)  # nosec", "# An attacker could pick this name.\nsave(name)"]
      no_match: ["# The user picks this name.\nsave(name)"]
