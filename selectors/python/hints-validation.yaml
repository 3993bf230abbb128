# Home-made checks and escapes, which often miss one spelling of what they look for.
languages: [python]
selectors:
  - id: py.hint.url-check
    weakness: incomplete-validation
    role: hint
    risk: 42
    title: URL or address check that another spelling may pass
    regex: '\b(?:urlparse|urlsplit|urljoin|parse_url|gethostbyname|getaddrinfo|ip_address)\(|\.(?:netloc|is_private|is_loopback|is_global)\b|\.(?:hostname|scheme) (?:not in|in|[!=]=) |\.startswith\(\(?["''](?:https?:?/*|//|file:|javascript:|data:)/*["'']'
    examples:
      match: ['ok = urlparse(url).netloc == host']
      no_match: ['ok = url == home']

  - id: py.hint.redirect-target
    weakness: open-redirect
    role: hint
    risk: 44
    title: Redirect whose target may come from the caller
    regex: '(?:\.get\(|get_argument\(|\w\[)["''](?:next|next_url|redirect\w*|return_?(?:to|url)|came_from|continue|HTTP_REFERER|[Rr]eferr?er)["'']|\brequest\.referrer\b|\b\w*[rR]edirect\w*\((?:self\.)?request\.\w|["''][Ll]ocation["'']\] = '
    examples:
      match: ['target = request.GET.get("next")']
      no_match: ['target = request.GET.get("page")']

  - id: py.hint.path-check
    weakness: path-traversal
    role: hint
    risk: 46
    title: Path check that a link or another spelling may pass
    regex: '["'']\.\.[/\\]*["''] (?:not )?in |(?:startswith\(|[!=]= )["'']\.\.[/\\]*["'']|\.(?:relative_to|is_relative_to|is_absolute|is_symlink|issym|islnk)\(|\b(?:commonprefix|commonpath|normpath|safe_join|secure_filename)\(|\.l?strip\(["'']/["'']\)|(?i:path|file|name)\.startswith\((?:["'']/["'']|[\w.]*(?i:dir|root|base|path))'
    examples:
      match: ['bad = ".." in name']
      no_match: ['bad = "-" in name']

  - id: py.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 28
    title: Path built from a name
    regex: '\b(?:path\.join|joinpath)\((?:[\w.\[\]"'']+(?:\(\))?, *)*\*?[a-z][\w.]*(?:name|path|file|key|id|dir|folder)\b[.)\[]|\w / [\w.]*(?:name|path)\b'
    examples:
      match: ['target = os.path.join(root, filename)']
      no_match: ['target = os.path.join(root, "index.html")']

  - id: py.hint.foreign-file-name
    weakness: file-upload
    role: hint
    risk: 46
    title: File name or type chosen by another party
    regex: '\.(?:namelist|infolist|getmembers|getnames)\(\)|\b\w*(?:file|upload|attachment|part|image)\.(?:filename|content_type|mimetype)\b|\bUploadFile\b[,) ]|(?i:content-disposition)|\bALLOWED_\w*(?:EXTENSIONS|TYPES)\b|\bguess_type\('
    examples:
      match: ['name = upload.filename']
      no_match: ['name = upload.owner']

  - id: py.hint.manual-escape
    weakness: incomplete-validation
    role: hint
    risk: 38
    title: Escaping done by hand
    regex: '(?:\.replace|\bre\.sub)\(\s*[rb]?(?:"(?:[<>&''`;$]|\\["\\r]|\.\.|<[^"\n]+)"|''(?:[<>&"`;$]|\\[''\\r]|\.\.|<[^''\n]+)'')|\bbleach\.\w+\(|\bunescape\(|\bunquote(?:_plus)?\('
    examples:
      match: ['text = text.replace("<", "&lt;")']
      no_match: ['text = text.replace("-", "_")']

  - id: py.hint.deny-list
    weakness: incomplete-validation
    role: hint
    risk: 42
    title: List of allowed or refused values
    regex: '(?i)\b(?:in [\w.]*|\w*)(?:(?:black|white|deny|allow|block)_?list(?:ed)?|(?:forbidden|disallowed|unsafe|dangerous|blocked|banned|sensitive|safe|trusted)_[a-z_]+|allowed_(?:hosts|origins|domains|tags|attr\w+|schemes|protocols|paths|modules))(?: = [\[({fsr]|:$)'
    trigger: '(?i)(?:black|white|deny|allow|block)_?list|(?:forbidden|allowed|safe|dangerous|blocked|banned|sensitive|trusted)_[a-z]'
    examples:
      match: ['BLOCKED_HOSTS = ["localhost"]']
      no_match: ['KNOWN_HOSTS = ["localhost"]']

  - id: py.hint.trusted-header
    weakness: cors
    role: hint
    risk: 44
    title: Decision based on a header that the caller sets
    regex: '(?i)["''](?:(?:http_)?x[-_](?:forwarded[-_]\w+|real[-_]ip)|http_(?:host|origin)|access-control-allow-(?:origin|credentials))["'']|headers(?:\.get\(|\[)["''](?:origin|host)["'']|\brequest\.(?:host|host_url|get_host)\b'
    examples:
      match: ['client = headers.get("X-Forwarded-For")']
      no_match: ['kind = headers.get("Accept")']

  - id: py.hint.protocol-parsing
    weakness: header-injection
    role: hint
    risk: 36
    title: Protocol text written or split by hand
    regex: '(?i)(?:\.get\(|\[|== |in )b?["''](?:content-length|transfer-encoding|chunked)["'']|["'']\\r\\n["'']\.join\(|(?:%s|\})\\r\\n|\.(?:split|find|partition)\(b["'']\\r\\n|\bdef _*(?:parse|read)_(?:\w+_)?(?:headers?|cookies?|multipart|chunk\w*|request)\('
    examples:
      match: ['line = f"{name}: {value}\r\n"']
      no_match: ['line = f"{name}: {value}"']
