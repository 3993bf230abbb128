# Where identity and rights are decided, in words that most languages share.
languages: [go, java, kotlin, scala, groovy, csharp, ruby, php, rust, c, swift, dart, elixir, erlang, perl, lua,
            powershell, coffeescript, other-code]
selectors:
  - id: generic.request-input
    weakness: incomplete-validation
    role: hint
    risk: 32
    title: Request data read here
    regex:
      - '\bparams(?:\[|\.(?:require|permit|fetch|get\w*)\b|\(["''])|\$_(?:GET|POST|REQUEST|COOKIE|FILES|SERVER)\b'
      - '\b(?i:req|request|r|conn|call|ctx)(?:\(\))?(?:\.|->)(?i:get_?)?(?i:query|param|form|header|cookie|body|ur[li]|path|input|receive|multipart|match_info|requestedUri|[a-z]+Param)\w*'
      - '@(?:RequestParam|PathVariable|RequestBody|RequestHeader|(?:Query|Path|Form|Header)Param)\b|\[From(?:Query|Route|Body|Form|Header)\b|\b(?:Query|Path|Json|Form)<\w|\bget_req_header\('
    examples:
      file: code.rb
      match: ['name = params[:name]', 'name = request.headers["Name"]']
      no_match: ['name = options[:name]']

  - id: generic.handler
    weakness: missing-authorization
    role: hint
    risk: 32
    title: Request handler that may lack an access check
    regex:
      - '@(?:(?:Get|Post|Put|Patch|Delete|Request)Mapping|GET|POST|PUT|DELETE|Route\.\w+)\b|\[Http(?:Get|Post|Put|Patch|Delete)\b|#\[(?:get|post|put|patch|delete)\('
      - '(?:^[ \t]*|\.)(?i:get|post|put|patch|delete|route|HandleFunc)[( ]["'']/'
      - '\bdef \w+\(conn,|\bdef handle_(?:event|in)\(|\bdef \w+(?:\([^\n]*\))?(?:: \w+\[\w+\])? = \w*Action\b|\(\w+ http\.ResponseWriter, |\(\w+ \*?(?:gin\.Context|echo\.Context|fiber\.Ctx)\)|\(_? ?req(?:uest)?: (?:Http)?Request\b|\(HttpServletRequest '
    examples:
      file: code.ex
      match: ["def show(conn, params) do\nend", 'get "/users", Users, :index']
      no_match: ["def show(user) do\nend"]

  - id: generic.action
    weakness: missing-authorization
    role: hint
    risk: 26
    title: Controller action that may lack an access check
    paths: '(?i)controller|(?:^|/)(?:handlers?|routes?|resolvers?|endpoints?|api)(?:/|\.)'
    function: '^(?:do |handle )?(?:create|update|destroy|delete|remove|edit|show|save|add|set|list|index|search|export|import|invite|transfer|move)\b'
    examples:
      file: users_controller.rb
      match: ["def destroy\nend"]
      no_match: ["def title\nend"]

  - id: generic.fetch-by-id
    weakness: idor
    role: hint
    risk: 32
    regex: '(?i)(?:\.|->|::)(?:(?:find|get|delete|remove|update|load)\w*by_?(?:id|uuid)\w*|find|find_by|get!?|read|where)\((?:[\w:&]+,? )?[\w$.:\[&>-]*id\b'
    trigger: '(?i)(?:by_?(?:id|uuid)\w*|find|find_by|get!?|read|where)\([^()\n]*id\b'
    only_in_scope: '(?i)\b(?:params|request|req|conn|current_?user)\b|Mapping\b|\[Http'
    examples:
      file: code.rb
      match: ["def show\n  Invoice.find(params[:id])\nend"]
      no_match: ["def total(id)\n  Invoice.find(id)\nend"]

  - id: generic.permission-test
    weakness: missing-authorization
    role: hint
    risk: 36
    title: Access decision that may be wrong or incomplete
    regex:
      - '(?i)\b(?:is_?(?:mod_or_)?(?:admin|owner|superuser|authenticated|authori[sz]ed|allowed|banned)\w*|(?:has|check|require|ensure|verify)_?\w*(?:permissions?|role|access|scopes?|rights?|privileges?|capability)\w*|authori[sz]e[d!?]*|can\?|admin\?|current_user_can)(?:\(|\)| [{:&|@]|$)'
      - '\b(?:Status|HttpStatus\.|StatusCode::|HttpStatusCode\.|SC_|[.:])(?i:forbidden|unauthori[sz]ed)\b|\b(?:Forbidden|Unauthori[sz]ed|AccessDenied|PermissionDenied|AccessForbidden|Authentication|Authorization)\w*(?:\(|\.\w+\()'
      - '(?i)\b(?:user|owner|author|creator|tenant|account)[._]?id(?:\(\))? [!=]==? [$\w]'
    examples:
      match: ["package p\nfunc f() { if !user.IsAdmin() { leave() } }"]
      no_match: ["package p\nfunc f() { if !user.IsNew() { leave() } }"]

  - id: generic.open-door
    weakness: missing-authorization
    role: hint
    risk: 44
    title: Protection waived here
    regex: '(?i)\b(?:allow_?anonymous|permit_?all|skip_(?:before_action|authori[sz]ation|forgery_protection)|(?:skip|no|disable|ignore|bypass)_?(?:auth|csrf|verify|verification|validation|permissions?|security)(?:_?check)?|any_?host)\b'
    examples:
      file: code.cs
      match: ['[AllowAnonymous] class Files {}']
      no_match: ['[Serializable] class Files {}']

  - id: generic.credential
    weakness: authentication
    role: hint
    risk: 44
    title: Credential read or compared here
    regex:
      - '(?i)(?:password|passwd|secret|api_?key|[a-z_]token|signature|digest|hmac|nonce|otp)(?:["'']?\]|\(\))?(?: [!=]==? [$@a-z_]\w*[.(\[ )]|\.equals\w*\()| [!=]==? [$@\w.>-]*(?:password|passwd|secret|api_?key|[a-z_]token|signature|digest|hmac|nonce|otp)\b'
      - '(?i)\b(?:strn?cmp|memcmp|equals)\([^\n]*(?:passw|secret|signature|digest|hmac|hash)|["''](?:(?:proxy-)?authorization|bearer |basic |x-api-key)["'']|\b(?:check|verify|valid|compare)\w*passw\w*\??\(|\bpassword_verify\('
    unless: '[!=]==? (?:null|nil|None|NULL)\b'
    examples:
      file: code.kt
      match: ['val ok = given == user.password']
      no_match: ['val ok = given == user.name']

  - id: generic.token-logic
    weakness: token-verification
    role: hint
    risk: 38
    title: Token, key or signature logic
    regex:
      - '(?i)\b(?:jwts?|jws|jose|joken)(?:\.|::)\w+|\b(?:verify|validate|check|generate|decode|create|sign)_?\w*(?:token|signature|jwt|nonce|otp|secret|session|cert|certificate|hostname)\w*[!?]?\(|(?:\.|->|::)verify\w*[!?]?\('
      - '(?i)\b(?:\w+_)?(?:iv|nonce|salt|secret|secret_?key|session_?id)(?:, \w+)? :?= |\bsession\[[^\]\n]+\] = |\b(?:put_session|set_?cookie|add_?cookie|put_resp_cookie)\('
    examples:
      file: code.kt
      match: ['val claims = verifyToken(text)']
      no_match: ['val words = nextToken(text)']

  - id: generic.privilege-write
    weakness: mass-assignment
    role: hint
    risk: 36
    title: Role, owner or credential changed here
    regex: '(?i)(?:\.|->)(?:(?:is_?)?admin|roles?|permissions|owner(?:_?id)?|password|email) = |(?:\.|->)set(?:admin|roles?|owner|password)\(|\b(?:update|new|create|assign_attributes|fill)\w*!?\((?:params\b|\$request)|\bpermit[!(]|\|> cast\('
    examples:
      file: code.rb
      match: ['user.role = wanted', 'user.update(params[:user])']
      no_match: ['user.theme = wanted']

  - id: generic.secret-in-message
    weakness: information-exposure
    role: hint
    risk: 38
    title: Message that may carry a secret
    trigger: '(?i)(?:token|passw(?:or)?d|secret|credentials?|headers|cookies?|api_?key)[,)}"]'
    regex: '(?i)\b(?:log\w*(?:\.|::|->)\w+|debug!?|info!|warn!|trace!|print\w*!?)\([^\n]*(?:\{|\$|\\\(|" ?[,+] ?&?)[\w.]*(?:token|passw(?:or)?d|secret|credentials?|headers|cookies?|api_?key)[,)}"]'
    examples:
      file: code.kt
      match: ['fun f() { log.info("got $token") }']
      no_match: ['fun f() { log.info("bad token") }']
