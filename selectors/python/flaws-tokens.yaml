# Tokens, signatures and secrets handled in a way that is wrong as it stands.
languages: [python]
selectors:
  - id: py.token.unverified
    weakness: token-verification
    role: flaw
    risk: 80
    in_tests: false
    regex: '["'']verify_signature["'']\s*:\s*False|\bjwt\.decode\([^()]*\bverify\s*=\s*False|\balgorithms\s*=\s*\[[^\]]*["''](?i:none)["'']'
    trigger: 'verify_signature|\bjwt\.decode\(|\balgorithms\s*='
    unless_in_scope: '(?s)\bdecode\(.*\bdecode\(|\bunverified\w*(?:\[|\.get\()["'']iss["'']'
    examples:
      match: ['claims = jwt.decode(token, options={"verify_signature": False})',
              'claims = jwt.decode(token, key, algorithms=["HS256", "none"])']
      no_match:
        - 'claims = jwt.decode(token, key, algorithms=["HS256"])'
        - |
          def keys_for(token):
              unverified = jwt.decode(token, options={"verify_signature": False})
              return KEYS[unverified["iss"]]

  - id: py.token.failure-ignored
    weakness: token-verification
    role: flaw
    risk: 78
    in_tests: false
    title: Failed signature check ignored
    why: The handler only logs the bad signature, and the code goes on as if it were good.
    fix: Raise, or return a refusal, from the handler.
    trigger: '\bexcept [\w.(]*(?:InvalidSignature|BadSignature|Verification(?:Error|Failed))'
    query: |
      ((block (try_statement (except_clause (block) @body) @match .) . (_) @after)
       (#match? @match "^except [\\w.(]*(InvalidSignature|BadSignature|Verification(Error|Failed))")
       (#match? @body "^(pass|print\\(.*|[\\w.]*(?i:log)\\w*\\.\\w+\\(.*)$")
       (#not-match? @after "^(raise|try|return( False| None)?$)"))
    examples:
      match:
        - |
          def accept(key, signature, data):
              try:
                  key.verify(signature, data)
              except InvalidSignature:
                  log.warning("bad signature")
              return parse(data)
      no_match:
        - |
          def accept(key, signature, data):
              try:
                  key.verify(signature, data)
                  return True
              except InvalidSignature:
                  log.warning("bad signature")
              return False

  - id: py.token.variable-time
    weakness: timing-leak
    role: flaw
    risk: 66
    in_tests: false
    trigger: '\bhmac\.(?:new|digest)\(|\bHMAC\('
    regex: '(?i)\b\w*(?:signature|digest|mac|sig)(?:\(\))? *[!=]= *[a-z_][\w.]*|[\w)\]] *[!=]= *[\w.]*(?:signature|digest|mac|sig)\b'
    only_in_scope: '(?i)hmac'
    examples:
      match: ["def ok(body, given):\n    return hmac.new(key, body, sha256).hexdigest() == given"]
      no_match: ["def ok(body, given):\n    return compare_digest(hmac.new(key, body, sha256).digest(), given)"]

  - id: py.exposure.logged-credential
    weakness: information-exposure
    role: flaw
    risk: 62
    in_tests: false
    cwe: CWE-532
    title: Credential written to a log
    why: Logs are kept longer, and read by more people, than the credential should be.
    fix: Log an identifier in place of the credential.
    trigger: '(?i:log(?:ger|ging)?)\.(?:debug|info|warning|warn|error|exception|critical)\('
    regex: '(?i:log(?:ger|ging)?)\.(?:debug|info|warning|warn|error|exception|critical)\(\s*(?:f"[^"\n]*\{|f''[^''\n]*\{|(?:"[^"\n]*"|''[^''\n]*'')\s*(?:,|%|\+|\.format\()[\w\s.,(]*?\b)(?:\w+\.)*(?:password|passwd|secret_key|client_secret|private_key|api_key|(?:access|refresh|auth|session)_token|request\.(?:headers|cookies))\s*[,)}]'
    examples:
      match: ['log.info("signing in %s with %s", name, password)', 'logger.debug(f"got {user.api_key}")']
      no_match: ['log.info("wrong password, try again")', 'logger.debug(f"got {user.api_key_id}")']
