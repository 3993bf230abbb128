# Home-made checks, escapes and object walks, which often miss one spelling of what they look for.
languages: [javascript]
selectors:
  - id: js.hint.url-check
    weakness: incomplete-validation
    role: hint
    risk: 40
    title: URL or address check that another spelling may pass
    regex: '\.(?:hostname|host|protocol|origin)(?: [!=]==? |\.(?:endsWith|startsWith|includes|match|indexOf)\()|\.(?:startsWith|indexOf)\(["''](?:https?:?/*|//|file:|data:)/*["'']|(?i:["''/^(|](?:javascript|vbscript)[:|)])|\b(?:url|URL)\.parse\(|\b(?:dns\.lookup|isPrivate|isIP)\(|\b169\.254\.'
    examples:
      match: ['const ok = target.protocol === "https:";']
      no_match: ['const ok = target.name === "home";']

  - id: js.hint.redirect-target
    weakness: open-redirect
    role: hint
    risk: 42
    title: Redirect whose target may come from the caller
    regex: '\b(?:query|body|params|session|cookies)\.(?:next|redirect\w*|return_?(?:[tT]o|[uU]rl)|callbackUrl|continue)\b|\.get\(["''](?i:next|redirect\w*|return_?(?:to|url)|callbackUrl|referr?er)["'']|\bheaders(?:\.|\[["''])(?:location|referr?er)\b|["'']Location["''] *[,:]'
    examples:
      match: ['const target = req.query.returnTo;']
      no_match: ['const target = req.query.page;']

  - id: js.hint.path-check
    weakness: path-traversal
    role: hint
    risk: 48
    title: Path check that a link or another spelling may pass
    regex: '(?:(?:includes|indexOf|startsWith)\(|[!=]= )["'']/?\.\.[/\\]*["'']|/[(^|\\/]*\\\.\\\.|\bpath\.(?:normalize|isAbsolute)\(|\b(?:realpath|readlink|symlink|link)(?:Sync)?\(\w+, |\.(?:linkname|linkpath|entryName|originalname|originalFilename)\b|\b(?:entry|header)\.(?:path|fileName|name)\b|\bdecodeURI(?:Component)?\([\w.]*(?i:path|url|name)'
    examples:
      match: ['const bad = name.includes("..");']
      no_match: ['const bad = name.includes("-");']

  - id: js.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 28
    title: Path built from a name
    regex: '\b[pP]ath\.(?:join|resolve)\((?:[\w.]+(?:\(\))?, *|["''][\w./-]*["''], *)+[a-z][\w.]*\)|(?i:dir|root|folder|path)\w* \+ (?:["'']/["''] \+ )?[\w.]*(?i:name|path|url|file)\b'
    trigger: '[pP]ath\.(?:join|resolve)\(|(?i:dir|root|folder|path)\w* \+ '
    examples:
      match: ['const file = path.join(root, name);']
      no_match: ['const file = path.join(root, "index.html");']

  - id: js.hint.manual-escape
    weakness: incomplete-validation
    role: hint
    risk: 40
    title: Escaping done by hand
    regex: '\.replace(?:All)?\(\s*(?:/[(\[^]*(?:[<>&"''`]|\\[\\$])|"[<>&'']"|''[<>&"]'')|\b(?:DOMPurify\.\w+|sanitizeHtml|unescape\w*|decodeEntities|htmlDecode)\(|["'']&(?:lt|quot);["'']'
    examples:
      match: ['const safe = text.replace(/</g, "&lt;");']
      no_match: ['const slug = text.replace(/ /g, "-");']

  - id: js.hint.deny-list
    weakness: incomplete-validation
    role: hint
    risk: 42
    title: List of allowed or refused values
    regex: '(?i)(?:(?:black|white|deny|allow|block)_?list|\b(?:forbidden|disallowed|unsafe|dangerous|blocked|banned|sensitive|trusted)|\ballowed_?(?:hosts|origins|domains|tags|attr|schemes|protocols|paths|ext|mime))\w*(?: [=:] (?:[\[{/]|new )|: \[|\.(?:includes|indexOf|has|some|test)\()'
    examples:
      match: ['const blockedHosts = ["localhost"];']
      no_match: ['const knownHosts = ["localhost"];']

  - id: js.hint.trusted-header
    weakness: cors
    role: hint
    risk: 44
    title: Decision based on a header that the caller sets
    regex: '(?i)["''](?:x-(?:forwarded-\w+|real-ip)|access-control-allow-(?:origin|credentials)|trust proxy|transfer-encoding|content-disposition)["'']|\bheaders(?:\.|\[["'']|\.get\(["''])(?:origin|host)\b|\bcors\('
    examples:
      match: ['const client = headers["x-forwarded-for"];']
      no_match: ['const kind = headers["accept"];']

  - id: js.hint.deep-write
    weakness: prototype-pollution
    role: hint
    risk: 52
    title: Merge or path setter that may reach a prototype
    regex: '\b[\w$]+\[[a-zA-Z_][\w.]*(?:\[[\w .-]+\]|\(\))?\] *(?:\|\||\?\?)?= *[^=\s>]'
    trigger: '\] *(?:\|\||\?\?)?= *[^=\s>]'
    unless: '\[(?:[ijn]|index|idx|[\w.]*length)\]'
    only_in_scope: '(?i:merge|extend|deep|defaults|unflatten|mixin|assign)\w*(?:\(| = )|\.split\(["''/][\\\[]*[./&]|\b(?:\w+ = \w+\[\w+(?:\[\w+\])?\];?\s*\}|(?:path|keys|parts|segments|props)\w*(?:\.length (?:-|===?) 1|\.(?:shift|pop|slice)\())'
    examples:
      match: ['function merge(to, from) { for (const key in from) to[key] = merge(to[key], from[key]); }']
      no_match: ['function count(totals, key) { totals[key] = 1; }']

  - id: js.hint.keyed-write
    weakness: prototype-pollution
    role: hint
    risk: 28
    title: Property written under a computed name
    regex: '\b[\w$]+\[(?:k|p|\w*(?i:key|name|prop|property|field|attr|part|segment))\](?:\[[\w.]+\])? = |\]\[[a-z][\w.]+\] = '
    trigger: '\] = '
    examples:
      match: ['options[key] = value;']
      no_match: ['items[i] = value;']

  - id: js.hint.prototype-guard
    weakness: prototype-pollution
    role: hint
    risk: 52
    title: Guard against prototype keys that may be incomplete
    regex: '["'']__proto__["'']|[!=]==? ["''](?:constructor|prototype)["'']'
    examples:
      match: ['if (key === "__proto__") skip();']
      no_match: ['if (key === "name") skip();']
