languages: [go]
selectors:
  - id: go.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\bInsecureSkipVerify\s*[:=]\s*true\b|\bssh\.InsecureIgnoreHostKey\('
    # Its own check, or a setting that the operator has to turn on.
    unless_in_scope: 'Verify(?:PeerCertificate|Connection)|\b(?:if|case) .*(?i:insecure|skip|verify|ignore)'
    examples:
      match: ['var c = &tls.Config{InsecureSkipVerify: true}']
      no_match:
        - 'var c = &tls.Config{InsecureSkipVerify: false}'
        - "func f() {\n\tif opts.Insecure {\n\t\tc.InsecureSkipVerify = true\n\t}\n}"

  - id: go.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\b(?:des\.New(?:TripleDES)?Cipher|rc4\.NewCipher)\(|\brsa\.GenerateKey\([\w.]+, (?:512|768|1024)\)|\bMinVersion: +tls\.Version(?:SSL30|TLS10)\b'
    examples:
      match: ['func f() { rc4.NewCipher(key) }', 'func f() { rsa.GenerateKey(rand.Reader, 1024) }']
      no_match: ['func f() { rsa.GenerateKey(rand.Reader, 3072) }']

  - id: go.password-hash
    weakness: weak-hash
    role: flaw
    title: Password hashed with a fast hash
    cwe: CWE-916
    regex: '\b(?:md5|sha1)\.Sum\(\[\]byte\([^()]*(?i:passw|pwd)'
    examples:
      match: ['func f() { md5.Sum([]byte(password)) }']
      no_match: ['func f() { md5.Sum([]byte(body)) }']

  - id: go.predictable-secret
    weakness: weak-random
    role: flaw
    risk: 60
    in_tests: false
    fix: Use `crypto/rand`.
    regex: '\brand\.(?:Intn|IntN|Int(?:31|63)n?|Uint(?:32|64))\('
    requires: '"math/rand(?:/v2)?"'
    only_in_scope: '\Afunc (?:\([^)]*\) )?(?i:gen|new|create|make|rand)\w*(?:Token|Secret|Password|Nonce|Salt|OTP|SessionI[Dd]|A[Pp][Ii]Key)\('
    examples:
      match: ["import \"math/rand\"\nfunc newToken() int { return rand.Intn(1000000) }"]
      no_match: ["import \"math/rand\"\nfunc jitter() int { return rand.Intn(100) }"]

  - id: go.unsigned-token
    weakness: token-verification
    role: flaw
    risk: 75
    in_tests: false
    regex: '\breturn jwt\.UnsafeAllowNoneSignatureType\b'
    examples:
      match: ['func key(t *jwt.Token) (any, error) { return jwt.UnsafeAllowNoneSignatureType, nil }']
      no_match: ['func key(t *jwt.Token) (any, error) { return secret, nil }']

  - id: go.zip-slip
    weakness: archive-extraction
    role: flaw
    risk: 80
    fix: Refuse an entry unless `filepath.IsLocal` accepts its name.
    regex: '\b(?:file)?path\.Join\([\w.]+, (?:h|hdr|header|f|zf|file|entry)\.Name\)'
    only_in_scope: '(?s)(?:\b(?:tar|zip)\.(?:New|Open)Reader\(|range \w+\.File\b).*\bos\.(?:Create|OpenFile|WriteFile)\('
    unless_in_scope: '"\.\.|HasPrefix\(|\.Rel\(|IsLocal\(|(?i:valid|safe|saniti|secure|within|inside|escape|check)\w*\('
    examples:
      match: ["func unzip(r *zip.Reader) {\n\tfor _, f := range r.File {\n\t\tos.Create(filepath.Join(dest, f.Name))\n\t}\n}"]
      no_match: ["func unzip(r *zip.Reader) {\n\tfor _, f := range r.File {\n\t\tif filepath.IsLocal(f.Name) {\n\t\t\tos.Create(filepath.Join(dest, f.Name))\n\t\t}\n\t}\n}"]

  - id: go.any-origin
    weakness: cors
    role: flaw
    risk: 65
    in_tests: false
    regex: '"Access-Control-Allow-Origin", [\w.]+\.(?:Header\.Get|GetHeader)\("Origin"\)'
    only_in_scope: 'Allow-Credentials", "true"'
    unless_in_scope: '\bif .*(?i:origin)'
    examples:
      match: ["func f() {\n\th.Set(\"Access-Control-Allow-Origin\", r.Header.Get(\"Origin\"))\n\th.Set(\"Access-Control-Allow-Credentials\", \"true\")\n}"]
      no_match: ['func f() { h.Set("Access-Control-Allow-Origin", "*") }']
