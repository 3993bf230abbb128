# Most memory flaws are a wrong length or lifetime, which only a reader of the whole function can judge.
languages: [c]
selectors:
  - id: c.hint.copy-length
    weakness: memory-safety
    role: hint
    risk: 54
    title: Copy whose length is not a constant
    cwe: CWE-787
    call:
      2: '\w*(?i:mem_?cpy|memmove|bcopy|strncpy|strncat|copy_(?:from|to)_user|CopyMemory)|\b(?:recv|recvfrom|read|pread|SSL_read|std::copy(?:_n)?)'
    unless: ',\s*(?:sizeof ?\([^()]*\)(?: ?- ?1)?|[A-Z_0-9]+)\s*\)\z'
    examples:
      match: ['void f(char *p, int n) { memcpy(b, p, n); }']
      no_match: ['void f(char *p) { memcpy(b, p, sizeof(b)); memcpy(b, p, 4); }']

  - id: c.hint.fill-length
    weakness: memory-safety
    role: hint
    risk: 38
    title: Fill, read or comparison whose length is not a constant
    cwe: CWE-125
    call:
      2: '\b(?:memset|memcmp|memchr|fread|fwrite)'
    unless: ',\s*(?:sizeof ?\([^()]*\)|[A-Z_0-9]+)\s*\)\z'
    examples:
      match: ['void f(char *p, int n) { memcmp(b, p, n); }']
      no_match: ['void f(void) { memset(b, 0, sizeof(b)); }']

  - id: c.hint.allocation-size
    weakness: memory-safety
    role: hint
    risk: 50
    title: Allocation whose size can overflow
    cwe: CWE-190
    why: If the arithmetic wraps around, the block is smaller than what is then written to it.
    fix: Check the operands first, or use `calloc` or `reallocarray`.
    regex: '(?i:alloc)\w* ?\([^;\n]*(?:[\w)] ?[*+] ?[\w(]|<<)|\bnew [\w:]+ ?\[[a-z(]|\.(?:resize|reserve)\([a-z(]|\balloca ?\('
    examples:
      match: ['void f(int n) { p = malloc(n * size); }']
      no_match: ['void f(void) { p = malloc(sizeof(*p)); }']

  - id: c.hint.wire-value
    weakness: memory-safety
    role: hint
    risk: 48
    title: Length or offset read from the input
    cwe: CWE-130
    why: The input can claim more than it holds, or more than the buffer takes.
    fix: Compare the value with what remains before using it.
    regex:
      - '(?i:len|length|size|count|cnt|offset|off|index|idx|num\w*|width|height|\bn)\w* ?[+|]?= ?(?:\([\w ]+\) ?)?(?:[\w.>:-]*(?i:ntoh|[bl]e\d\d|read|get_?(?:u?int|[bl]e|u\d|bits|byte|short|long|word)|extract|unpack|decode|parse|atoi|atol|strtou?l)\w* ?[(<]|\*\(?\w+(?:\+\+|\)|;)|\(*[\w.>-]*(?:buf|data|\bp|ptr|pkt|msg|in)\w*\[)'
      - '\] ?<< ?(?:8|16|24)\b'
    examples:
      match: ['void f(void) { len = ntohs(header->length); }', 'void f(void) { size = buf[2]; }']
      no_match: ['void f(void) { len = 0; }']

  - id: c.hint.bounds-check
    weakness: memory-safety
    role: hint
    risk: 42
    title: Bounds check that can be off or overflow
    cwe: CWE-193
    regex:
      - '\b(?:if|while) ?\([^;\n]*(?:\w ?[+*-] ?[\w.>()-]+ [<>]=? [^;\n]*(?i:len|size|end|max|cap|limit|left|remain|avail)|(?i:len|size|count|offset|index|idx|pos)\w*\)? [<>]=? [\w(][^;\n]*(?i:[+*-] ?\w|sizeof|max|size|len))'
      - '\bfor ?\([^;\n]*;[^;\n]*<= ?[\w.>-]*(?i:len|size|count|num)'
    examples:
      match: ['void f(void) { if (offset + n > size) return; }']
      no_match: ['void f(void) { if (n == 0) return; }']

  - id: c.hint.running-index
    weakness: memory-safety
    role: hint
    risk: 40
    title: Write or read that moves along a buffer
    cwe: CWE-787
    regex: '\[[\w.>-]+\+\+\]|\[\+\+[\w.>-]+\]|\*\(?\w+\)?\+\+ ?=[^=]|= ?\*\w+\+\+|\bwhile ?\(\(?(?:\w+\()?\*\w+|\b\w*(?:\bp|ptr|pos|buf|data|cur\w*|offset|cp|src|dst) \+= [a-z(]|(?i:len|size|left|remain\w*) -= [a-z(\d]'
    examples:
      match: ['void f(void) { out[n++] = c; }', 'void f(void) { remaining -= used; }']
      no_match: ['void f(void) { out[0] = c; }']

  - id: c.hint.computed-index
    weakness: memory-safety
    role: hint
    risk: 30
    title: Index that is computed or comes from a field
    cwe: CWE-129
    regex: '\w\[(?:[\w.>-]+ ?[*+-] ?[\w(][^\]\n]*|\w+(?:->|\.)\w+|\w*(?:len|size|idx|index|id|pos|type)|\w+\[\w+\])\]'
    examples:
      match: ['void f(void) { name[len - 1] = 0; }']
      no_match: ['void f(void) { name[0] = 0; }']

  - id: c.hint.formatted-length
    weakness: memory-safety
    role: hint
    risk: 50
    title: Formatted write into a buffer
    cwe: CWE-787
    why: "`sprintf` has no bound, and `snprintf` returns the length that it wanted, which can pass the buffer's end."
    regex: '= ?v?snprintf ?\(|\bsnprintf ?\([\w.>-]+ ?\+|\bsprintf ?\('
    examples:
      match: ['void f(void) { used += snprintf(b + used, n - used, "%d", v); }']
      no_match: ['void f(void) { snprintf(b, sizeof b, "%d", v); }']

  - id: c.hint.stack-buffer
    weakness: memory-safety
    role: hint
    risk: 30
    title: Fixed buffer on the stack
    cwe: CWE-121
    regex: '^[ \t]+(?:unsigned )?(?:char|wchar_t|u?int8_t|u_char|BYTE|TCHAR|WCHAR)[ \t]+\w+ ?\[[^\]\n]+\]'
    only_in_scope: 'cpy|cat ?\(|printf|scanf|read|recv|\+\+\]'
    examples:
      match: ["void f(int s) {\n  char line[64];\n  recv(s, line, n, 0);\n}"]
      no_match: ["void f(void) {\n  char *line;\n}"]

  - id: c.hint.lifetime
    weakness: memory-safety
    role: hint
    risk: 32
    title: Memory freed while something may still point at it
    cwe: CWE-416
    why: A pointer that outlives its block, or is freed twice, lets an attacker decide what it points at.
    fix: Clear the pointer, and give each block one owner.
    regex: '(?i:free)\w* ?\([\w*]+(?:->|\.|\[)[^;\n]*;|\bdelete(?: ?\[\])? [\w*(]|\w*realloc ?\(|\.erase\(\w+\)'
    examples:
      match: ['void f(void) { free(node->name); }']
      no_match: ['void f(void) { node->name = 0; }']

  - id: c.hint.cast
    weakness: memory-safety
    role: hint
    risk: 28
    title: Bytes taken for a structure
    cwe: CWE-843
    regex: '\breinterpret_cast<|= ?\((?:const )?(?:struct )?\w+ ?\*\) ?\(?&?[\w.>-]*(?:buf|data|pkt|packet|payload|\bp\b|ptr|bp)|\*\((?:const )?u?int\d+_t ?\*\)'
    examples:
      match: ['void f(void) { h = (struct header *)packet; }']
      no_match: ['void f(void) { h = (int)size; }']

  - id: c.hint.missing-result
    weakness: memory-safety
    role: hint
    risk: 28
    title: Result that can be null or zero
    cwe: CWE-476
    why: When the input lacks what is looked for, the next use stops the process.
    fix: Test the result first.
    regex: '= ?(?:strr?chr|strstr|strtok(?:_r)?|strpbrk|getenv|\w+GetObjectItem\w*|xmlGetProp) ?\(|\w [/%] \(?\w+(?:->|\.)\w+|\bassert ?\(.*(?i:len|size)'
    examples:
      match: ['void f(void) { colon = strchr(line, 58); }']
      no_match: ['void f(void) { n = strlen(line); }']

  - id: c.hint.path
    weakness: path-traversal
    role: hint
    risk: 36
    title: Path built or opened here
    regex: '"%s[/\\]+%s|(?:^|[^\w.>])(?:f?open(?:at)?|creat|unlink|rename|mkdir|symlink|realpath|chmod|chown|access) ?\([a-z]|\b(?:archive_entry_pathname|zip_get_name|unzGetCurrentFileInfo\w*)\(|\b[io]?fstream \w+\([a-z]|\+ "/" \+'
    examples:
      match: ['void f(char *n) { snprintf(p, sizeof p, "%s/%s", root, n); }']
      no_match: ['void f(void) { fopen("/etc/hosts", "r"); }']

  - id: c.hint.privilege
    weakness: authentication
    role: hint
    risk: 44
    title: Privilege, key or certificate handled here
    regex: '\b(?:set(?:e|re|res)?[ug]id|setgroups|chroot|pam_authenticate|crypt|srand(?:om)?|X509_(?:verify\w*|check_host)|SSL_(?:CTX_)?set_verify|SSL_get_verify_result|\w+_[vV]erify\w*|ignoreSslErrors) ?\(|\b(?:mem|strn?)cmp ?\([^;\n]*(?i:passw|token|secret|digest|hmac|signature)'
    examples:
      match: ['void f(void) { setuid(getuid()); }']
      no_match: ['void f(void) { getpid(); }']
