languages: [ruby]
selectors:
  - id: rb.command
    weakness: command-injection
    role: sink
    risk: 60
    fix: Pass the program and each argument as separate strings, so that no shell runs.
    call: '(?:^|[^\w.:@$]|\bKernel\.|\bProcess\.|\bPTY\.)(?P<at>system|exec|spawn)|\bIO\.popen|\bOpen3\.\w+|\bPOSIX::Spawn\.\w+'
    examples:
      match: ['system("convert #{name} out.png")', 'Open3.capture2 command']
      no_match: ['system("convert", name, "out.png")', 'connection.exec(query)', '# system(command)']

  - id: rb.backticks
    weakness: command-injection
    role: sink
    risk: 64
    fix: Use `Open3.capture2` with the program and each argument as separate strings.
    trigger: '`[^`\n]*#\{|%x[^\w\s]'
    query: '(subshell) @match @value'
    examples:
      match: ['log = `git log #{ref}`', 'log = %x(git log #{ref})']
      no_match: ['log = %x(git log)', 'text = "run `#{command}`"']

  - id: rb.pipe-open
    weakness: command-injection
    role: sink
    risk: 56
    title: Open that also runs commands
    why: A name that starts with `|` is run as a command, and with open-uri a URL is fetched.
    fix: Use `File.open` or `File.read` for files, and `URI.parse(url).open` for URLs.
    call: '(?:^|[^\w.:@$]|\bKernel\.)(?P<at>open)|\bIO\.(?:read|readlines|binread|foreach|write)'
    unless_file: '\bdef (?:self\.)?open\b'
    examples:
      match: ['data = open(location).read']
      no_match: ['data = File.open(location).read']

  - id: rb.eval
    weakness: code-injection
    role: sink
    risk: 56
    call: '(?:^|[^\w.:@$]|\b(?:Kernel|binding)\.)(?P<at>eval)|\b(?:instance|class|module)_eval'
    unless: '\A\w+_eval[( ](?:&|<<)'
    examples:
      match: ['eval(formula)', 'record.instance_eval "self.#{field}"']
      no_match: ['record.instance_eval(&block)', 'eval("1 + 1")']

  - id: rb.template
    weakness: template-injection
    role: sink
    risk: 52
    call: '\b(?:ERB|Erubi::Engine|Erubis::Eruby|Haml::Engine)\.new'
    unless: 'File\.read'
    examples:
      match: ['ERB.new(source).result']
      no_match: ['ERB.new("<%= 1 %>").result']

  - id: rb.sql
    weakness: sql-injection
    role: sink
    risk: 46
    call: '\b(?:find_by_sql|count_by_sql|Arel\.sql|Sequel\.lit|exec_query|select_(?:all|rows|values?|one))|(?i:connection|conn|db|client)\.(?:execute|exec|query)'
    unless: '\A[\w.]+[( ]\s*(?:\[|sanitize_sql)'
    unless_paths: &migrations '(?:^|/)db/\w*migrate/'
    examples:
      match: ['User.find_by_sql("SELECT * FROM users WHERE id = #{id}")']
      no_match: ['User.find_by_sql(["SELECT * FROM users WHERE id = ?", id])']

  - id: rb.sql-clause
    weakness: sql-injection
    role: sink
    risk: 60
    fix: Pass a hash, or `?` placeholders with their values.
    call: '\b(?:where|not|order|reorder|group|having|joins|select|from|pluck|find_by|exists\?|update_all|delete_all|delete_by|destroy_by|lock|calculate)'
    only_built: true
    unless: '\A[\w?]+[( ]\s*(?:\w+:|:\w+ =>|\{|\["[^"#]*")'
    unless_paths: *migrations
    examples:
      match: ['User.where("name = #{name}")', 'scope.order "#{column} DESC"']
      no_match: ['User.where("name LIKE ?", "%#{name}%")', 'User.where(name: "#{first} #{last}")']

  - id: rb.deserialization
    weakness: deserialization
    role: sink
    risk: 64
    fix: Use `JSON.parse` or `YAML.safe_load`.
    call: '\b(?:Marshal\.(?:load|restore)|(?:YAML|Psych)\.(?:unsafe_load|load|load_stream)|Oj\.(?:object_)?load|JSON\.(?:unsafe_load|load))'
    unless: 'Marshal\.dump'
    examples:
      match: ['Marshal.load(Base64.decode64(cookie))']
      no_match: ['YAML.safe_load(text)', 'Marshal.load(Marshal.dump(tree))']

  - id: rb.constant
    weakness: unsafe-reflection
    role: sink
    risk: 42
    trigger: 'constantize|const_get'
    query: |
      ((call receiver: (_) @value method: (identifier) @name) @match
       (#any-of? @name "constantize" "safe_constantize"))
      ((call method: (identifier) @name arguments: (argument_list . (_) @value)) @match
       (#eq? @name "const_get"))
    examples:
      match: ['params[:type].constantize.new', 'Object.const_get(name)']
      no_match: ['"User".constantize']

  - id: rb.path
    weakness: path-traversal
    role: sink
    risk: 36
    fix: Expand the path with `File.expand_path`, then check that it starts with the base folder and a slash.
    call:
      0: '\b(?:File\.(?:open|new|read|binread|readlines|write|binwrite|delete|unlink)|FileUtils\.(?:rm\w*|remove\w*|mkdir_p)|send_file)'
      any: '\b(?:FileUtils\.(?:cp|cp_r|mv|copy|move|ln_s)|File\.(?:rename|symlink))'
    unless: '__(?:FILE|dir)__'
    examples:
      match: ['send_file File.join(root, name)']
      no_match: ['File.read("VERSION")']

  - id: rb.request
    weakness: ssrf
    role: sink
    risk: 46
    call: '\b(?:Net::HTTP\.(?:get\w*|post\w*|start|new)|URI\.open|OpenURI\.open_uri|(?:HTTParty|Faraday|RestClient|Excon|Typhoeus|HTTPX?)\.(?:get|post|put|head|new)|Down\.(?:download|open)|TCPSocket\.(?:new|open))'
    unless: '["\x27]https?://[^"/#]+/'
    examples:
      match: ['HTTParty.get(url)']
      no_match: ['HTTParty.get("https://example.com/items/#{id}")']

  - id: rb.redirect
    weakness: open-redirect
    role: sink
    risk: 46
    call: '\bredirect(?:_to)?'
    only_if: '\A\w+[( ]\s*(?:params|session|cookies|request\.|@?(?:url|uri|path|location|target|dest\w*|return_\w+|redirect_\w+|next_?\w*|back_?\w*|refer\w+)\b)|allow_other_host: true'
    unless: 'allow_other_host: false'
    examples:
      match: ['redirect_to params[:return_to]']
      no_match: ['redirect_to user_path(user)']

  - id: rb.trusted-html
    weakness: xss
    role: sink
    risk: 50
    fix: Build markup with `tag` and `safe_join`, which escape their parts.
    trigger: '\bhtml_safe\b|\braw[( ]|\bsafe_concat\b'
    query: |
      ((call receiver: (_) @value method: (identifier) @name) @match (#eq? @name "html_safe"))
      ((call !receiver method: (identifier) @name arguments: (argument_list . (_) @value)) @match
       (#any-of? @name "raw" "safe_concat"))
    examples:
      match: ['"<b>#{name}</b>".html_safe', 'raw(comment.body)']
      no_match: ['"<br>".html_safe']

  - id: rb.render
    weakness: template-injection
    role: sink
    risk: 58
    title: Template or file to render chosen at run time
    trigger: '\b(?:inline|file)(?::| =>)'
    query: |
      ((call method: (identifier) @name arguments: (argument_list (pair key: (_) @key value: (_) @value))) @match
       (#any-of? @name "render" "render_to_string") (#any-of? @key "inline" "file" ":inline" ":file"))
    unless: 'Rails\.(?:root|public_path)'
    examples:
      match: ['render inline: "Hello #{name}"']
      no_match: ['render file: "public/404.html"']
