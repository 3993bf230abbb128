languages: [php]
selectors:
  - id: php.tls-unverified
    weakness: tls-verification
    role: flaw
    risk: 65
    in_tests: false
    regex: '\bCURLOPT_SSL_VERIFY(?:PEER|HOST)\s*(?:,|=>)\s*(?i:false|0)\b|["\x27](?:verify_peer|sslverify)["\x27]\s*=>\s*false\b'
    unless_in_scope: '\bif ?\(.*(?i:insecure|skip|verif|ignore|disable|self_?signed)'
    examples:
      match: ['<?php curl_setopt($handle, CURLOPT_SSL_VERIFYPEER, false);']
      no_match: ['<?php curl_setopt($handle, CURLOPT_SSL_VERIFYPEER, true);']

  - id: php.extract-request
    weakness: mass-assignment
    role: flaw
    risk: 80
    title: Request overwrites variables
    cwe: CWE-621
    why: The caller can set any variable in this scope, including those that decide access.
    fix: Read each parameter by name.
    regex: '\bextract\(\s*\$_(?:GET|POST|REQUEST|COOKIE)\s*(?:,\s*EXTR_OVERWRITE\s*)?\)'
    examples:
      match: ['<?php extract($_POST);']
      no_match: ['<?php extract($_POST, EXTR_SKIP);']

  - id: php.xml-entities
    weakness: xxe
    role: flaw
    risk: 75
    severity: P1
    in_tests: false
    fix: Leave out `LIBXML_NOENT`.
    regex: '(?:loadXML|simplexml_load_\w+|SimpleXMLElement|->load|->XML)\([^;]*\bLIBXML_NOENT\b|->substituteEntities = true'
    unless_file: 'libxml_disable_entity_loader\((?:true)?\)|libxml_set_external_entity_loader|LIBXML_NO_XXE'
    examples:
      match: ['<?php $doc->loadXML($text, LIBXML_NOENT | LIBXML_DTDLOAD);']
      no_match: ['<?php $doc->loadXML($text, LIBXML_NONET);']

  - id: php.password-hash
    weakness: weak-hash
    role: flaw
    title: Password hashed with a fast hash
    cwe: CWE-916
    in_tests: false
    fix: Use `password_hash` and `password_verify`.
    regex: '\b(?:md5|sha1)\(\s*\$[\w>\["\x27-]*(?i:pass(?:word|wd)?|pwd)(?:_\w+)?["\x27\]]*\s*\)'
    examples:
      match: ['<?php $hash = md5($_POST["password"]);']
      no_match: ['<?php $key = md5($path);']

  - id: php.predictable-secret
    weakness: weak-random
    role: flaw
    risk: 60
    in_tests: false
    fix: Use `random_bytes` or `random_int`.
    regex: '(?i:token|secret|password|nonce|salt|otp|api_?key)["\x27\]]* ?=>? ?(?:(?:md5|sha1|substr|base64_encode)\()*(?:mt_rand|rand|uniqid|microtime|time|str_shuffle)\('
    examples:
      match: ['<?php $token = md5(uniqid());']
      no_match: ['<?php $token = bin2hex(random_bytes(16));']

  - id: php.weak-cipher
    weakness: weak-crypto
    role: flaw
    in_tests: false
    regex: '\bopenssl_encrypt\([^,;]+,\s*["\x27](?i:des|rc[24]|bf|[\w-]+-ecb)\b|\bmcrypt_encrypt\([^;]*MCRYPT_(?:MODE_ECB|DES)\b'
    examples:
      match: ['<?php openssl_encrypt($text, "aes-128-ecb", $key);']
      no_match: ['<?php openssl_encrypt($text, "aes-256-gcm", $key, 0, $iv, $tag);']

  - id: php.upload-keeps-name
    weakness: file-upload
    role: flaw
    risk: 80
    regex: '\bmove_uploaded_file\([^,;]+,[^;]*\$_FILES\[[^\]]+\]\[["\x27]name["\x27]\]'
    unless_file: '(?i)pathinfo|extension|getimagesize|finfo|mime|preg_match|in_array|strrpos|explode'
    examples:
      match: ['<?php move_uploaded_file($_FILES["f"]["tmp_name"], "up/" . $_FILES["f"]["name"]);']
      no_match: ['<?php move_uploaded_file($_FILES["f"]["tmp_name"], "up/" . $id . ".png");']
