# Outside text that is checked, escaped or built into other text by hand.
languages: [go, java, kotlin, scala, groovy, csharp, ruby, php, rust, c, swift, dart, elixir, erlang, perl, lua,
            powershell, coffeescript, other-code]
selectors:
  - id: generic.html-built
    weakness: xss
    role: hint
    risk: 40
    title: HTML built from strings
    trigger: '<(?:a|b|p|div|span|img|li|td|th|h[1-6]|script|input|option|iframe|title|body|form|pre|code|strong|meta)[ >]|=\\?["'']["''] ?[+.]|>["''] ?[+.]'
    regex:
      - '<(?:a|b|p|div|span|img|li|td|th|h[1-6]|script|input|option|iframe|title|body|form|pre|code|strong|meta)[ >][^\n]*?(?:%[sv]|\{\w*\}|[#$]\{|\$[a-z]|\\\(|["''] ?(?:[+.]|<>|<<) ?[$\w])'
      - '(?:=\\?["'']|>)["''] ?[+.] ?[$a-z]'
    examples:
      file: code.kt
      match: ['val row = "<td>$name</td>"', 'val row = "<td>" + name']
      no_match: ['val row = "<td>none</td>"']

  - id: generic.sql-built
    weakness: sql-injection
    role: hint
    risk: 46
    title: SQL built from strings
    regex:
      - '(?:\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|WHERE|ORDER BY|GROUP BY|(?:DROP|ALTER|CREATE) TABLE|I?LIKE|JOIN|AND)|["''`] ?(?:select|insert into|delete from|where|order by)) [^\n]*?(?:%[sv]|\{\w*\}|[#$]\{|\$[a-z]|\\\(|["''] ?(?:[+.]|<>) ?[$\w])'
      - '"[^"\n]*(?:=|>>?|LIKE|like) ?''[%$.]*(?:%[sv]|\{\w*\}|[#$]\{|\$[a-z]|\\\(|" ?[+.] ?[$\w])'
    examples:
      file: code.kt
      match: ['val query = "SELECT * FROM users ORDER BY $column"']
      no_match: ['val query = "SELECT * FROM users WHERE id = ?"']

  - id: generic.command-built
    weakness: command-injection
    role: hint
    risk: 42
    title: Command line built from strings
    regex: '(?:(?i:cmd|command|cmdline)\w* (?:[:+.]?=|<<) |["''`](?:git|ssh|curl|wget|tar|unzip|rm|sudo|ffmpeg|docker|convert|sh -c) )[^\n]*?(?:%[sv]|\{\w*\}|[#$]\{|\\\(|["''] ?(?:[+.]|<>) ?[$\w])'
    examples:
      file: code.rb
      match: ['command = "convert #{name} out.png"']
      no_match: ['command = "status"']

  - id: generic.url-check
    weakness: incomplete-validation
    role: hint
    risk: 40
    title: URL or address check that another spelling may pass
    regex:
      - '(?i)\.(?:get_?)?(?:host|hostname|host_str|scheme|origin|authority|domain)(?:\(\))?(?: [!=]= |\??\.(?:ends_?with|starts_?with|contains|equals|has(?:Suf|Pre)fix))|\bis_?(?:loopback|private|link_?local|site_?local)\w*|\b169\.254\.'
      - '(?i)(?:starts?_?with\??|prefix)\((?:[$\w.]+, )?["''](?:https?:?/*|//|file:|data:)/*["'']|["''](?:javascript|vbscript):'
      - '\b(?:url\.Parse|UR[IL]\.(?:parse|create)|Ur[il](?:\.|::)(?:parse|tryParse)|parse_url|new U[Rr][IiL]|URL(?:Components)?\(string:)[( ]&?[$a-z]|://(?:%[sv]|\{\w*\}|[#$]\{|\$[a-z]|\\\(|" ?\+)'
    examples:
      file: code.kt
      match: ['val ok = target.host.endsWith(home)']
      no_match: ['val ok = target.name.endsWith(home)']

  - id: generic.redirect-target
    weakness: open-redirect
    role: hint
    risk: 38
    title: Redirect whose target may come from the caller
    regex: '(?i)(?:["'']|\[:)(?:redirect(?:_?(?:to|ur[li]))?|return_?(?:to|url|path)|next_?url|back_?url|referr?er|location)["''\]]|\b\w*redirect\w*[( ](?:\w+, |\w+: )*[$@&]?[\w.]*(?:ur[li]|target|location|next|return\w*|referr?er)\b|\bfollow_?redirects?\b'
    trigger: '(?i)redirect|return_?(?:to|url|path)|(?:next|back)_?url|referr?er|["'']location["'']'
    examples:
      file: code.rb
      match: ['target = params[:return_to]']
      no_match: ['target = params[:page]']

  - id: generic.path-check
    weakness: path-traversal
    role: hint
    risk: 46
    title: Path check that a link or another spelling may pass
    regex:
      - '["'']/?\.\.[/\\]*["'']|\bParentDir\b|\b(?i:canonicali[sz]e|get_?canonical(?:path|file)|canonical(?:path|file)|realpath|getfullpath|evalsymlinks|expand_path|standardized\w*|is_?(?:symlink|symboliclink|absolute|within)|symlink|readlink)\b|\b(?:filepath|path)\.(?:Clean|Rel|normalize)\(|\.normalize\(\)'
      - '(?i)(?:path|file|dir)\w*(?:\(\))?\.(?:starts?_?with\??|hasPrefix)\(|\b(?:percent_?decode\w*|url_?decode|URLDecoder\.decode|removingPercentEncoding|(?:Path|Query)Unescape|decodeComponent|URI\.decode)\b'
    examples:
      file: code.kt
      match: ['val bad = name.contains("..")']
      no_match: ['val bad = name.contains("-")']

  - id: generic.path-built
    weakness: path-traversal
    role: hint
    risk: 32
    title: Path built from a name
    regex:
      - '(?:\b(?:(?i:(?:file)?path|file|p)\.(?i:join|combine)|Paths?\.(?:get|of)|File|appendingPathComponent)|(?i:path|dir|root|base|dest|dst|folder)\w*(?:\(\))?\.(?:join|resolve|push))\((?:[^\n()]*, ?)?&?[$a-z][\w.]*(?:\(\))?\)'
      - '(?i)(?:dir|directory|root|folder|path)\w*\}?(?: ?[+.] ?(?:["'']/["'']|DIRECTORY_SEPARATOR|File\.separator) ?[+.] ?[$\w]|/(?:[#$]\{|\$[a-z]|\\\())|"(?:%s/%s|\{\}/\{\})'
    examples:
      file: code.kt
      match: ['val file = File(root, name)']
      no_match: ['val file = File(root, "index.html")']

  - id: generic.foreign-file-name
    weakness: file-upload
    role: hint
    risk: 44
    title: File name or type chosen by another party
    regex: '(?i)\b\w*(?:entry|header|hdr|member|upload|attachment|part)(?:\.|->)(?:get_?)?(?:file_?name|full_?name|link_?name|path)\b|\b\w*(?:entry|hdr)\.(?:get)?name\b|original_?file_?name|client_?(?:original|file)_?name|content-disposition|image/svg'
    examples:
      file: code.kt
      match: ['val name = entry.name']
      no_match: ['val name = user.name']

  - id: generic.manual-escape
    weakness: incomplete-validation
    role: hint
    risk: 38
    title: Escaping done by hand
    regex: '(?i)(?:replace\w*|gsub!?|replacingOccurrences)\((?:[$\w]+, |of: )?(?:"(?:[<>&''`;]|\\["\\rn]|\.\./?)"|''(?:[<>&"`;]|\\[''\\rn]|\.\./?)'')|["'']&(?:lt|quot);["'']|\b(?:strip_tags|addslashes|html_entity_decode|unescape_?html\w*)\('
    examples:
      file: code.kt
      match: ['val safe = text.replace("<", "&lt;")']
      no_match: ['val slug = text.replace(" ", "-")']

  - id: generic.deny-list
    weakness: incomplete-validation
    role: hint
    risk: 38
    title: List of allowed or refused values
    regex: '(?i)(?:(?:black|white|deny|allow|block)_?list|\b(?:forbidden|disallowed|dangerous|blocked|sensitive|trusted)|\b(?:allowed|safe|unsafe)_?(?:hosts|origins|domains|tags|attr|schemes|protocols|paths|ext|mime|class|char))\w*(?: :?= |\.(?:contains|include|any))'
    examples:
      file: code.kt
      match: ['val blockedHosts = listOf("localhost")']
      no_match: ['val knownHosts = listOf("localhost")']

  - id: generic.trusted-header
    weakness: cors
    role: hint
    risk: 42
    title: Decision based on a header that the caller sets
    regex: '(?i)x[-_]?(?:forwarded[-_]?(?:for|host|proto)|real[-_]ip)|access[-_]?control[-_]?allow[-_]?(?:origin|credentials)|\bhttp_(?:host|origin)\b|header\w*(?:\.get)?[(\[.:]+["'']?(?:origin|host)\b'
    examples:
      file: code.kt
      match: ['val client = headers["X-Forwarded-For"]']
      no_match: ['val kind = headers["Accept"]']

  - id: generic.protocol-text
    weakness: header-injection
    role: hint
    risk: 36
    title: Protocol text written or split by hand
    regex: '(?i)["''.:](?:content[-_]?length|transfer[-_]?encoding|chunked|set-cookie)\b|(?:%s|\}|\)|")\\r\\n"|["'']boundary=|["'']bytes='
    examples:
      file: code.kt
      match: ['val line = "${name}: ${value}\r\n"']
      no_match: ['val line = "${name}: ${value}"']

  - id: generic.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 36
    title: Read, allocation or expansion that may have no limit
    regex:
      - '(?i)\b(?:read_?all(?:bytes)?|read_?to_?(?:end|string)|read_?(?:bytes|remaining|exact|fully|slice)|to_bytes|decompress|uncompress|inflate|gunzip|(?:gzip|inflater)inputstream)\('
      - '(?i)(?:\b(?:with_capacity|reserve\w*|resize|allocate|bytearray|uint8list)\((?:\w+: )?|\bmake\(\[\]\w+, |\bnew \w+\[|\bvec!\[\w+; )[\w.>*( -]*(?:len|length|size|count|num)\w*(?: as \w+)?[ )\]]'
    examples:
      file: code.kt
      match: ['val data = ByteArray(length)']
      no_match: ['val data = ByteArray(4096)']
