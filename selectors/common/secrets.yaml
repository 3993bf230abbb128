# Credentials that their format gives away. Each example has an escape, so that no scanner takes it for real.
languages: [any]
selectors:
  - &token
    id: secret.github-token
    weakness: hardcoded-secret
    role: flaw
    risk: 90
    in_comments: true
    min_entropy: 3
    unless_secret: '(?i)example|sample|dummy|fake|your|placeholder|redacted|xxxxx|000000|1234567|abcdefg|^Eby8vdM02xNOcqFl'
    title: Hard-coded GitHub token
    trigger: 'gh[pousr]_|github_pat_'
    regex: '\b(?P<secret>gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{60,})'
    examples:
      match:
        - "gh\x70_ptgUzEjfebzJ6sZWdoHIxrXl0gqn87b1PZqZ"
        - "gi\x74hub_pat_rmktsO3U9224xf2MvQyGpl_pErf87038J1ta6sKT4t2WGmABMsBCkotq0ZcfcDOrHIPESvjRmeA6mOOCrl"
      no_match:
        - 'ghp_short'
        - "gh\x70_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"

  - <<: *token
    id: secret.gitlab-token
    title: Hard-coded GitLab token
    trigger: 'gl(?:pat|dt|rt|ptt)-'
    regex: '\b(?P<secret>gl(?:pat|dt|rt|ptt)-[\w.-]{20,})'
    examples:
      match: ["gl\x70at-wBVLuOJm5ug1dTorWLN3"]
      no_match: ["gl\x70at-your-token-goes-right-here"]

  - <<: *token
    id: secret.aws-access-key
    title: Hard-coded AWS access key
    trigger: 'A[KS]IA'
    regex: '\b(?P<secret>A[KS]IA[A-Z0-9]{16})\b'
    examples:
      match: ["AK\x49APHVLS5BCWFSUBUSU"]
      no_match: ["AK\x49AIOSFODNN7EXAMPLE"]

  - <<: *token
    id: secret.aws-secret-key
    title: Hard-coded AWS secret key
    trigger: '(?i)secret'
    regex: '(?i:aws_?secret\w*|secret_?access_?key)["''\]]*\s*[:=,]>?\s*["'']?(?P<secret>[A-Za-z0-9/+]{40})(?:[^\w/+=]|$)'
    examples:
      match: ["aws_secret_access\x5fkey = 9jXPA383NR0esNm5CsiqyM9kvKaxcDkxYZxsKgCn"]
      no_match: ["aws_secret_access\x5fkey = B6nhdddVkMRjMcIFLpuch1HsXAPmEmEXAMPLEKEY"]

  - <<: *token
    id: secret.azure-key
    title: Hard-coded Azure key
    trigger: 'AccountKey=|SharedAccessKey=|\dQ~'
    regex: '(?:AccountKey|SharedAccessKey)=(?P<secret>[A-Za-z0-9+/]{43,}=*)|\b(?P<secret2>[\w~.]{3}\dQ~[\w~.-]{31,34})'
    examples:
      match: ["Accoun\x74Key=pCAFcoACpP4B1nFmccqqpHnXoA3qjud57uKhKz95PP3YTVcFyfBn73K587kvsQEZ5Pu0AHnPZRZrv7z9Fe2r9O=="]
      no_match: ["Accoun\x74Key=${STORAGE_KEY}"]

  - <<: *token
    id: secret.google-api-key
    title: Hard-coded Google API key
    severity: P2
    why: Unless the key is restricted, as keys for browsers should be, anyone can spend its quota.
    trigger: 'AIza'
    regex: '\b(?P<secret>AIza[\w-]{35})'
    examples:
      match: ["AI\x7aaQmcz5NiX9rQ2d3kSODKEVz7ynZan7kaN4qh"]
      no_match: ["AI\x7aaXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"]

  - <<: *token
    id: secret.google-oauth-secret
    title: Hard-coded Google OAuth secret
    trigger: 'GOCSPX-|ya29\.'
    regex: '\b(?P<secret>GOCSPX-[\w-]{28}|ya29\.[\w.-]{50,})'
    examples:
      match: ["GO\x43SPX-zZXYy4oJd48mkQMv05JXYE6HCbfc"]
      no_match: ['ya29.token']

  - <<: *token
    id: secret.slack-token
    title: Hard-coded Slack token
    trigger: 'xox[abeprs]|xapp-'
    regex: '\b(?P<secret>(?:xox[abeprs]|xapp)-\d+-[A-Za-z0-9-]{16,})'
    examples:
      match: ["xo\x78b-917849205180-451187634637-29zgeh6NZ4xGBA2TXCeO48mO"]
      no_match: ['xoxb-your-bot-token']

  - <<: *token
    id: secret.chat-webhook
    title: Hard-coded Slack or Discord webhook
    trigger: 'hooks\.slack\.com|/api/webhooks/'
    regex: '(?:hooks\.slack\.com/services/T\w+/B\w+/|discord(?:app)?\.com/api/webhooks/\d+/)(?P<secret>[\w-]{23,})'
    examples:
      match: ["https://hooks.\x73lack.com/services/TT63HKXKL/BJU7VQAKA/PthIhFYTMEHeHpA2swoXl3Oa"]
      no_match: ["https://hooks.\x73lack.com/services/T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX"]

  - <<: *token
    id: secret.stripe-key
    title: Hard-coded Stripe key
    trigger: 'k_live_|whsec_'
    regex: '\b(?P<secret>[sr]k_live_[A-Za-z0-9]{20,}|whsec_[A-Za-z0-9+/]{32,})'
    examples:
      match: ["sk\x5flive_RdN6uI66DY6Kt73GYCNNCzjq"]
      no_match: ["pk\x5flive_XMxQviBfMjRZNls58xmKYwRN"]

  - <<: *token
    id: secret.model-provider-key
    title: Hard-coded model provider's key
    trigger: '\bsk-|\bhf_|gsk_|xai-|pplx-|r8_'
    regex: '\b(?P<secret>sk-(?:ant|proj|svcacct|admin|or-v1)-[\w-]{32,}|sk-[A-Za-z0-9]{32,}|hf_[A-Za-z0-9]{34}\b|(?:gsk_|xai-|pplx-|r8_)[A-Za-z0-9]{37,})'
    examples:
      match:
        - "sk\x2dant-api03-4fezP75lvPxult4bMbH8W1fZwZ09gklLFQK8eW79hlPER4VoNY1Qt27Sz4Mp"
        - "sk\x2d5FTotxoVuIOHC5ZzGz0usCALaql5IDSJN0xz8yNbjGeD9O6w"
        - "hf\x5fMYtfWqEoOEMXejpetidkzYLRNJTIqbHpkW"
      no_match:
        - "sk\x2dproj-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
        - "sk\x2dspinner-double-bounce-with-a-long-class-name"

  - <<: *token
    id: secret.registry-token
    title: Hard-coded package registry's token
    trigger: 'npm_|pypi-Ag|rubygems_|dckr_pat_|_authToken'
    regex: '\b(?P<secret>npm_[A-Za-z0-9]{36}\b|pypi-Ag[\w-]{50,}|rubygems_[0-9a-f]{48}|dckr_pat_[\w-]{27})|_authToken=(?P<secret2>[\w=-]{30,})'
    examples:
      match:
        - "np\x6d_gnc8ufhrd4PsN4OSlUjPA8i4TUfJxSaU4JjG"
        - "py\x70i-AgAjn2tEGeykk34qGzIRt3zvkydBbr4Rbt9Yjfkh2M0aooJaE6TIl40CUT36R7"
      no_match: ['npm_config_registry']

  - <<: *token
    id: secret.messaging-key
    title: Hard-coded mail or messaging service's key
    trigger: 'SG\.|\bkey-|-us\d|xkeysib-|\bSK[0-9a-f]{4}|\d:AA'
    regex: '\b(?P<secret>SG\.[\w-]{22}\.[\w-]{43}|key-[0-9a-f]{32}\b|[0-9a-f]{32}-us\d\d?\b|xkeysib-[0-9a-f]{64}-\w{16}|SK[0-9a-f]{32}\b|\d{8,10}:AA[\w-]{33})'
    examples:
      match:
        - "SG\x2eSyv2l1HLmgEN56wt7P15AM.Vc0OnqL2ZQLtY5EO1vZ1f5p5u4gQScMuHE9w7flTcFH"
        - "SK\x37162a4930278010f46b7b9cc15df2996"
        - "65\x32307645:AAW6A8O71AuWNnqrGfbzqMsR6PiNWuf7YkN"
      no_match: ['key-value']

  - <<: *token
    id: secret.cloud-token
    title: Hard-coded cloud service's token
    trigger: 'do[opr]_v1_|hv[sb]\.|atlasv1|dapi|dp\.[ps]t|glsa_|glc_|pscale_|sbp_|tskey-|nfp_|AGE-SECRET'
    regex: '\b(?P<secret>do[opr]_v1_[0-9a-f]{64}|hv[sb]\.[\w-]{24,}|\w{14}\.atlasv1\.[\w=-]{60,}|dapi[0-9a-f]{32}|dp\.[ps]t\.[\w.]{40,}|(?:glsa|glc|sbp|nfp|pscale_(?:tkn|pw))_[\w+/=.-]{36,}|tskey-\w+-\w+-\w{20,}|AGE-SECRET-KEY-1[A-Z0-9]{58})'
    examples:
      match:
        - "do\x70_v1_2686f3a0e652733a942505681aab55611518f364cffabdc1154b797b6bcb376b"
        - "hv\x73.lInbbhms0SUu8IF8c8tZUZzk"
      no_match: ['hvs.configure']

  - <<: *token
    id: secret.saas-token
    title: Hard-coded hosted service's token
    trigger: 'shp(?:at|ca|pa|ss)_|sq0|ATATT3|lin_api_|ntn_|PMAK-|sntry[su]_|NRAK-|figd_|sq[apu]_'
    regex: '\b(?P<secret>shp(?:at|ca|pa|ss)_[0-9a-f]{32}|sq0(?:atp|csp)-[\w-]{22,}|(?:ATATT3|lin_api_|ntn_|PMAK-|sntry[su]_|figd_|sq[apu]_)[\w=+/-]{40,}|NRAK-[A-Z0-9]{27})'
    examples:
      match:
        - "sh\x70at_4cebb0e4e0d63a912f5157a00cd74145"
        - "li\x6e_api_MsoBVuIOxkUw7R1IQ9K7wqMv9IcIjxK32mFE1he4"
      no_match: ['lin_api_key']

  - <<: *token
    id: secret.jwt
    title: Hard-coded JSON Web Token
    severity: P2
    risk: 60
    why: Until it expires, whoever reads the token can act as its subject.
    in_tests: false
    unless_paths: '(?i)\.(?:md|mdx|rst|adoc)$|(?:^|/)docs?/|swagger|openapi'
    trigger: 'eyJ'
    regex: '\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.(?P<secret>[\w-]{20,})'
    examples:
      match: ["ey\x4ahbGciOiJIUzI1NiJ9.eyJzdWIiOiJhZG1pbiJ9.BY6csm2R9m0lmT6V7ffa4a9sHHHBefHOvQkOmGSJdSd"]
      no_match: ["ey\x4ahbGciOiJub25lIn0.eyJzdWIiOiJhZG1pbiJ9."]

  - &private-key
    <<: *token
    id: secret.private-key
    title: Private key in the repository
    cwe: CWE-321
    trigger: 'PRIVATE KEY'
    unless_secret: '(?i)example|placeholder|xxxxxxxx'
    unless_paths: &development '(?i)\.(?:md|mdx|rst|adoc)$|^dev/|(?:^|/)docs?/|(?:localhost|snakeoil)[^/]*$'
    unless_file: &signs-tokens '(?i)\bjw[st]\.(?:sign|encode)\('
    regex: >-
      (?P<at>-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----)(?:[\s"'`+,.#*/]|\\[rn]|[A-Z][\w-]+: .*)*(?P<secret>[A-Za-z0-9+/]{32,}=*(?:(?:[\s"'`+,.#*]|\\[rn])+[A-Za-z0-9+/=]{16,})*(?:(?:[\s"'`+,.#*]|\\[rn])+[A-Za-z0-9+/=]{1,15})?)
    examples:
      match:
        - "-----BEGIN RSA PRIV\x41TE KEY-----\nOMmkjJTiM1dI0w38fT8dY1MjIlqNdsE43rnPEWsHSW9d4is6AcawHM262xemBRfZ\nAq7w==\n-----END RSA PRIVATE KEY-----"
        - "{\"private_key\": \"-----BEGIN PRIV\x41TE KEY-----\\nOMmkjJTiM1dI0w38fT8dY1MjIlqNdsE43rnPEWsHSW9d4is6AcawHM262xemBRfZ\\n\"}"
      no_match: ["pem = '-----BEGIN PRIV\x41TE KEY-----' + body + '-----END PRIVATE KEY-----'"]

  - <<: *private-key
    id: secret.development-private-key
    title: Private key in documents or development files
    severity: P2
    risk: 60
    why: Such a key is often made to be thrown away, but whatever trusts it is open to anyone who reads it.
    paths: *development
    unless_paths: null
    unless_file: null
    examples:
      file: localhost.key
      match: ["-----BEGIN PRIV\x41TE KEY-----\nOMmkjJTiM1dI0w38fT8dY1MjIlqNdsE43rnPEWsHSW9d4is6AcawHM262xemBRfZ"]
      no_match: ["-----BEGIN PRIV\x41TE KEY-----\n..."]

  - <<: *private-key
    id: secret.token-private-key
    title: Hard-coded private key that signs tokens
    grants: [signing-key]
    unless_file: null
    requires: *signs-tokens
    examples:
      match: ["key = '-----BEGIN PRIV\x41TE KEY-----\\nOMmkjJTiM1dI0w38fT8dY1MjIlqNdsE43rnPEWsHSW9d4is6AcawHM262xemBRfZ'\njwt.sign(user, key)"]
      no_match: ['jwt.sign(user, readKey("PRIVATE KEY"))']
