# Places with no dangerous call, or with one that only a reader can judge.
languages: [rust]
selectors:
  - id: rs.hint.unchecked-memory
    weakness: memory-safety
    role: hint
    risk: 54
    title: Length, index or lifetime that the compiler does not check
    regex: '\b(?:set_len|from_raw_parts(?:_mut)?|get_unchecked(?:_mut)?|transmute(?:_copy)?|assume_init\w*|\w+_unchecked|copy_nonoverlapping|drop_in_place|ptr::(?:read|write|copy)\w*|mem::(?:zeroed|forget)|(?:re)?alloc|Box::from_raw|CStr::from_ptr)(?:::<[^()\n]*>)?\('
    requires: '\bunsafe\b'
    examples:
      match: ['fn f(n: usize) { unsafe { buffer.set_len(n) } }']
      no_match: ['fn f(n: u64) { file.set_len(n); }']

  - id: rs.hint.unsafe-block
    weakness: memory-safety
    role: hint
    risk: 38
    trigger: '\bunsafe \{|\bunsafe (?:extern "C" )?fn\b'
    regex: '\bunsafe (?:\{|(?:extern "C" )?fn\b)'
    examples:
      match: ['fn f(p: *const u8) -> u8 { unsafe { *p } }']
      no_match: ['#![forbid(unsafe_code)]']

  - id: rs.hint.thread-safety
    weakness: race-condition
    role: hint
    risk: 58
    title: Thread safety asserted by hand
    cwe: CWE-362
    why: Without bounds on its parameters, the type lets safe code share what is not safe to share.
    fix: Require `Send` or `Sync` of each type that it holds.
    regex: '\bunsafe impl\b.*\b(?:Send|Sync) for\b'
    examples:
      match: ['unsafe impl<T> Send for Slot<T> {}']
      no_match: ['impl<T> Clone for Slot<T> {}']

  - id: rs.hint.wire-length
    weakness: resource-exhaustion
    role: hint
    risk: 40
    title: Length from the input sizes a buffer
    cwe: CWE-789
    regex: '\b(?:with_capacity|reserve(?:_exact)?|resize)\([a-z_][\w.]*(?:[,)]| as | \*)|\bvec!\[\w+; [a-z]|\bfrom_[bl]e_bytes\(|\.(?:read|get)_[ui](?:16|32|64)\w*\b'
    examples:
      match: ['fn f(n: usize) { let b = vec![0u8; n]; }']
      no_match: ['fn f() { let b = vec![0u8; 16]; }']

  - id: rs.hint.unbounded-read
    weakness: resource-exhaustion
    role: hint
    risk: 42
    cwe: CWE-770
    regex: '\.(?:read_to_end|read_to_string|read_line|read_until|extend_from_slice)\(|\bto_bytes\([a-z]|\.(?:bytes|text|collect)\(\)\.await|\bunbounded(?:_channel)?\(|\b(?:Gz|Zlib|Deflate)Decoder::new\(|\bDefaultBodyLimit::disable'
    unless_in_scope: '\.take\('
    examples:
      match: ['fn f() { stream.read_to_end(&mut body); }']
      no_match: ['fn f() { stream.take(1024).read_to_end(&mut body); }']

  - id: rs.hint.panic
    weakness: resource-exhaustion
    role: hint
    risk: 30
    title: Parser that can panic or overflow
    cwe: CWE-248
    why: Input of an unexpected shape makes this panic, or wraps a length around.
    fix: Use `get` and checked arithmetic, and return an error.
    regex: '\.unwrap\(\)|\.expect\("|\b(?:unreachable|unimplemented|panic|assert)!|\w\[[\w. +*()-]*\.\.=?[\w. +*()-]*\]|\w\[[a-z]\w*(?: [+-] \w+)?\]|\.(?:split_at|split_to|advance|copy_from_slice)\(|\bas (?:usize|u16|u32)\b|\.len\(\) - '
    only_in_scope: '\A.*\bfn \w*(?:parse|decode|read|from_|deserial|handle|recv|process|unpack|next|verify|poll)'
    examples:
      match: ['fn parse(b: &[u8], n: usize) { use_it(&b[4..n]); }']
      no_match: ['fn parse(b: &[u8], n: usize) { use_it(b.get(4..n)); }']

  - id: rs.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 42
    title: Path built or checked here
    why: "`join` keeps `..`, and drops the base folder when its argument is absolute."
    regex: '\.join\(&?[a-z]|(?i:path|dir|buf|dest|dst|root)\.push\(&?[a-z]|\bComponent::\w+|\.(?:canonicalize|is_absolute|is_symlink|follow_links)\(|\bpercent_decode\w*\(|\bsymlink\w*\('
    requires: '\bPath'
    examples:
      match: ['fn f(root: &Path, n: &str) { root.join(n); }']
      no_match: ['fn f(root: &Path) { root.join("logs"); }']

  - id: rs.hint.archive-entry
    weakness: archive-extraction
    role: hint
    risk: 58
    regex: '\b(?:entry|file|header(?:\(\))?)\.(?:name|path|link_name|mangled_name|filename)\(\)|\.(?:unpack(?:_in)?|extract)\('
    requires: '\b(?:zip|tar)::|Archive\b'
    examples:
      match: ['fn f(a: ZipArchive) { out.join(file.name()); }']
      no_match: ['fn f() { show(file.name()); }']

  - id: rs.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 32
    title: Request handler that may lack an access check
    regex: '#\[(?:get|post|put|patch|delete|route|handler|tauri::command)\b|\.route\(|\b(?:Path|Query|Json|Form)(?:\(\w+\): |<)|\.(?:headers|uri)\(\)\s*\.(?:get|path|query)\('
    examples:
      match: ["#[post(\"/users\")]\nfn add() {}"]
      no_match: ["#[inline]\nfn add() {}"]

  - id: rs.hint.access-decision
    weakness: missing-authorization
    role: hint
    risk: 38
    title: Access decision
    regex: '\b(?:is_(?:admin|owner|mod|authorized|allowed|authenticated)|has_(?:perm|access|role|scope)|check_\w*(?:perm|access|auth))\w*\b|\b(?:UNAUTHORIZED|FORBIDDEN|Unauthorized|Forbidden|PermissionDenied)\b|\b(?:user|owner|creator)_(?:uu)?id [!=]='
    examples:
      match: ['fn f() { if note.owner_id != user.id { deny() } }']
      no_match: ['fn f() { if note.size != 0 { show() } }']

  - id: rs.hint.token
    weakness: token-verification
    role: hint
    risk: 44
    title: Token, key or signature handled here
    regex: '\b(?:Validation::|(?:De|En)codingKey::|ServerCertVerifie[dr]\b|seed_from_u64|SmallRng::|Nonce::)|\.(?:verify\w*|dangerous|decrypt\w*|ct_eq)\(|\bvalidate_(?:exp|aud|nbf) = false|\bCors\w*::(?:very_)?permissive|\.allow_any_origin\('
    examples:
      match: ['fn f() { key.verify(message, &signature); }']
      no_match: ['fn f() { key.len(); }']

  - id: rs.hint.command-arguments
    weakness: argument-injection
    role: hint
    risk: 38
    regex: '\.(?:args?|raw_arg)\(&?(?:[a-z_][\w.]*\)|format!)'
    requires: '\bprocess\b'
    examples:
      match: ['fn f(u: &str) { process::Command::new("git").arg(u); }']
      no_match: ['fn f() { process::Command::new("git").arg("status"); }']

  - id: rs.hint.markup
    weakness: xss
    role: hint
    risk: 42
    title: Markup built here
    regex: '\b(?:format|write|writeln)!\([^"]{0,40}"[^\n]*<[a-z]+[ >][^\n]*\{|"text/html|\binner_html\b|\bLOCATION\b|\bunsafe_ ?[:=] true'
    examples:
      match: ['fn f(n: &str) -> String { format!("<td>{n}</td>") }']
      no_match: ['fn f(n: &str) -> String { format!("name: {n}") }']

  - id: rs.hint.file-mode
    weakness: insecure-file
    role: hint
    risk: 32
    regex: '\b0o(?:777|666)\b|\benv::temp_dir\(\)|"/tmp/|\b(?:set_permissions|chown|setuid|setgid|umask)\('
    examples:
      match: ['fn f() { Permissions::from_mode(0o777); }']
      no_match: ['fn f() { Permissions::from_mode(0o600); }']
