languages: [rust]
selectors:
  - id: rs.command
    weakness: command-injection
    role: sink
    risk: 52
    why: Whoever controls the value chooses the program that runs.
    fix: Choose the program from a fixed list.
    call: '\bCommand::new|\bExec::shell'
    requires: '\bprocess\b'
    examples:
      match: ['fn f(p: &str) { std::process::Command::new(p).spawn(); }']
      no_match: ['fn f(p: &str) { std::process::Command::new("ls").arg(p).spawn(); }']

  - id: rs.shell
    weakness: command-injection
    role: sink
    risk: 70
    call: '\.arg\("(?:-l?c|/[cC])"\)\s*\.arg|"(?:sh|bash|cmd)"\)\s*\.args'
    examples:
      match: ['fn f(c: &str) { Command::new("sh").arg("-c").arg(c).output(); }']
      no_match: ['fn f() { Command::new("sh").arg("-c").arg("ls").output(); }']

  - id: rs.sql
    weakness: sql-injection
    role: sink
    risk: 60
    call:
      0: '\b(?:sqlx::(?:query(?:_as|_scalar)?|raw_sql)|sql_query|Expr::cust|dsl::sql)|\.(?:execute(?:_batch|_unprepared)?|batch_execute|query(?:_row|_one|_opt|_drop)?|simple_query|prepare(?:_cached)?)'
      1: '\bStatement::from_(?:string|sql_and_values)'
    requires: '(?i)sql|postgres|diesel|\bselect\b.*\bfrom\b'
    only_built: true
    examples:
      match: ['fn f(id: &str) { sqlx::query(&format!("SELECT a FROM t WHERE id = {id}")); }']
      no_match: ['fn f(id: &str) { sqlx::query("SELECT a FROM t WHERE id = $1").bind(id); }']

  - id: rs.path
    weakness: path-traversal
    role: sink
    risk: 36
    fix: Accept only `Component::Normal` parts, or check the canonical path against the base folder.
    call:
      0: '\b(?:File::(?:open|create)|NamedFile::open(?:_async)?|ServeFile::new|fs::(?:read(?:_to_string|_dir)?|write|remove_\w+|create_dir_all|set_permissions))'
      any: '\bfs::(?:copy|rename|hard_link|symlink)'
    unless_paths: '(?:^|/)build\.rs$'
    examples:
      match: ['fn f(n: &str) { fs::read(root.join(n)); }']
      no_match: ['fn f() { fs::read("Cargo.toml"); }']

  - id: rs.request
    weakness: ssrf
    role: sink
    risk: 42
    call: '\b(?:(?:reqwest(?:::blocking)?|ureq|surf|isahc)::(?:get|post)|TcpStream::connect)|(?i:client)(?:\(\)|::new\(\))?\s*\.(?:get|post|head)'
    requires: 'reqwest|ureq|surf|isahc|awc|hyper|TcpStream'
    unless: '"https?://[^"/{]+/'
    examples:
      match: ['async fn f(u: &str) { reqwest::get(u).await; }']
      no_match: ['async fn f() { reqwest::get("https://example.com").await; }']

  - id: rs.redirect
    weakness: open-redirect
    role: sink
    risk: 52
    call: '\bRedirect::(?:to|temporary|permanent|found|see_other)'
    unless: '"(?:/\w|https?://[^"/{]+/)|\buri!'
    examples:
      match: ['fn f(next: &str) -> Redirect { Redirect::to(next) }']
      no_match: ['fn f() -> Redirect { Redirect::to("/") }']

  - id: rs.trusted-html
    weakness: xss
    role: sink
    risk: 46
    call: '\b(?:PreEscaped|RawHtml|Html|Html::from_html_unchecked|Value::from_safe_string|reply::html)|\.set_inner_html'
    unless: '\.render\w*\('
    examples:
      match: ['fn f(n: &str) -> Html<String> { Html(format!("<b>{n}</b>")) }']
      no_match: ['fn f() -> Html<String> { Html("<b>ok</b>") }']

  - id: rs.template
    weakness: template-injection
    role: sink
    risk: 50
    call: '\bTera::one_off|\.render_(?:str|template)'
    examples:
      match: ['fn f(s: &str) { Tera::one_off(s, &context, true); }']
      no_match: ['fn f() { Tera::one_off("{{ a }}", &context, true); }']
