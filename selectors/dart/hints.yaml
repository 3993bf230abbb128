# Places with no dangerous call, or with one that only a reader can judge.
languages: [dart]
selectors:
  - id: dart.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 44
    title: Path built, decoded or checked here
    regex: '\b(?:p|path)\.(?:join(?:All)?|normalize|canonicalize|isWithin)\(|\b(?:file|entry)\.(?:name|isSymbolicLink|nameOfLinkedFile|symbolicLink)\b|\bUri\.decode\w+\(|\.(?:pathSegments|filename|resolveSymbolicLinks\w*|toFilePath)\b'
    examples:
      match: ['final target = p.join(folder, entry.name);']
      no_match: ['final text = parts.join(", ");']

  - id: dart.hint.request
    weakness: incomplete-validation
    role: hint
    risk: 38
    title: Request read, built or redirected here
    regex: '\breq(?:uest)?\.(?:url|uri|requestedUri|params|readAsString|method)\b|\.queryParameters\b|\bheaders(?:\[|\.(?:set|add\w*|value|forEach)\()|\b(?:followRedirects|isRedirect|openUrl|launchUrl\w*|JavaScriptMode\.unrestricted|addJavaScriptChannel)\b|\.(?:host|scheme|origin)(?: [!=]=|\.(?:endsWith|contains|startsWith))|\\r\\n'
    examples:
      match: ['final next = request.url.queryParameters["next"];']
      no_match: ['final next = items.first;']

  - id: dart.hint.credentials
    weakness: authentication
    role: hint
    risk: 46
    title: Credential, key or random value handled here
    regex: '\bRandom\(|\b(?:JWT|JwtDecoder|Jwt)\.\w+\(|\b(?:md5|sha1)\.convert\(|\b(?:Key|IV)\.from(?:Utf8|Length|Base64)\(|\b(?:badCertificateCallback|onBadCertificate|SecurityContext|Hmac)\b|\.verify\w*\(|\.setString\(.*(?i:password|token|secret)|(?i:["\x27]authorization["\x27]|authorizationHeader)|\bResponse\.(?:forbidden|unauthorized)\('
    examples:
      match: ['final code = Random().nextInt(999999);']
      no_match: ['final code = Random.secure().nextInt(999999);']

  - id: dart.hint.markup
    weakness: xss
    role: hint
    risk: 44
    title: Markup built here
    regex: '["\x27][^"\x27\n]*<[a-z]+[ >][^\n]*\$|\.inner(?:Html|HTML) ?=|\bNodeTreeSanitizer\.trusted|\bContentType\.html\b|text/html|\b(?:HtmlEscape|htmlEscape)\b'
    examples:
      match: ['final row = "<td>$name</td>";']
      no_match: ['final row = "<td></td>";']

  - id: dart.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 34
    cwe: CWE-770
    regex: '\b(?:Uint8List|List(?:<\w+>)?\.filled|RegExp)\([a-z_]\w+|\.(?:decodeBytes|readUint32|getUint32|asTypedList)\(|\b(?:gzip|zlib)\.decode'
    examples:
      match: ['final bytes = Uint8List(length);']
      no_match: ['final bytes = Uint8List(16);']
