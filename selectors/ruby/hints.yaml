# Places with no dangerous call, or with one that only a reader can judge.
languages: [ruby]
selectors:
  - id: rb.hint.action
    weakness: missing-authorization
    role: hint
    risk: 26
    title: Action that may lack an access check
    regex: '^[ \t]*(?:def (?:show|create|update|destroy|edit|download|upload|export|import|preview)\b|(?:get|post|put|patch|delete) ["\x27].* do\b)'
    paths: 'controller|api|app\.rb|server|routes|web'
    examples:
      file: notes_controller.rb
      match: ["def destroy\nend"]
      no_match: ["def title\nend"]

  - id: rb.hint.filter
    weakness: missing-authorization
    role: hint
    risk: 44
    title: Check that some actions skip
    regex: '\bskip_(?:before_(?:action|filter)|authoriz\w+|forgery_protection|policy_scope|load_and\w+)\b|\bbefore_(?:action|filter) .*\b(?:only|except|if|unless)\b|\bprotect_from_forgery\b|^\s*class \w+ < ActionController::'
    examples:
      match: ['skip_before_action :verify_authenticity_token']
      no_match: ['before_action :authenticate_user!']

  - id: rb.hint.access-decision
    weakness: missing-authorization
    role: hint
    risk: 36
    title: Access decision
    regex: '\b(?:admin|staff|owner|moderator|authorized|allowed(?:_to)?|permitted|can(?:not)?(?:_\w+)?|signed_in|logged_in)\?|\bauthorize!?[( ]|^\s*can(?:not)? [:\[]|[!=]= current_user\b|\bsession\[:\w*(?:user|token)\w*\] =|\b(?:sign_in|reset_session)\b'
    examples:
      match: ['deny unless user.admin?']
      no_match: ['greet unless user.new?']

  - id: rb.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 28
    title: Request data read here
    regex: '\b(?:params|cookies)(?:\[|\.(?:fetch|dig)\b)|\b(?:request|req)\.(?:headers|env|body|raw_post|params|path\w*|fullpath|url|host|refer+er|remote_ip|get_header)\b|\benv\[["\x27]?(?:HTTP_|PATH_INFO|QUERY_STRING|REQUEST_)'
    examples:
      match: ['name = params[:name]']
      no_match: ['name = options[:name]']

  - id: rb.hint.fetch-by-id
    weakness: idor
    role: hint
    risk: 40
    regex: '\b[A-Z]\w+\.(?:unscoped\.)?(?:find\w*!?|where)[( ](?:\w+: |:\w+ => )?params\['
    examples:
      match: ['note = Note.find(params[:id])']
      no_match: ['note = current_user.notes.find(params[:id])']

  - id: rb.hint.permitted-fields
    weakness: mass-assignment
    role: hint
    risk: 52
    regex:
      - '\.(?:permit!|to_unsafe_h)|\b(?:permit|attr_accessible|expect)\b[^\n]*:(?:\w*admin|role\w*|owner\w*|user_id|account_id|permissions?|status|password)\b'
      - '\.(?:new|create!?|build|update!?|update_attributes!?|assign_attributes)[( ]params\b|\.attributes = |\bwithout_protection\b'
    examples:
      match: ['params.require(:user).permit(:name, :admin)']
      no_match: ['params.require(:user).permit(:name)']

  - id: rb.hint.dynamic-call
    weakness: unsafe-reflection
    role: hint
    risk: 36
    regex: '\b(?:send|public_send|__send__|instance_variable_[gs]et)[( ](?:[a-z@]|"#\{)|\.to_sym\b'
    examples:
      match: ['record.public_send(field)']
      no_match: ['record.public_send(:name)']

  - id: rb.hint.sort-column
    weakness: sql-injection
    role: hint
    risk: 48
    title: Column or order chosen at run time
    regex: '\.(?:order|reorder|group|pluck|having|from|joins)\((?:params\b|@?[a-z_]+\)|[a-z_]+\[)'
    examples:
      match: ['User.order(sort_column)']
      no_match: ['User.order(name: :asc)']

  - id: rb.hint.line-anchors
    weakness: incomplete-validation
    role: hint
    risk: 44
    title: Pattern anchored to a line, not to the string
    cwe: CWE-777
    why: In Ruby `^` and `$` match at every line, so text after a line break escapes the check.
    fix: Use `\A` and `\z`.
    regex: '(?:/|%r.)\^[^\n]*\$[/}]'
    examples:
      match: ['ok = name =~ /^[a-z]+$/']
      no_match: ['ok = name =~ /\A[a-z]+\z/']

  - id: rb.hint.pattern
    weakness: redos
    role: hint
    risk: 34
    title: Pattern that may backtrack
    regex: '(?:[(=~,] ?/|%r.)[^\n]*(?:[*+]\)[*+]|[*+][^/\n]*[\].sSwd)][*+][^/\n]*[*+]|\\s[*+][^/\n]*[*+$z])[^\n]*[/}]|\bRegexp\.(?:new|compile)\([a-z@"]'
    examples:
      match: ['ok = text =~ /(\w+\s*)+$/']
      no_match: ['ok = text =~ /\d+/']

  - id: rb.hint.markup
    weakness: xss
    role: hint
    risk: 42
    title: Markup built or cleaned here
    regex: '<\w[^\n]*#\{|\b(?:sanitize|strip_tags|simple_format|auto_link|unescapeHTML|unescape_html)[( ]|\b(?:Sanitize|Loofah|Redcarpet|Kramdown)[.:]|\b(?:escape|sanitize|filter_html): false|\brender (?:html|text):|\.inner_html ?='
    examples:
      match: ['row = "<td>#{name}</td>"']
      no_match: ['row = "<td></td>"']

  - id: rb.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 38
    title: Path built or checked here
    regex: '\b(?:File\.(?:join|expand_path)|root\.join)\([^\n]*(?:, ?[a-z@][\w.\[\]:]*\)|#\{)|\.(?:original_filename|cleanpath|realpath|extract)\b|\bentry\.(?:name|full_name)\b|\bDir(?:\.glob\(|\[)[a-z@]|\bunescape(?:_path)?\('
    unless: '__(?:FILE|dir)__'
    examples:
      match: ['path = File.join(root, name)']
      no_match: ['path = File.join(root, "config")']

  - id: rb.hint.url-check
    weakness: ssrf
    role: hint
    risk: 40
    title: URL parsed or checked here
    regex: '\bURI(?:\.parse|\.join)?\([a-z@]|\.(?:host|scheme) (?:[!=]=|=~)|\bIPAddr\.new\(|\bResolv\.|\bredirect_back\b|\b(?:return_to|redirect_ur[il]|back_url)\b|["\x27][lL]ocation["\x27]'
    examples:
      match: ['ok = URI.parse(url).host == ours']
      no_match: ['ok = URI.parse("https://example.com")']

  - id: rb.hint.token
    weakness: token-verification
    role: hint
    risk: 46
    title: Token, key or signature handled here
    regex:
      - '\b(?:JWT\.(?:de|en)code|OpenSSL::(?:HMAC|Cipher|PKey)|Message(?:Verifier|Encryptor)|secure_compare|VERIFY_NONE)\b|\bfind_by_\w*token\b|\b(?:find_by|where)\(\w*token:'
      - '\b(?:secret_token|secret_key_base|session_secret|secret|iv)(?: =>?|:) |\.verify\(|\bDigest::(?:MD5|SHA1)\b|\brand\('
    examples:
      match: ['user = User.find_by(reset_token: token)']
      no_match: ['user = User.find_by(name: name)']

  - id: rb.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 36
    cwe: CWE-770
    regex: '\b(?:body|input|io|socket|stream)\.(?:read|gets)\b(?:[^(]|$)|\bZlib::(?:Inflate|GzipReader)\b|\bNokogiri::XML\b|\bREXML::Document\.new\b|\bHash\.from_xml\b'
    examples:
      match: ['text = request.body.read']
      no_match: ['text = io.read(1024)']
