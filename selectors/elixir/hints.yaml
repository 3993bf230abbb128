# Places with no dangerous call, or with one that only a reader can judge.
languages: [elixir, erlang]
selectors:
  - id: ex.hint.atom
    weakness: resource-exhaustion
    role: hint
    risk: 54
    title: Atom made at run time
    why: Atoms are never freed, and the virtual machine stops when its table is full.
    fix: Use `String.to_existing_atom`, or a fixed map.
    regex: '\b(?:String|List)\.to_atom\b|\b(?:binary|list)_to_atom\b|\bkeys: :atoms\b[^!]|:"[^"\n]*#\{|\bModule\.concat\('
    examples:
      match: ['key = String.to_atom(name)']
      no_match: ['key = String.to_existing_atom(name)']

  - id: ex.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 32
    title: Request handler that may lack an access check
    regex: '\bdef \w+\((?:%[^\n]*= )?conn\b|\bdef (?:handle_event|handle_in|handle_params|join|mount|connect)\(|^\s*(?:pipe_through|plug|forward)\b|\b(?:Repo\.get(?:_by)?!?|get_\w+!)\('
    examples:
      match: ['def delete(conn, %{"id" => id}) do']
      no_match: ['def total(items) do']

  - id: ex.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 38
    title: Request read or response header set here
    regex: '\bconn\.(?:\w*params|path_info|request_path|query_string|host|req_headers|remote_ip)\b|\bparams\["|\b(?:get_req_header|put_resp_(?:header|cookie|content_type)|redirect|URI\.(?:parse|decode\w*|merge))\(|\bcowboy_req:\w+\('
    examples:
      match: ['ip = get_req_header(conn, "x-forwarded-for")']
      no_match: ['method = conn.method']

  - id: ex.hint.access-decision
    weakness: authentication
    role: hint
    risk: 42
    title: Session, token or access decision
    regex:
      - '\b(?:put_session|configure_session|secure_compare|verify_pass|check_pass|authorize[?!]?|authorized\?|can\?|admin\?|peek_\w+|verify\w*[!?]?)\(|\b(?:Phoenix\.Token|Joken|JOSE\.\w+|Guardian)\.\w+|:(?:unauthorized|forbidden)\b'
      - '\b(?:check_origin|authorize\?): false|\bmax_age: :infinity|\bcast\(.*:(?:\w*admin|role|user_id)\b|:rand\.uniform|\bEnum\.random\(|:?crypto[.:](?:hash|mac|crypto_one_time)'
    examples:
      match: ['conn = put_session(conn, :user_id, user.id)']
      no_match: ['conn = assign(conn, :title, title)']

  - id: ex.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 42
    title: Path built or archive unpacked here
    regex: '\bPath\.(?:join|expand)\((?:.*, *[a-z][\w.]*\]?\)|[a-z]\w*\))|\.filename\b|:?(?:zip|erl_tar)[.:](?:unzip|extract)\(|\bfilename:join\(|\bfile:(?:read_file|write_file|open)\([A-Z]'
    examples:
      match: ['target = Path.join(folder, upload.filename)']
      no_match: ['target = Path.join(folder, "logs")']

  - id: ex.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 44
    cwe: CWE-770
    regex: ':?zlib[.:](?:gunzip|uncompress|unzip|inflate)\(|\bread_(?:part_)?body\(|\b(?:acc|buffer|body) <> \w|\bbinary-size\(\w+\)|:?xmerl_scan[.:]\w+\(|\bSweetXml\.parse\(|\bRegex\.compile!?\(|\b(?:String\.to_integer|Decimal\.new)\([a-z]'
    examples:
      match: ['text = :zlib.gunzip(body)']
      no_match: ['packed = :zlib.gzip(body)']

  - id: ex.hint.markup
    weakness: xss
    role: hint
    risk: 46
    title: Markup built or trusted here
    regex: '<[a-z]+[ >][^\n]*#\{|\{:safe, |\|> raw\b|"text/html|\bEarmark\.as_html|\bHtmlSanitizeEx\.'
    examples:
      match: ['row = "<td>#{name}</td>"']
      no_match: ['row = "<td></td>"']

  - id: ex.hint.dynamic-call
    weakness: unsafe-reflection
    role: hint
    risk: 38
    regex: '\bapply\(\w+, [a-z]|\bfragment\("[^"\n]*#\{|\|> Code\.eval_\w+'
    examples:
      match: ['apply(module, action, [])']
      no_match: ['apply(module, :run, [])']
