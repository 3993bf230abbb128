# `(?:^|[^\w.>])` tells a function from a member of the same name.
languages: [c]
selectors:
  - id: c.command
    weakness: command-injection
    role: sink
    risk: 70
    fix: Call `execv` or `posix_spawn` with a fixed program and an argument list.
    call: '(?:^|[^\w.>])(?P<at>_?w?system|_?w?popen|wordexp|WinExec|g_spawn_command_line_a?sync)|\bQProcess::(?:execute|startDetached)'
    examples:
      match: ['void f(char *c) { system(c); }']
      no_match: ['void f(void) { system("sync"); }', 'int system(const char *command);']

  - id: c.program
    weakness: command-injection
    role: sink
    risk: 46
    why: Whoever controls the value chooses the program or library that runs.
    fix: Choose it from a fixed list of absolute paths.
    call: '\b(?:exec[lv]p?e?|dlopen|LoadLibrary(?:Ex)?[AW]?)'
    examples:
      match: ['void f(char **v) { execvp(v[0], v); }']
      no_match: ['void f(char **v) { execv("/bin/ls", v); }']

  - id: c.format
    weakness: format-string
    role: sink
    risk: 66
    fix: Pass the value after a constant format, as in `printf("%s", value)`.
    call:
      0: '\bprintf'
      1: '\b(?:fprintf|dprintf|sprintf|syslog)'
      2: '\bsnprintf'
    # The format is the last argument, and is no macro or translation.
    only_if: '\A(?:printf\(|(?:[fds]printf|syslog)\([^,"]+,|snprintf\([^,"]+,[^,"]+,)\s*[a-z*][\w.>\[\]-]*(?:\(\))?\s*\)\z'
    examples:
      match: ['void f(char *m) { syslog(LOG_INFO, m); }', 'void f(char *m) { printf(m); }']
      no_match: ['void f(char *m) { printf("%s", m); }', 'void f(void) { printf(USAGE); }']

  - id: c.unbounded-copy
    weakness: memory-safety
    role: sink
    risk: 58
    title: Copy with no bound
    cwe: CWE-120
    why: The call writes until the source ends, whatever the size of the target.
    fix: Use `snprintf` or `strlcpy` with the target's size.
    call: {1: '\b(?:strcpy|strcat|stpcpy|wcscpy|wcscat|lstrcpy[AW]?|_tcscpy|vsprintf)'}
    examples:
      match: ['void f(char *n) { char b[8]; strcpy(b, n); }']
      no_match: ['void f(void) { char b[8]; strcpy(b, "ok"); }']

  - id: c.unbounded-format
    weakness: memory-safety
    role: sink
    risk: 60
    title: String formatted with no bound
    cwe: CWE-120
    why: "`%s` writes until the source ends, whatever the size of the target."
    fix: Use `snprintf`, or give the conversion a width.
    call: {-1: '\b(?:sprintf|[fs]scanf)'}
    only_if: '%s|%\['
    examples:
      match: ['void f(char *n) { char b[8]; sprintf(b, "hi %s", n); }']
      no_match: ['void f(int n) { char b[16]; sprintf(b, "%d", n); }']

  - id: c.sql
    weakness: sql-injection
    role: sink
    risk: 50
    call: {1: '\b(?:sqlite3_(?:exec|prepare(?:_v[23])?|get_table)|mysql_(?:real_)?query|PQexec|SQLExecDirect)'}
    examples:
      match: ['void f(char *q) { sqlite3_exec(db, q, 0, 0, 0); }']
      no_match: ['void f(void) { sqlite3_exec(db, "BEGIN", 0, 0, 0); }']
