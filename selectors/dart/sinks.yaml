languages: [dart]
selectors:
  - id: dart.command
    weakness: command-injection
    role: sink
    risk: 58
    call: '\bProcess\.(?:run|runSync|start)|(?i:shell)(?:\(\))?\.run'
    examples:
      match: ['await Process.run(program, []);']
      no_match: ['await Process.run("ls", [folder]);']

  - id: dart.shell
    weakness: command-injection
    role: sink
    risk: 68
    call: {1: '\bProcess\.(?:run|runSync|start)'}
    only_if: '["\x27](?:-c|/[cC])["\x27],|runInShell: true'
    examples:
      match: ['await Process.run("sh", ["-c", "ls $folder"]);']
      no_match: ['await Process.run("sh", ["-c", "ls"]);']

  - id: dart.sql
    weakness: sql-injection
    role: sink
    risk: 58
    call: '\.(?:raw(?:Query|Insert|Update|Delete)|execute|query|custom(?:Select|Statement|Update)|unsafe(?:Query|Execute))'
    only_built: true
    examples:
      match: ['db.rawQuery("SELECT a FROM t WHERE id = $id");']
      no_match: ['db.rawQuery("SELECT a FROM t WHERE id = ?", [id]);']

  - id: dart.path
    weakness: path-traversal
    role: sink
    risk: 40
    fix: Normalize the path, then check it with `isWithin` from the `path` package.
    call: '\b(?:File|Directory|Link|OutputFileStream)'
    requires: 'dart:io|package:(?:file|archive|universal_io)/|^part of'
    examples:
      match: ["import 'dart:io';\nfinal file = File('$root/$name');"]
      no_match: ["import 'dart:io';\nfinal file = File('pubspec.yaml');"]

  - id: dart.markup
    weakness: xss
    role: sink
    risk: 54
    call: '\.(?:setInnerHtml|appendHtml|runJavaScript\w*|evaluateJavascript|loadHtmlString|bypassSecurityTrust\w+)|\bElement\.html'
    examples:
      match: ['controller.runJavaScript("show($name)");']
      no_match: ['controller.runJavaScript("reset()");']

  - id: dart.redirect
    weakness: open-redirect
    role: sink
    risk: 50
    call: '\bResponse\.(?:found|seeOther|movedPermanently)|\b(?:response|res)\.redirect'
    unless: '["\x27](?:/\w|https?://[^"/$]+/)'
    examples:
      match: ['return Response.found(next);']
      no_match: ['return Response.found("/login");']
