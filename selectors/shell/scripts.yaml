languages: [shell]
selectors:
  - id: sh.eval
    weakness: command-injection
    role: sink
    risk: 56
    fix: Keep the command in an array, and expand it as `"${command[@]}"`.
    trigger: '\beval\s|\b(?:ba)?sh -c\s'
    query: |
      ((command name: (command_name) @name argument: (_) @value) @match (#eq? @name "eval"))
      ((command name: (command_name) @name argument: (word) @flag . argument: (_) @value) @match
       (#any-of? @name "sh" "bash") (#eq? @flag "-c"))
    # What a fixed program prints to set up the shell.
    unless: '\Aeval "?\$\([^$]*\)"?\z'
    examples:
      match: ['eval "ls $1"', 'bash -c "convert $name"']
      no_match: ['eval "$(ssh-agent -s)"', 'bash -c "ls"', '# eval "$1"']

  - id: sh.download-over-http
    weakness: insecure-download
    role: flaw
    risk: 65
    in_tests: false
    regex: '\b(?:curl|wget)\b[^|\n]*(?:\bhttp://\w|\s(?:-k|--insecure|--no-check-certificate)\s)[^|\n]*\|\s*(?:sudo (?:-\w+ )*)?(?:ba|z)?sh\b'
    unless: 'http://(?:localhost|127\.)'
    examples:
      match: ['curl -s http://example.com/install.sh | sudo bash']
      no_match: ['curl -s https://example.com/install.sh | sudo bash']

  - id: sh.hint.unverified
    weakness: insecure-download
    role: hint
    risk: 36
    regex: '\b(?:curl|wget)\b[^\n]*(?:\|\s*(?:sudo )?(?:ba|z)?sh\b|\s(?:-k|--insecure|--no-check-certificate)\b)|StrictHostKeyChecking[= ]no|--(?:allow-unauthenticated|nogpgcheck)'
    examples:
      match: ['curl -k https://example.com/a.tgz']
      no_match: ['curl -fO https://example.com/a.tgz']

  - id: sh.hint.shared-file
    weakness: insecure-file
    role: hint
    risk: 32
    regex: '(?:>>?|=|-o) ?"?/(?:var/)?tmp/[\w$.]|\bchmod (?:-R )?(?:0?777|0?666|[ao]\+r?w)|\bmktemp -u\b|\bumask 0+\b'
    examples:
      match: ['echo "$pid" > /tmp/app.pid']
      no_match: ['file=$(mktemp)']

  - id: sh.hint.expansion
    weakness: command-injection
    role: hint
    risk: 30
    title: Variable that can become code or options
    regex: '\b(?:ssh|su|sed|awk|perl|python3?|mysql|psql|sqlite3|xargs)\b[^\n|;]*"[^"\n]+\$\{?\w|\brm -\w+ \$|^\s*(?:source|\.) "?\$\{?\w+\}?"?$|\$\{?(?:QUERY_STRING|HTTP_[A-Z_]+|PATH_INFO|SSH_ORIGINAL_COMMAND)\b'
    examples:
      match: ['ssh host "cat $name"', 'rm -rf $target']
      no_match: ['rm -rf "$target"']
