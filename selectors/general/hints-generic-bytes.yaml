# Lengths and offsets in code that reads raw bytes. A wrong one overruns a buffer, or stops the program.
languages: [c, rust, swift, go, java, kotlin, scala, csharp, dart, other-code]
selectors:
  - id: generic.number-read
    weakness: memory-safety
    role: hint
    risk: 38
    title: Length or offset taken from the data
    regex:
      - '(?i)(?:len|length|size|count|offset|num\w*|index|width|height)\)? (?:[:+|]?=) [^\n;]*(?:(?:read|get|to|load|peek|parse|decode)_?(?:be|le)?_?(?:u?int|[ui](?:8|16|24|32|64)|u?short|u?long|d?word|byte|var)\w*|ntoh\w+|from_[bl]e_bytes|strtou?ll?|ato[il]|from_str_radix)\b'
      - '\w\[[\w +]+\]\)? ?<< ?(?:8|16|24)\b'
    examples:
      match: ['void f() { length = read_u32(input); }']
      no_match: ['void f() { length = 4; }']

  - id: generic.size-arithmetic
    weakness: memory-safety
    role: hint
    risk: 28
    title: Size that may overflow or go below zero
    requires: &raw-bytes '(?i)\b(?:u?int8_t|u8|uint8|unsigned char|char ?\*|size_t|bytes?|byte_?(?:buf|buffer|array|vector)|uint8list|buf|buffer)\b'
    regex: '(?i)(?:len|length|size|bytes|offset|remaining|left|capacity|end) (?:-= [a-z(]|\+= [\w.>-]*(?:len|size)|:?= [^\n;=]*[\w)] ?(?:\*|<<| -| \+) ?[a-z(])'
    examples:
      match: ['void f(size_t w) { size = w * height; }']
      no_match: ['void f(size_t w) { size = w; }']

  - id: generic.bounds-test
    weakness: memory-safety
    role: hint
    risk: 28
    title: Bounds test that may be off, or may overflow
    requires: *raw-bytes
    regex: '\b(?:if|while|guard)\b[^\n]*(?:\w [+*-] [\w.>()-]+ [<>]=? [\w(]| [<>]=? [\w.>()-]+ [+*-] [\w(]|(?i:len|length|size|offset|pos|index)(?:\(\))? [<>]=? [\w.>-]*(?i:len|size|max|end|limit|capacity|remaining))'
    examples:
      match: ['void f(size_t at) { if (at + need > size) fail(); }']
      no_match: ['void f(size_t at) { if (at == 0) fail(); }']

  - id: generic.offset-access
    weakness: memory-safety
    role: hint
    risk: 26
    title: Buffer reached at a computed offset
    requires: *raw-bytes
    regex: '[\w)]\[(?:[\w.>-]+ ?[+*] ?[\w(]|[\w.>]*(?i:len|size|pos|offset)\w*(?: ?- ?\w+)?\]|[\w.>-]+\+\+\]|[a-z][\w. +]*\.\.|\.\.=?[a-z])|\*\w+\+\+|\bwhile ?\(\*'
    examples:
      match: ['void f(char *data) { data[at + 1] = 0; }']
      no_match: ['void f(char *data) { data[0] = 0; }']
