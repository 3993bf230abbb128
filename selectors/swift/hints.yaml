# Places with no dangerous call, or with one that only a reader can judge.
languages: [swift, objective-c]
selectors:
  - id: swift.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 48
    title: Path built, decoded or checked here
    regex: '(?:[aA]ppendingPathComponent[(:]|\.appending\((?:path|component): |fileURLWithPath: ?)[a-z]|\.(?:removingPercentEncoding|standardized\w*|resolvingSymlinksInPath|isContained|suggestedFilename|filename)\b|\bentry\.(?:path|info\.name)\b|"\.\.'
    examples:
      match: ['let target = folder.appendingPathComponent(entry.path)']
      no_match: ['let target = folder.appendingPathComponent("logs")']

  - id: swift.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 38
    title: Request or link data read here
    regex: '\breq(?:uest)?\.(?:query|parameters|content|headers|url|body|cookies|uri)\b|\.queryItems\b|\bopen url: URL|\bWKScriptMessage\b|\bdecidePolicyFor\b|\bshouldAcceptNewConnection\b|\.(?:get|post|put|delete|on|grouped)\("|\bheaders\.(?:add|replaceOrAdd|first)\('
    examples:
      match: ['let name = req.parameters.get("name")']
      no_match: ['let name = req.method']

  - id: swift.hint.trap
    weakness: resource-exhaustion
    role: hint
    risk: 36
    title: Parser that can trap
    cwe: CWE-248
    why: A failed unwrap, conversion, range or precondition stops the whole process.
    fix: Use `guard let`, `init(exactly:)` and checked arithmetic, and throw an error.
    regex: '[)\]]!(?:[^=]|$)|\btry! |\bas! |\b(?:precondition(?:Failure)?|fatalError)\(|\bU?Int(?:8|16|32|64)?\([a-z]|\[[\w. +-]*\.\.[.<][\w. +-]*\]|\.(?:removeFirst|removeLast|moveReaderIndex|index)\('
    only_in_scope: '\A.*(?i:pars|decod|read|init|receiv|process|handle|unpack|next|respond|frame|header)'
    examples:
      match: ["func decode() {\n  let n = buffer.readInteger(as: UInt32.self)!\n}"]
      no_match: ["func decode() {\n  guard let n = buffer.readInteger(as: UInt32.self) else { return }\n}"]

  - id: swift.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 42
    cwe: CWE-770
    regex: '\.(?:reserveCapacity|readInteger|readSlice|readBytes|getInteger|writeBuffer|collect|readDataToEndOfFile)\(|\b(?:count|capacity): (?:Int\(|\w*(?i:length|size))|\bmax\w*: (?:nil|(?:Int)?\.max)|\b(?:inflate|decompress)\w*\('
    examples:
      match: ['items.reserveCapacity(Int(length))']
      no_match: ['items.append(item)']

  - id: swift.hint.unsafe-memory
    weakness: memory-safety
    role: hint
    risk: 40
    regex: '\b(?:withUnsafe\w+|Unsafe(?:Mutable)?(?:Raw)?(?:Buffer)?Pointer\(|unsafeBitCast|assumingMemoryBound|bindMemory|memcpy|memmove|copyMemory|unsafelyUnwrapped)|\bString\(cString:'
    examples:
      match: ['data.withUnsafeBytes { memcpy(out, $0.baseAddress, n) }']
      no_match: ['let copy = Array(data)']

  - id: swift.hint.credentials
    weakness: authentication
    role: hint
    risk: 44
    title: Credential, key or certificate handled here
    regex: '\b(?:SecTrust\w+|SecKeyVerify\w+|SecItemAdd|CCCrypt\w*|CC_(?:MD5|SHA1)|isValidSignature|evaluatePolicy|SecCodeCheckValidity)\(|\bInsecure\.(?:MD5|SHA1)|\bkSecAttrAccessibleAlways|\.(?:verify|unverified)\w*\(|\.(?:unauthorized|forbidden|serverTrust|processIdentifier)\b|\bauth\.(?:login|require)\(|UserDefaults.*(?i:password|token|secret)'
    examples:
      match: ['UserDefaults.standard.set(password, forKey: "login")']
      no_match: ['UserDefaults.standard.set(theme, forKey: "look")']

  - id: swift.hint.markup
    weakness: xss
    role: hint
    risk: 44
    title: Markup built here
    regex: '<[a-z]+[ >][^\n]*\\\(|"text/html|\ballow(?:Universal|File)AccessFromFileURLs|\bunsafe(?:HTML|Raw)\b|\.htmlEscaped\('
    examples:
      match: ['let row = "<td>\(name)</td>"']
      no_match: ['let row = "<td></td>"']
