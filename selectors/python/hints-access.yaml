# Where identity and rights are decided. These flaws have no dangerous call, so a model has to read them.
languages: [python]
selectors:
  - id: py.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 30
    title: Request handler that may lack an access check
    check: sibling-guards
    trigger: '\bdef (?:\w+\(\s*(?:(?:self|cls),\s*)?request\b|(?:on_|do_)?(?i:get|post|put|patch|delete)\()|^[ \t]*@[\w.]*\b(?:route|get|post|put|patch|delete|websocket|api_view|action|expose)\('
    query: |
      ((decorated_definition (decorator (call function: (_) @route) @match @value))
       (#match? @route "\\b(route|get|post|put|patch|delete|websocket|api_view|action|expose)$"))
      (function_definition name: (identifier) @match @value)
    examples:
      match: ["@app.post('/users')\ndef add():\n    pass", "def detail(request, pk):\n    pass"]
      no_match: ["def total(items):\n    pass"]

  - id: py.hint.view-class
    weakness: missing-authorization
    role: hint
    risk: 26
    title: View that may lack an access check
    check: sibling-guards
    trigger: '^class \w+\([\w., ]*(?:View|ViewSet|Resource|Consumer|Controller)\b'
    query: '(class_definition name: (identifier) @match @value)'
    examples:
      match: ["class Export(APIView):\n    pass"]
      no_match: ["class Export(Base):\n    pass"]

  - id: py.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 32
    title: Request data read here
    regex: '\b(?:request|req)\.(?:args|form|files|values|json|get_json|data|body|GET|POST|FILES|META|COOKIES|cookies|headers|query\w*|params|path\w*|raw_path|match_info|uri|url|full_path|get_full_path)\b|\bself\.get_(?:query_|body_)?arguments?\('
    examples:
      match: ['name = request.args["name"]']
      no_match: ['name = request.method']

  - id: py.hint.fetch-by-id
    weakness: idor
    role: hint
    risk: 42
    regex: '\bget_(?:object_)?or_404\(|\.(?:get|filter|filter_by)\(\s*(?:pk|id|uuid|\w+_id)=|\.query\.get\(|\.(?:get|find)_by_id\(|\.filter\(\s*\w+\.id ==|\bsession\.get\([A-Z]'
    only_in_scope: '\brequest\b|\bdef (?:get|post|put|patch|delete)\w*\(|Depends\(|\b(?:flash|abort|jsonify|render_template)\('
    unless_in_scope: '\b(?:user|owner|author|created_by|org\w*|tenant)(?:_id)? *==? *[\w.]*(?:user|org)|has_(?:object_)?perm|check_\w*(?:perm|access)|require_\w+\('
    examples:
      match: ["def show(request, pk):\n    return Invoice.objects.get(pk=pk)"]
      no_match: ["def show(request, pk):\n    return Invoice.objects.get(pk=pk, owner=request.user)"]

  - id: py.hint.owner-scope
    weakness: idor
    role: hint
    risk: 28
    title: Query or test that decides whose data is reached
    regex: '\b(?:user|owner|author|org|organi[sz]ation|tenant|project|account|team)[._]id *[!=]= *\w|[!=]= *[\w.]*(?:request\.user|current_user|g\.user)\b|\bdef get_(?:queryset|object)\(|^[ \t]+queryset = '
    examples:
      match: ['mine = note.owner_id == viewer']
      no_match: ['same = note.id == other']

  - id: py.hint.permission-test
    weakness: missing-authorization
    role: hint
    risk: 34
    title: Access decision that may be wrong or incomplete
    regex: '\.(?:is_(?:admin|superuser|staff|owner|authenticated|anonymous)\b|(?:has|check)_(?:\w+_)?(?:perms?|permissions?|role|access|scopes?)\(|can\()|\braise [\w.]*(?:PermissionDenied|Forbidden|Unauthori[sz]ed|NotAuthori[sz]ed|AccessDenied|AuthError|Authentication)|\b(?:abort|HTTPError|status_code ?=|status ?=|SynapseError)[( ]*40[13]\b|\bHTTP(?:Status\.|_40[13]_)(?:UNAUTHORIZED|FORBIDDEN)'
    examples:
      match: ["if not user.is_staff:\n    leave()"]
      no_match: ["if not user.is_new:\n    leave()"]

  - id: py.hint.open-door
    weakness: missing-authorization
    role: hint
    risk: 50
    title: Protection waived here
    regex: '@(?:csrf_exempt|csrf\.exempt|login_not_required|no_auth\w*|allow_(?:unauthenticated|anonymous))\b|\bcsrf_exempt\(|[\[(]\s*(?:permissions\.)?AllowAny\b|\b(?:permission|authentication)_classes *= *(?:\[\]|\(\))|\b(?:allow_guest|ignore_permissions) *= *True|\bdef check_(?:xsrf_cookie|origin)\('
    examples:
      match: ["@csrf_exempt\ndef hook(request):\n    pass"]
      no_match: ['permission_classes = [IsAdminUser]']

  - id: py.hint.rights-declared
    weakness: missing-authorization
    role: hint
    risk: 30
    title: Declared rights that may be too wide
    regex: '\bpermission_(?:classes|required) *=|["''](?:roles|scopes|permissions)["'']: *[\[(]|\b(?:PUBLIC|EXEMPT|ANONYMOUS|UNAUTHENTICATED)_\w+ *= *[\[({]'
    examples:
      match: ['permission_classes = [IsAuthenticated]']
      no_match: ['parser_classes = [JSONParser]']

  - id: py.hint.privilege-write
    weakness: mass-assignment
    role: hint
    risk: 38
    title: Role, owner or credential changed here
    regex: '\b\w+\.(?:is_(?:admin|superuser|staff|verified)|roles?|permissions|scopes|(?:owner|organi[sz]ation|tenant)(?:_id)?|password|email) = |\.set_password\('
    unless: '^self\.'
    examples:
      match: ['user.role = data["role"]']
      no_match: ['self.role = role']

  - id: py.hint.mass-assignment
    weakness: mass-assignment
    role: hint
    risk: 46
    regex: '\*\*(?:self\.)?(?:request\.\w+|payload\b|body\b|form\.data|validated_data)|\bsetattr\(\w+, (?:k|key|name|field|attr), |\.__dict__\.update\(|\bfields = ["'']__all__|\.populate_obj\('
    examples:
      match: ['user = User(**request.json)', 'setattr(user, key, value)']
      no_match: ['setattr(user, "name", value)']

  - id: py.hint.fails-open
    weakness: fail-open
    role: hint
    risk: 50
    trigger: '^[ \t]*except\b'
    requires: '(?i)verif|authenticat|authori[sz]|permission|signature|is_allowed|is_safe'
    regex: '^[ \t]*(?P<at>except\b[^\n]*:)\s+(?:pass\b|return True\b|[\w.]*log\w*\.\w+\([^\n]*\n\n)'
    unless: 'ImportError|KeyboardInterrupt|Cancelled'
    only_in_scope: '(?i)(?:verif|authenticat|authori[sz]|permission|signature|is_allowed|is_safe)\w*\('
    examples:
      match: ["def allowed(token):\n    try:\n        return verify(token)\n    except Exception:\n        return True"]
      no_match: ["def allowed(token):\n    try:\n        return verify(token)\n    except Exception:\n        return False"]

  - id: py.hint.token-logic
    weakness: token-verification
    role: hint
    risk: 44
    title: Token or signature logic
    regex: '\b(?:jwt|jws|jose|signing|signer)\.(?:decode|encode|loads|unsign|verify)\w*\(|\bget_unverified_\w+\(|\bhmac\.\w+\(|[. ]verify(?:_signature|_token)?\(|\bdef _*(?:verify|(?:check|validate|decode|parse|generate|create|make|refresh|revoke)_(?:\w+_)?(?:token|signature|jwt|nonce|otp|code|secret|session|cert))\w*\(|["'']verify_(?:exp|aud|iss)["'']'
    examples:
      match: ['claims = jwt.decode(token, key)']
      no_match: ['text = data.decode()']

  - id: py.hint.secret-compared
    weakness: authentication
    role: hint
    risk: 46
    title: Credential compared here
    regex: '(?i)(?:password|passwd|secret|api_?key|(?:auth|access|csrf|xsrf|reset|api)_?(?:token|code|tag)|signature|digest|hmac|nonce|otp)(?:["'']\]|\(\))? [!=]= [a-z_]| [!=]= [\w.]*(?:password|passwd|secret|api_?key|_token|auth_\w+|signature|digest|hmac|nonce|otp)\b'
    examples:
      match: ['ok = given == user.password']
      no_match: ['ok = given == user.name']

  - id: py.hint.credential-read
    weakness: authentication
    role: hint
    risk: 40
    title: Credential taken from a caller
    regex: '(?i)(?:\.get\(|\w\[)b?["''](?:(?:proxy-|http_)?authorization|(?:new_|old_)?password|x-api-key|otp|totp|remote_user)["'']|\.(?:simple_bind_s|simple_bind|check_password|verify_password|checkpw)\('
    examples:
      match: ['given = form["password"]', 'connection.simple_bind_s(name, given)']
      no_match: ['given = form["name"]']

  - id: py.hint.session-change
    weakness: authentication
    role: hint
    risk: 36
    title: Session started or changed here
    regex: '\bsession\[[^\]\n]+\] = |\b(?:login_user|auth_login|auth\.login|set_(?:secure_|signed_)?cookie)\(|\blogin\(request\b'
    examples:
      match: ['session["user"] = name']
      no_match: ['name = session["user"]']
