languages: [ruby]
selectors:
  - id: rb.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\b(?:ssl_)?verify_mode(?: =>?|:) OpenSSL::SSL::VERIFY_NONE\b|\b(?:verify_ssl|ssl_verify_peer|ssl_verifypeer)(?: =>|:) false\b'
    unless_in_scope: '\b(?:if|unless) .*(?i:insecure|skip|verif|ignore|disable)'
    examples:
      match: ['http.verify_mode = OpenSSL::SSL::VERIFY_NONE']
      no_match: ['http.verify_mode = OpenSSL::SSL::VERIFY_PEER', 'http.verify_mode = OpenSSL::SSL::VERIFY_NONE if insecure']

  - id: rb.permit-all
    weakness: mass-assignment
    role: flaw
    risk: 70
    in_tests: false
    fix: Name the fields in `permit`.
    regex: '\.(?:new|create!?|update!?|update_attributes!?|assign_attributes)[( ]params(?:\.require\(:\w+\)|\[:\w+\])?\.(?:permit!|to_unsafe_h)|\bparams\.require\(:\w+\)\.permit!|\bpermit_all_parameters = true'
    examples:
      match: ['user.update(params.require(:user).permit!)']
      no_match: ['user.update(params.require(:user).permit(:name))']

  - id: rb.request-chooses-method
    weakness: unsafe-reflection
    role: flaw
    risk: 80
    regex: '\.(?:send|public_send|__send__|try|method)[( ]params(?:\[:\w+\])+(?:\.to_sym)?\s*(?:[,)]|$)'
    unless_in_scope: 'include\?|\.in\?|\bcase params'
    examples:
      match: ['record.send(params[:action_name])']
      no_match: ['record.send(:rename, params[:name])']

  - id: rb.request-chooses-sql
    weakness: sql-injection
    role: flaw
    risk: 80
    severity: P1
    why: This method takes a string as SQL, and the string comes from the request.
    regex: '\.(?:where|group|having|joins|from|select|calculate|lock|delete_by|destroy_by)\(params(?:\[:\w+\])+\)'
    unless_in_scope: 'include\?|\.in\?|\bcase params'
    examples:
      match: ['Order.group(params[:by])']
      no_match: ['Order.where(id: params[:id])']

  - id: rb.unverified-token
    weakness: token-verification
    role: flaw
    risk: 70
    in_tests: false
    regex: '\bJWT\.decode\([^,\n]+, [^,\n]+, false\b'
    unless_file: '\bJWT\.decode\([^,\n]+, [^,\n]+, true\b|\bverify'
    examples:
      match: ['claims = JWT.decode(token, nil, false)']
      no_match: ['claims = JWT.decode(token, key, true, algorithm: "HS256")']

  - id: rb.xml-entities
    weakness: xxe
    role: flaw
    risk: 70
    severity: P1
    in_tests: false
    regex: '\b(?:config|conf|cfg|c|options)(?:\.\w+)*\.noent\b|\bParseOptions::NOENT\b'
    examples:
      match: ['Nokogiri::XML(text) { |config| config.noent }']
      no_match: ['Nokogiri::XML(text) { |config| config.nonet }']

  - id: rb.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\bCipher(?:::Cipher)?\.new\(["\x27](?i:des|rc[24]|bf|[\w-]+-ecb)\b|\bPKey::RSA\.(?:new|generate)\((?:512|1024)\)'
    examples:
      match: ['OpenSSL::Cipher.new("aes-128-ecb")']
      no_match: ['OpenSSL::Cipher.new("aes-256-gcm")']

  - id: rb.password-hash
    weakness: weak-hash
    role: flaw
    title: Password hashed with a fast hash
    cwe: CWE-916
    in_tests: false
    regex: '\bDigest::(?:MD5|SHA1)\.\w*digest\([^()\n]*(?i:passw)'
    examples:
      match: ['Digest::MD5.hexdigest(password)']
      no_match: ['Digest::MD5.hexdigest(email)']
