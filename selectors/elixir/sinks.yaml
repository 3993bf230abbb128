languages: [elixir]
selectors:
  - id: ex.command
    weakness: command-injection
    role: sink
    risk: 64
    fix: Use `System.cmd` with a fixed program and a list of arguments.
    call: '\bSystem\.(?:shell|cmd)|:os\.cmd|\bPorcelain\.shell'
    examples:
      match: ['System.shell("ls #{folder}")']
      no_match: ['System.cmd("ls", [folder])']

  - id: ex.shell
    weakness: command-injection
    role: sink
    risk: 68
    regex: '(?:"(?:ba)?sh", \["-c",|\{:spawn,)\s*(?P<value>"(?:[^"\\\n]|\\.)*"|[^\]}\n]+)'
    examples:
      match: ['System.cmd("sh", ["-c", command])']
      no_match: ['System.cmd("sh", ["-c", "ls"])']

  - id: ex.eval
    weakness: code-injection
    role: sink
    risk: 62
    call: '\b(?:Code\.(?:eval_(?:string|file|quoted)|compile_string)|EEx\.(?:eval|compile)_string)'
    examples:
      match: ['Code.eval_string(formula)']
      no_match: ['Code.eval_string("1 + 1")']

  - id: ex.deserialization
    weakness: deserialization
    role: sink
    risk: 70
    why: A term can hold functions, which run when it is enumerated, and atoms, which are never freed.
    fix: Use `Plug.Crypto.non_executable_binary_to_term(data, [:safe])`.
    regex: ':erlang\.binary_to_term\b'
    examples:
      match: ['cookie |> Base.decode64!() |> :erlang.binary_to_term()']
      no_match: ['Plug.Crypto.non_executable_binary_to_term(data, [:safe])']

  - id: ex.sql
    weakness: sql-injection
    role: sink
    risk: 60
    call:
      0: '\b(?:Repo|repo(?:\(\))?)\.query!?'
      1: '\b(?:SQL|Postgrex|MyXQL)\.(?:query|stream)!?'
    only_built: true
    examples:
      match: ['Repo.query!("SELECT a FROM t WHERE id = #{id}")']
      no_match: ['Repo.query!("SELECT a FROM t WHERE id = $1", [id])']

  - id: ex.path
    weakness: path-traversal
    role: sink
    risk: 38
    fix: Pass the name through `Path.safe_relative`.
    call:
      0: '\bFile\.(?:read|write|open|stream|rm|rm_rf|mkdir_p)!?'
      1: '\bsend_download|\bFile\.(?:cp|cp_r|rename)!?'
      2: '\bsend_file'
    examples:
      match: ['send_file(conn, 200, Path.join(root, name))']
      no_match: ['File.read!("VERSION")']

  - id: ex.request
    weakness: ssrf
    role: sink
    risk: 44
    call:
      0: '\b(?:HTTPoison|HTTPotion|Req|Tesla|HTTP)\.(?:get|post|head)!?'
      1: '\bFinch\.build|:(?:hackney|httpc)\.request'
    unless: '"https?://[^"/#]+/'
    examples:
      match: ['HTTPoison.get(url)']
      no_match: ['HTTPoison.get("https://example.com/#{id}")']

  - id: ex.redirect
    weakness: open-redirect
    role: sink
    risk: 56
    regex: '\bredirect\((?:\w+, )?external: (?P<value>"[^"\n]*"|[^)\n]+)'
    unless: '"https?://[^"/#]+/'
    examples:
      match: ['redirect(conn, external: next)']
      no_match: ['redirect(conn, to: next)']

  - id: ex.trusted-html
    weakness: xss
    role: sink
    risk: 50
    call:
      0: '(?:^|[^\w.:]|\bHTML\.)(?P<at>raw)'
      -1: '(?:^|[^\w.:])(?P<at>html)'
    only_if: '\A\w+\('
    unless_file: '\bdefp? (?:raw|html)\('
    examples:
      match: ['html(conn, "<b>#{name}</b>")', 'raw(comment.body)']
      no_match: ['raw("<br>")']
