# Where identity and rights are decided. These flaws have no dangerous call, so a model has to read them.
languages: [javascript]
selectors:
  - id: js.hint.route
    weakness: missing-authorization
    role: hint
    risk: 34
    title: Route that may lack an access check
    check: sibling-guards
    trigger: '\b\w*(?:[aA]pp|[rR]outer|[sS]erver|fastify|routes|api)\s*\.(?:get|post|put|patch|delete|del|all)\(\s*["''`]'
    query: |
      ((call_expression function: (member_expression property: (property_identifier) @verb) @match @value
                        arguments: (arguments . [(string) (template_string)] (_)))
       (#any-of? @verb "get" "post" "put" "patch" "delete" "del" "all"))
    examples:
      match: ['router.post("/users", addUser);']
      no_match: ['const port = app.get("port");']

  - id: js.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 34
    title: Request handler that may lack an access check
    check: sibling-guards
    trigger: '@(?:Get|Post|Put|Patch|Delete|All|Query|Mutation)\([^\n]*\n(?:\s*@[^\n]*\n)*\s*(?:(?:public|async) )*\w+|\bexport (?:async function|function|const) (?:GET|POST|PUT|PATCH|DELETE)\b|\w: \w*[pP]rocedure\b'
    query: |
      (method_definition name: (property_identifier) @match @value)
      (export_statement (function_declaration name: (identifier) @match @value))
      (export_statement (lexical_declaration (variable_declarator name: (identifier) @match @value)))
      (pair key: (property_identifier) @match @value value: (call_expression))
    examples:
      match: ["class Users {\n  @Delete(':id')\n  remove(id) {}\n}", 'export async function POST(request) {}']
      no_match: ['export async function post(request) {}']

  - id: js.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 32
    title: Request data read here
    regex: '\b(?:req|request|ctx)\.(?:body|query|params|headers|cookies|files?|url|originalUrl|path|payload|nextUrl)\b|\blocation\.(?:hash|search)\b|\b[sS]earchParams\.get\('
    examples:
      match: ['const name = req.query.name;']
      no_match: ['const verb = req.method;']

  - id: js.hint.fetch-by-id
    weakness: idor
    role: hint
    risk: 42
    regex: '\.(?:findByPk|findById\w*|getById|deleteById|updateById)\(|\.(?:find(?:One\w*|Unique\w*|First\w*)|update\w*|delete\w*|destroy|remove)\(\s*\{\s*(?:where:\s*\{\s*)?_?id\b'
    only_in_scope: '\b(?:req|request|ctx|input|args|params|dto)\b|@Param'
    unless_in_scope: '\b(?:authorize|can|check\w*(?:Access|Permission)\w*)\(|\b(?:user|owner|team|org\w*|tenant|workspace)Id(?::| [!=]==)'
    examples:
      match: ['const show = (req) => Invoice.findById(req.params.id);']
      no_match: ['const show = (req) => Invoice.findOne({ id: req.params.id, ownerId: req.user.id });']

  - id: js.hint.permission-test
    weakness: missing-authorization
    role: hint
    risk: 34
    title: Access decision that may be wrong or incomplete
    regex: '(?:\bif \(|&& |\|\| )!?[\w.?]*\b(?:is(?:Admin|Owner|Authenticated|Authorized|Allowed)\b|(?:has|check)\w*(?:Permissions?|Role|Access|Scopes?)\()|\.role [!=]==? |\bnew \w*(?:Forbidden|Unauthori[sz]ed|NoPermission|AccessDenied|Authentication|Authorization)\w*\(|\b(?:status|sendStatus|throw|code)\(40[13]\b|\.(?:user|owner|author|team|tenant|workspace)_?[iI]d !==? '
    examples:
      match: ['if (!user.isAdmin) leave();']
      no_match: ['if (!user.isNew) leave();']

  - id: js.hint.open-door
    weakness: missing-authorization
    role: hint
    risk: 48
    title: Protection waived here
    regex: '@(?:Public|SkipAuth|AllowAnonymous)\(|\b(?:auth|authenticate|requireAuth|authRequired|csrf|csrfPrevention|checkOrigin|contentSecurityPolicy)\s*:\s*false|\b(?:skipAuth|overrideAccess|ignoreExpiration|useMasterKey|allowDangerous\w+|disableHostCheck)\s*:\s*true'
    examples:
      match: ['server.route({ path: "/admin", options: { auth: false } });']
      no_match: ['server.route({ path: "/admin", options: { auth: "jwt" } });']

  - id: js.hint.mass-assignment
    weakness: mass-assignment
    role: hint
    risk: 48
    regex: '\.\.\.(?:req|request|ctx\.request)\.(?:body|query)\b|\b(?:assign|extend|merge|create|update\w*|insert\w*|build|set|new [A-Z]\w*)\((?:[\w.{}]+, *)*(?:req|request|ctx\.request)\.body[,)]|\bdata: (?:req\.body|body|input)[,\s]|\b(?:user|account|member)\.(?:role|isAdmin|password|email|permissions) = '
    examples:
      match: ['Object.assign(user, req.body);']
      no_match: ['user.name = req.body.name;']

  - id: js.hint.fails-open
    weakness: fail-open
    role: hint
    risk: 48
    trigger: '\bcatch *(?:\([\w: ]*\))? *\{\s*(?:\}|//|return true|(?:return )?next\(\))'
    regex: '\bcatch *(?:\([\w: ]*\))? *\{\s*(?://[^\n]*\s*)*(?:\}|return true|(?:return )?next\(\))'
    only_in_scope: '(?i)(?:verif|authenticat|authori[sz]|permission|signature|isAllowed|isSafe|validat)\w*\('
    examples:
      match: ['function ok(token) { try { return verify(token); } catch (error) { return true; } }']
      no_match: ['function ok(token) { try { return verify(token); } catch (error) { return false; } }']

  - id: js.hint.token-logic
    weakness: token-verification
    role: hint
    risk: 44
    title: Token or signature logic
    regex: '\b(?i:jwt|jws|jose|jsonwebtoken|jwtService)\.(?:decode|verify|sign)\w*\(|\b(?:jwtVerify|decodeJwt|jwtDecode|createHmac|createVerify|timingSafeEqual)\(|\b(?:verify|check|validate|generate)\w*(?:Token|Signature|Jwt|JWT|Nonce|Otp|Secret|Session|Cert)\w*\('
    examples:
      match: ['const claims = jwt.verify(token, key);']
      no_match: ['const text = codec.decode(data);']

  - id: js.hint.credential
    weakness: authentication
    role: hint
    risk: 42
    title: Credential read or compared here
    regex: '(?i:password|secret|api_?key|[a-z_]token|signature|nonce) [!=]==? [a-z]\w*[.)]| [!=]==? [\w.]*(?i:password|secret|api_?key|[a-z_]token|signature|nonce)\b|\bheaders(?:\.|\[["'']|\.get\(["''])(?i:authorization|x-api-key)|\b(?:bcrypt|argon2)\.(?:compare|verify)|\bsession\.\w+ = |\b(?:req|request)\.log[iI]n\('
    examples:
      match: ['const ok = given === user.password;']
      no_match: ['const ok = given === user.name;']

  - id: js.hint.message-listener
    weakness: cors
    role: hint
    risk: 48
    title: Messages that may cross origins unchecked
    regex: '\baddEventListener\(\s*["'']message["'']|\bwindow\.onmessage\s*=|\.postMessage\([^\n]*["'']\*["'']|\bnew (?:WebSocket\.Server|WebSocketServer)\(|\bipcMain\.(?:on|handle)\('
    trigger: '["'']message["'']|\.onmessage|\.postMessage\(|WebSocket\.?Server\(|\bipcMain\.'
    examples:
      match: ['window.addEventListener("message", handle);']
      no_match: ['window.addEventListener("click", handle);']
