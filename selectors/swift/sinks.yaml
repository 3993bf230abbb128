languages: [swift, objective-c]
selectors:
  - id: swift.command
    weakness: command-injection
    role: sink
    risk: 64
    regex: '"-l?c",\s*(?P<value>"(?:[^"\\\n]|\\.)*"|[^\]\n]+)|\b(?:shellOut\(to:|NSAppleScript\(source:|popen\()\s*(?P<value2>[^\n,]+)'
    examples:
      match: ['task.arguments = ["-c", "ls \(folder)"]']
      no_match: ['task.arguments = ["-c", "ls"]']

  - id: swift.sql
    weakness: sql-injection
    role: sink
    risk: 60
    call:
      0: '\.(?:execute(?:Query|Update|Statements)?|prepare|scalar|simpleQuery)|\b(?:SQLRaw|NSPredicate|NSExpression)'
      1: '\bsqlite3_(?:exec|prepare(?:_v[23])?)'
    only_built: true
    examples:
      match: ['sqlite3_exec(db, "DELETE FROM t WHERE id = \(id)", nil, nil, nil)']
      no_match: ['try db.execute(sql: "DELETE FROM t WHERE id = ?", arguments: [id])']

  - id: swift.web-view
    weakness: xss
    role: sink
    risk: 52
    call: '\.(?:evaluateJavaScript|loadHTMLString|stringByEvaluatingJavaScript|evaluateScript)'
    examples:
      match: ['view.evaluateJavaScript("show(\(name))")']
      no_match: ['view.evaluateJavaScript("reset()")']

  - id: swift.deserialization
    weakness: deserialization
    role: sink
    risk: 60
    fix: Use `unarchivedObject(ofClass:from:)`.
    call: '\bNSKeyedUnarchiver\.unarchive(?:TopLevel)?Object\w*'
    examples:
      match: ['let note = NSKeyedUnarchiver.unarchiveObject(with: data)']
      no_match: ['let note = NSKeyedUnarchiver.unarchivedObject(ofClass: Note.self, from: data)']

  - id: swift.path
    weakness: path-traversal
    role: sink
    risk: 40
    call: '\.(?:(?:async)?[sS]treamFile|collectFile|readFile|createFile|createSymbolicLink|removeItem)|\b(?:fopen|FileHandle)'
    examples:
      match: ['return req.fileio.streamFile(at: root + name)']
      no_match: ['return req.fileio.streamFile(at: "Public/index.html")']

  - id: swift.redirect
    weakness: open-redirect
    role: sink
    risk: 50
    call: '\.redirect'
    unless: '"(?:/\w|https?://[^"/\\]+/)'
    examples:
      match: ['return req.redirect(to: next)']
      no_match: ['return req.redirect(to: "/items/\(id)")']
