# Places with no dangerous call, or with one that only a reader can judge.
languages: [php]
selectors:
  - id: php.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 34
    title: Request data read here
    regex:
      - '\$_(?:GET|POST|REQUEST|COOKIE|FILES)\b|php://input|\bfilter_input\(|\b(?:Input|Request|Tools)::(?:get\w*|input|post|param)\('
      - '(?i:request|input)(?:\(\))?->(?:(?:query|request|cookies|headers|files)->)?(?:get\w*|input|query|post|all|param|file|cookie|header)\('
    examples:
      match: ['<?php $name = $_GET["name"];']
      no_match: ['<?php $name = $row["name"];']

  - id: php.hint.forged-header
    weakness: authentication
    role: hint
    risk: 46
    title: Server variable that the client controls
    cwe: CWE-290
    why: The client chooses its headers and the path that it asks for.
    fix: Escape the value, and take the host and address from settings or a known proxy.
    regex: '\$_SERVER\[["\x27](?:HTTP_\w+|PHP_SELF|REQUEST_URI|QUERY_STRING|PATH_INFO|PHP_AUTH_\w+)'
    examples:
      match: ['<?php $ip = $_SERVER["HTTP_X_FORWARDED_FOR"];']
      no_match: ['<?php $ip = $_SERVER["REMOTE_ADDR"];']

  - id: php.hint.output
    weakness: xss
    role: hint
    risk: 36
    title: Value written into a page without escaping
    regex:
      - '(?:\becho\b|\bprint\b|<\?=)[ (]*\$[\w>\[\]"\x27$-]+\s*(?:[;.)]|\?>)'
      - '(?:<\w[^<>\n]*|>)["\x27] ?\. ?\$\w|"[^"\n]*<\w[^"\n]*\$\w|=\\"\{?\$\w'
    examples:
      match: ['<?php echo $name;', '<?php $row = "<td>" . $name;']
      no_match: ['<?php echo htmlspecialchars($name);']

  - id: php.hint.escaping
    weakness: xss
    role: hint
    risk: 42
    title: Escaping undone, or done by halves
    regex: '\b(?:html_entity_decode|htmlspecialchars_decode|strip_tags|addslashes|stripslashes|(?:raw)?urldecode|escapeshellcmd|HtmlString)\(|\bENT_NOQUOTES\b|["\x27](?:is_safe|escape|autoescape)["\x27] ?=>|->rawColumns\(|image/svg'
    examples:
      match: ['<?php $text = strip_tags($html, "<a>");']
      no_match: ['<?php $text = trim($html);']

  - id: php.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 28
    title: Request handler that may lack an access check
    regex: '\bpublic function (?:\w+Action\(|action[A-Z]\w*\(|\w+\(\w*Request(?:Interface)? \$)|\bRoute::(?:get|post|put|patch|delete|any)\(|#\[Route\(|["\x27](?:wp_ajax_|admin_post_)|\bregister_rest_route\('
    examples:
      match: ['<?php class A { public function destroy(Request $request) {} }']
      no_match: ['<?php class A { public function title() {} }']

  - id: php.hint.access-decision
    weakness: missing-authorization
    role: hint
    risk: 36
    title: Access decision
    regex: '\b(?:current_user_can|is_?[aA]dmin|isGranted|denyAccessUnlessGranted|has(?:Permission|Access|Role|Right)\w*|check(?:Permission|Access|Csrf|Token)\w*|authorize|wp_verify_nonce|check_(?:ajax|admin)_referer|session_regenerate_id|setcookie)\(|\$_SESSION\[[^\]]+\] ?=|__return_true'
    examples:
      match: ['<?php if (!$user->isAdmin()) { deny(); }']
      no_match: ['<?php if (!$user->isNew()) { greet(); }']

  - id: php.hint.fetch-by-id
    weakness: idor
    role: hint
    risk: 34
    regex: '(?:::|->)(?:find|findOrFail|findOne|getById|findById|destroy)\(\$(?:\w*[iI]d\b|request|_)'
    only_in_scope: '(?i)request|\$_(?:GET|POST)|response|view\('
    examples:
      match: ['<?php function show(Request $request, $id) { return Note::find($id); }']
      no_match: ['<?php function load($id) { return Note::find($id); }']

  - id: php.hint.binding
    weakness: mass-assignment
    role: hint
    risk: 50
    regex: '(?:create|update|fill|forceFill|setAttributes|setValues)\(\s*(?:\$request->(?:all|input|post|except)\(|\$_(?:POST|REQUEST)\b)|\$guarded = \[\]|\bextract\(\$|\bparse_str\(|\$\$\w|\bnew \$\w+'
    examples:
      match: ['<?php $user->update($request->all());']
      no_match: ['<?php $user->update($request->only("name"));']

  - id: php.hint.loose-comparison
    weakness: authentication
    role: hint
    risk: 54
    title: Secret compared with `==`
    cwe: CWE-697
    why: Loose comparison takes `"0e1"` for `"0e2"`, and `true` for any text.
    fix: Use `hash_equals`.
    regex: '(?i)(?:passw|token|hash|secret|signature|hmac|nonce)\w*["\x27\])]* [!=]= \$|[^=!][!=]= (?:\$[\w>\["\x27-]*(?:passw|token|hash|secret|signature)|md5\(|sha1\(|hash\w*\()|\bstrcmp\(.*(?:passw|token)'
    examples:
      match: ['<?php if ($token == $expected) { allow(); }']
      no_match: ['<?php if (hash_equals($expected, $token)) { allow(); }']

  - id: php.hint.upload
    weakness: file-upload
    role: hint
    risk: 52
    regex: '\bPATHINFO_EXTENSION\b|->(?:getClient(?:Original\w+|Filename|MimeType|MediaType)|storeAs|extractTo|getNameIndex)\(|\$_FILES\[[^\]]+\]\[["\x27](?:name|type)|["\x27|.](?:phtml|phar|php[3-7])\b'
    examples:
      match: ['<?php $name = $upload->getClientOriginalName();']
      no_match: ['<?php $size = $upload->getSize();']

  - id: php.hint.path-probe
    weakness: path-traversal
    role: hint
    risk: 30
    title: Path built or tested here
    why: A `..` in the value leaves the folder, and before PHP 8 a `phar://` path makes any file function build objects.
    regex: '\b(?:file_exists|is_file|is_dir|is_readable|getimagesize|filesize|realpath|mkdir|glob)\(\s*\$|(?:DIRECTORY_SEPARATOR|/["\x27]) ?\. ?\$'
    examples:
      match: ['<?php if (file_exists($name)) { show(); }']
      no_match: ['<?php if (file_exists("lock")) { wait(); }']

  - id: php.hint.command-arguments
    weakness: argument-injection
    role: hint
    risk: 48
    regex: '\$(?:cmd|command)\w* ?\.?= ?[^;\n]*\$|\bescapeshellarg\(|\bnew Process\(\s*\[|(?:^|[^\w>:$])mail\(|\b(?:exec|execute|run)(?:Command|Cmd|Shell)\w*\('
    examples:
      match: ['<?php $command = "git clone " . $url;']
      no_match: ['<?php $command = "git status";']

  - id: php.hint.sort-column
    weakness: sql-injection
    role: hint
    risk: 46
    title: Column, order or condition chosen at run time
    regex: '->(?:(?:add)?[oO]rder(?:By|_by)?|groupBy|setOrder(?:Key)?)\([^()\n]*\$|\$(?:sql|query|where|cond\w*|order\w*|filter)\w*(?:\[\])? ?\.?= ?[^;\n]*(?:["\x27] ?\. ?\$|"[^"\n]*[ \x27(=]\{?\$\w)'
    examples:
      match: ['<?php $query->orderBy($column, $direction);']
      no_match: ['<?php $query->orderBy("name");']

  - id: php.hint.xml-parser
    weakness: xxe
    role: hint
    risk: 48
    regex: '\b(?:simplexml_load_\w+|SimpleXMLElement|libxml_disable_entity_loader|xml_parse)\(|->loadXML\(|\bLIBXML_(?:NOENT|DTDLOAD)\b'
    examples:
      match: ['<?php $doc->loadXML($text);']
      no_match: ['<?php $doc->saveXML();']

  - id: php.hint.magic-method
    weakness: deserialization
    role: hint
    risk: 34
    title: Method that runs when an object is unserialized
    regex: '\bfunction (?:__wakeup|__destruct|__unserialize)\('
    only_in_scope: 'unlink|call_user_func|file_put|exec|\$this->\w+\)?\(|\$this->\w+->'
    examples:
      match: ['<?php class A { function __destruct() { unlink($this->path); } }']
      no_match: ['<?php class A { function __destruct() {} }']

  - id: php.hint.token
    weakness: token-verification
    role: hint
    risk: 42
    title: Token, key or signature handled here
    regex: '\b(?:JWT::decode|openssl_(?:verify|encrypt|decrypt)|hash_hmac|hash_equals|password_verify|mt_srand|mt_rand|uniqid|ldap_bind)\(|\bFILTER_VALIDATE_(?:URL|IP)\b|\bparse_url\(|\bCURLOPT_FOLLOWLOCATION\b'
    examples:
      match: ['<?php if (openssl_verify($data, $signature, $key)) { allow(); }']
      no_match: ['<?php $size = strlen($signature);']
