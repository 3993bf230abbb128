# `(?:^|[^\w>:$])` tells a function from a method or a variable of the same name.
languages: [php]
selectors:
  - id: php.command
    weakness: command-injection
    role: sink
    risk: 64
    fix: Pass `proc_open` an array of arguments, or wrap each value in `escapeshellarg`.
    call: '(?:^|[^\w>:$])(?P<at>(?i:system|exec|shell_exec|passthru|popen|proc_open|pcntl_exec))|\bProcess::fromShellCommandline|\bnew Process|\$ssh\w*->exec'
    unless: '\Anew Process\(\s*\['
    examples:
      match: ['<?php system("ping " . $host);', '<?php $out = shell_exec("ls $dir");']
      no_match: ['<?php system("uptime");', '<?php $pdo->exec($sql);', '<?php // system($command);']

  - id: php.backticks
    weakness: command-injection
    role: sink
    risk: 64
    trigger: '(?:[=(.]|echo|return|print|^)\s*`[^`\n]*\$'
    query: '(shell_command_expression) @match @value'
    examples:
      match: ['<?php $out = `ls $dir`;']
      no_match: ['<?php $sql = "SET a = `$column`";']

  - id: php.eval
    weakness: code-injection
    role: sink
    risk: 68
    call:
      0: '(?:^|[^\w>:$])(?P<at>eval)'
      1: '\bcreate_function'
    examples:
      match: ['<?php eval("return $formula;");']
      no_match: ['<?php eval("return 1;");', '<?php $redis->eval($script);']

  - id: php.callable
    weakness: unsafe-reflection
    role: sink
    risk: 34
    call: '\bcall_user_func(?:_array)?'
    only_if: '\A\w+\(\s*(?:\$_|\$\w+\[|["\x27]\w*["\x27] ?\.)'
    examples:
      match: ['<?php call_user_func($_GET["action"]);']
      no_match: ['<?php call_user_func([$this, "run"]);']

  - id: php.include
    weakness: code-injection
    role: sink
    risk: 42
    title: File inclusion
    cwe: CWE-98
    why: The value chooses which file runs as PHP, and a log or an upload can be made to hold code.
    fix: Look the file up in a fixed table.
    trigger: '\b(?:include|require)(?:_once)?\b[^;\n]*\$'
    query: |
      [(include_expression (_) @value) (include_once_expression (_) @value)
       (require_expression (_) @value) (require_once_expression (_) @value)] @match
    # A folder from a setting, then a fixed file.
    unless: '\A\w+[ (]*\$[\w>\[\]"\x27-]+ ?\. ?["\x27][\w/.-]+["\x27]\)?\z'
    examples:
      match: ['<?php include "pages/" . $page . ".php";']
      no_match: ['<?php require __DIR__ . "/boot.php";', '<?php require $root . "/boot.php";']

  - id: php.sql
    weakness: sql-injection
    role: sink
    risk: 44
    call:
      0:
        - '\b(?:mysql_query|mysql_unbuffered_query|mssql_query|db_query)|\bDB::(?:raw|select|statement|unprepared|insert|update|delete)'
        - '->(?:(?:where|orWhere|having|orderBy|groupBy|select|from)Raw|get_(?:results|row|var|col)|createNativeQuery|multi_query|sql_query)'
        - '(?i:db\w*|pdo|conn\w*|mysqli|database|link|sql)(?:\(\))?->(?:query|exec|prepare|executeQuery|executeUpdate|executeStatement|[eE]xecuteS?)'
      1: '\b(?:mysqli_(?:multi_|real_)?query|mysqli_prepare|sqlsrv_query|oci_parse|odbc_exec)'
      -1: '\b(?:pg_query|sqlite_query)'
    unless: '\A[\w>()-]+\(\s*\$\w+->prepare\('
    examples:
      match: ['<?php mysqli_query($link, "SELECT a FROM t WHERE id = $id");', '<?php $db->query($sql);']
      no_match: ['<?php $pdo->prepare("SELECT a FROM t WHERE id = ?");']

  - id: php.sql-clause
    weakness: sql-injection
    role: sink
    risk: 56
    call: '(?:->|::)(?:(?:and|or)?[wW]here|having|(?:add)?[oO]rder(?:By|_by)?|groupBy|createQuery|query|fetch(?:All|One|Row|Col|Assoc)\w*|get(?:Row|One|All|Value)|setCondition|createCommand)'
    only_built: true
    examples:
      match: ['<?php $builder->andWhere("u.name = " . $name);']
      no_match: ['<?php $builder->where("name", "like", "%" . $name);']

  - id: php.unserialize
    weakness: deserialization
    role: sink
    risk: 66
    fix: Use `json_decode`, or pass `['allowed_classes' => false]`.
    call: '(?:^|[^\w>:$])(?P<at>(?:maybe_|igbinary_)?unserialize|yaml_parse)'
    unless: 'allowed_classes["\x27] => (?:false|\[)'
    examples:
      match: ['<?php $cart = unserialize($cookie);']
      no_match: ['<?php $cart = unserialize($cookie, ["allowed_classes" => false]);']

  - id: php.path
    weakness: path-traversal
    role: sink
    risk: 38
    why: A `..`, an absolute path or a wrapper such as `phar://` or `http://` reaches files and hosts that were never meant.
    fix: Take the `basename`, or check that the `realpath` is inside the base folder.
    call:
      0: '(?:^|[^\w>:$])(?P<at>file_get_contents|file_put_contents|fopen|readfile|file|unlink|rmdir|scandir|opendir|highlight_file|show_source|simplexml_load_file)|\bnew BinaryFileResponse|(?:Storage::|response\(\)->)(?:download|get|delete|file)'
      1: '\bmove_uploaded_file'
      any: '(?:^|[^\w>:$])(?P<at>copy|rename|symlink)'
    unless: '\A\w+\(\s*["\x27]https?://[^"\x27/$]+/'
    examples:
      match: ['<?php readfile($dir . $name);']
      no_match: ['<?php file_get_contents("php://input");']

  - id: php.request
    weakness: ssrf
    role: sink
    risk: 46
    call:
      0: '\b(?:curl_init|p?fsockopen|get_headers|stream_socket_client|wp_remote_(?:get|post|head|request)|Http::(?:get|post))|(?i:client|guzzle|http)->(?:get|post|head)'
      1: '(?i:client|guzzle)->request'
      2: '\bcurl_setopt'
    unless: '\Acurl_setopt\([^,]+,\s*CURLOPT_(?:[^U]|U[^R])|["\x27]https?://[^"\x27/$]+/'
    examples:
      match: ['<?php curl_setopt($handle, CURLOPT_URL, $url);']
      no_match: ['<?php curl_setopt($handle, CURLOPT_TIMEOUT, $seconds);']

  - id: php.redirect
    weakness: open-redirect
    role: sink
    risk: 46
    call: '\b(?:header|wp_redirect|redirect|RedirectResponse|Redirect::(?:to|away))'
    only_if: '\A(?:header\(\s*["\x27](?i:location): ?(?:["\x27]\s*\.|\{?\$)|[^h][\w:]+\(\s*\$)'
    unless: '\(\s*\$this->(?:generateUrl|url|router)'
    examples:
      match: ['<?php header("Location: " . $next);']
      no_match: ['<?php header("Location: /items/" . $id);', '<?php header("ETag: " . $tag);']

  - id: php.echo-request
    weakness: xss
    role: sink
    risk: 62
    fix: Wrap the value in `htmlspecialchars`.
    trigger: '\$_(?:GET|POST|REQUEST|COOKIE|SERVER)\b'
    query: |
      [(echo_statement (_) @value) (print_intrinsic (_) @value) (exit_statement (_) @value)] @match
      ((php_tag) @tag . (expression_statement (_) @value) @match (#eq? @tag "<?="))
    unless: '(?i)htmlspecialchars|htmlentities|\besc_\w+\(|intval|\(int\)|urlencode|json_encode'
    # With no indentation, the header is sent whatever branch runs.
    unless_file: '(?i)^header\(["'']Content-Type: ?(?:text/plain|application/json)'
    examples:
      match: ['<?php echo "Hello " . $_GET["name"];', '<p><?= $_GET["name"] ?></p>']
      no_match:
        - '<?php echo htmlspecialchars($_GET["name"]);'
        - '<?php $name = $_GET["name"];'
        - "<?php\nheader('Content-Type: text/plain');\necho $_GET['challenge'];"

  - id: php.template
    weakness: template-injection
    role: sink
    risk: 60
    call: '->(?:createTemplate|renderString|fetchFromString)|\bBlade::(?:render|compileString)'
    examples:
      match: ['<?php $twig->createTemplate($source)->render();']
      no_match: ['<?php $twig->createTemplate("Hello {{ name }}");']

  - id: php.ldap
    weakness: ldap-injection
    role: sink
    risk: 54
    fix: Escape the value with `ldap_escape`.
    call: {2: '\bldap_(?:search|list|read)'}
    unless_in_scope: 'ldap_escape'
    examples:
      match: ['<?php ldap_search($link, $base, "(uid=$name)");']
      no_match: ['<?php ldap_search($link, $base, "(uid=*)");']

  - id: php.xpath
    weakness: xpath-injection
    role: sink
    risk: 50
    call: '->xpath|(?i:xpath)->(?:query|evaluate)'
    only_built: true
    examples:
      match: ['<?php $xml->xpath("//user[@id=$id]");']
      no_match: ['<?php $xml->xpath("//user");']
