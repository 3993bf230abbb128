# Secrets that may leak, and work that input may make unbounded.
languages: [javascript]
selectors:
  - id: js.hint.secret-in-message
    weakness: information-exposure
    role: hint
    risk: 42
    title: Message that may carry a secret
    trigger: '(?i:token|password|secret|credentials?|headers|cookies?|apikey|\.env) ?[,)}]'
    regex: '(?:\b(?:console|log|logger|Logger)\.\w+|\bdebug|\bnew \w*Error)\((?:[^\n]*(?:\{ ?|["''`] *[,+] *|stringify\())?[\w.]*(?i:token|password|secret|credentials?|headers|cookies?|apikey|\.env) ?[,)}]'
    examples:
      match: ['throw new Error(`expected ${secret}`);']
      no_match: ['throw new Error("wrong password");']

  - id: js.hint.secret-handling
    weakness: information-exposure
    role: hint
    risk: 40
    title: Secret that is hidden, stored or passed on
    regex: '["''](?:\*{3,}|\[(?i:redacted|secure|hidden|filtered)\])["'']|\b(?i:mask|redact|hide)_?(?i:secret|sensitive|password|token)|\bdelete [\w.]+(?:\.|\[["''])(?i:password|authorization|cookie|secret)|\bStorage\.setItem\(["''\w]*(?i:token|password)|\b(?:Authorization|Cookie)["'']?(?:\] =|:) |\bObject\.(?:keys|entries)\((?:process\.)?env\)'
    examples:
      match: ['delete user.password;']
      no_match: ['delete user.theme;']

  - id: js.hint.error-to-caller
    weakness: information-exposure
    role: hint
    risk: 34
    title: Internal error shown to the caller
    trigger: '\b(?:e|err|error)\.(?:stack|message)\b'
    regex: '\.(?:send|end|json|write)\([^\n]*\b(?:e|err|error)\.(?:stack|message)\b'
    examples:
      match: ['res.send(error.stack);']
      no_match: ['report(error.stack);']

  - id: js.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 40
    title: Read, allocation or expansion that may have no limit
    regex: '\.on\(["'']data["'']|\b(?:inflate|inflateRaw|gunzip|brotliDecompress)(?:Sync)?\(|\bcreate(?:Gunzip|Inflate)\(|\bnew Buffer\([a-z]|\bBuffer\.(?:allocUnsafe|alloc)\([a-z]|\bwhile \(true\)'
    examples:
      match: ['req.on("data", (chunk) => chunks.push(chunk));', 'const copy = new Buffer(value);']
      no_match: ['const block = Buffer.alloc(16);']

  - id: js.hint.key-material
    weakness: weak-crypto
    role: hint
    risk: 38
    title: Keys, nonces or identifiers made here
    regex: '\b(?:createCipheriv|createDecipheriv|pbkdf2\w*|subtle\.\w+)\(|\b(?:generate|create|make|random)(?:Id|ID|Key|Password|Salt|Nonce|String)\b *(?:\(|= *function)|\b(?:iv|nonce|salt) = |\.toString\(36\)'
    examples:
      match: ['const nonce = counter++;']
      no_match: ['const size = counter++;']
