# Places with no dangerous call, or with one that only a reader can judge.
languages: [csharp]
selectors:
  - id: cs.hint.handler
    weakness: missing-authorization
    role: hint
    risk: 30
    title: Request handler that may lack an access check
    regex: '\[Http(?:Get|Post|Put|Patch|Delete)\b|\[WebMethod\b|\.Map(?:Get|Post|Put|Patch|Delete)\(|\bpublic (?:async )?(?:Task<)?I?ActionResult\b|\bProcessRequest\('
    examples:
      match: ['class A { [HttpPost] public void Add() {} }']
      no_match: ['class A { [Obsolete] public void Add() {} }']

  - id: cs.hint.opened
    weakness: missing-authorization
    role: hint
    risk: 46
    title: Protection turned off
    regex: '\b(?:AllowAnonymous|IgnoreAntiforgeryToken|DisableAntiforgery|AllowAnyOrigin|AllowHtml|DisableRequestSizeLimit|ServeUnknownFileTypes)\b|\bValidateInput\(false|\b(?:Validate(?:Issuer|Audience|Lifetime)\w*|RequireHttpsMetadata|RequireExpirationTime|HttpOnly|Secure)\s*=\s*false'
    examples:
      match: ['class A { [AllowAnonymous] public void Export() {} }']
      no_match: ['class A { [Authorize] public void Export() {} }']

  - id: cs.hint.access-decision
    weakness: missing-authorization
    role: hint
    risk: 36
    title: Access decision
    regex: '\b(?:IsInRole|Is(?:Admin|Owner|Authenticated|Authorized|SuperUser)\w*|Has(?:Permission|Access|Claim|Role)\w*|AuthorizeAsync|\w*SignInAsync|CheckPassword\w*|ResetPassword\w*|TryUpdateModel\w*)\b|\b(?:Forbid|Unauthorized\w*)\(|\b(?:User|Owner|Tenant)Id [!=]='
    examples:
      match: ['class A { bool F() { return User.IsInRole("admin"); } }']
      no_match: ['class A { bool F() { return User.IsNew; } }']

  - id: cs.hint.request-input
    weakness: incomplete-validation
    role: hint
    risk: 34
    title: Request data read here
    regex: '\b[rR]equest(?:\.(?:Query|QueryString|Form|Params|Headers|Cookies|Files|Path|RawUrl|Url|Host|Body|InputStream)\b|\[")|\[From(?:Query|Route|Form|Header|Body)\b'
    examples:
      match: ['class A { string F() { return Request.Query["name"]; } }']
      no_match: ['class A { string F() { return Request.Method; } }']

  - id: cs.hint.path-built
    weakness: path-traversal
    role: hint
    risk: 40
    title: Path built or checked here
    why: "`Path.Combine` keeps `..`, and drops the base folder when a later part is absolute."
    regex: '\bPath\.(?:(?:Combine|Join)\(.*, *[a-z_][\w.]*(?:\(.*\))?\)|(?:GetFullPath|IsPathRooted|GetExtension)\()|\b(?:UrlDecode|UnescapeDataString)\('
    examples:
      match: ['class A { string F() { return Path.Combine(root, name); } }']
      no_match: ['class A { string F() { return Path.Combine(root, "logs"); } }']

  - id: cs.hint.foreign-name
    weakness: path-traversal
    role: hint
    risk: 56
    title: File name from an archive or an upload
    regex: '\b\w*[eE]ntry\.(?:FullName|Key|FileName|Name|LinkName)\b|\b\w*(?:[fF]ile|[uU]pload|Disposition)\.FileName\b'
    requires: 'Zip|Archive|Tar[A-Z]|IFormFile|PostedFile|ContentDisposition|FileUpload'
    examples:
      match: ['class A { string F(IFormFile file) { return file.FileName; } }']
      no_match: ['class A { long F(IFormFile file) { return file.Length; } }']

  - id: cs.hint.xml-parser
    weakness: xxe
    role: hint
    risk: 50
    regex: '\bnew (?:XmlDocument|XmlTextReader|XPathDocument|XslCompiledTransform|XmlReaderSettings)\b|\.LoadXml\(|\bDtdProcessing\.Parse\b|\bProhibitDtd = false|\bXmlReader\.Create\('
    examples:
      match: ['class A { void F() { doc.LoadXml(text); } }']
      no_match: ['class A { void F() { doc.Save(path); } }']

  - id: cs.hint.object-graph
    weakness: deserialization
    role: hint
    risk: 50
    regex: '\bTypeNameHandling\.(?:All|Auto|Objects)\b|\bnew (?:BinaryFormatter|JavaScriptSerializer|(?:Xml|DataContract)Serializer\([a-zT])|\bBindToType\(|\bActivator\.CreateInstance\([a-z]|\bTypeless'
    examples:
      match: ['class A { void F() { new XmlSerializer(type); } }']
      no_match: ['class A { void F() { new StringBuilder(); } }']

  - id: cs.hint.token
    weakness: token-verification
    role: hint
    risk: 44
    title: Token, key or signature handled here
    regex:
      - '\.(?:ReadJwtToken|ValidateToken|CheckSignature|Verify(?:Data|Hash|Signature))\w*\(|\b(?:TokenValidationParameters|SymmetricSecurityKey|Rfc2898DeriveBytes|PasswordDeriveBytes|SslPolicyErrors)\b'
      - '\bnew Random\(|\b(?:MD5|SHA1)\.(?:Create|HashData)\(|\.(?:IV|Key) = '
    examples:
      match: ['class A { void F() { handler.ReadJwtToken(raw); } }']
      no_match: ['class A { void F() { reader.ReadLine(); } }']

  - id: cs.hint.markup
    weakness: xss
    role: hint
    risk: 42
    title: Markup built here
    regex: '\.InnerHtml\s*\+?=|\(MarkupString\)|\$@?"[^"\n]*<\w[^\n]*\{\w|<\w[^"\n]*" ?\+ ?[a-zA-Z]|\bHtmlDecode\(|"text/html'
    examples:
      match: ['class A { string F() { return $"<td>{name}</td>"; } }']
      no_match: ['class A { string F() { return "<td></td>"; } }']

  - id: cs.hint.url-check
    weakness: open-redirect
    role: hint
    risk: 42
    title: Home-made check of a URL
    regex: '(?i:url|uri|host|origin)\w*\.(?:StartsWith|EndsWith|Contains)\(|\bUri\.(?:IsWellFormedUriString|TryCreate)\(|\.IsAbsoluteUri\b|\b(?i:return|redirect)Ur[il]\b|\bAllowAutoRedirect\b'
    examples:
      match: ['class A { bool F() { return url.StartsWith("/"); } }']
      no_match: ['class A { bool F() { return line.StartsWith("#"); } }']

  - id: cs.hint.unbounded
    weakness: resource-exhaustion
    role: hint
    risk: 34
    cwe: CWE-770
    regex: '\b(?:new|stackalloc) \w+\[[a-z][\w.]*\]|\.(?:ReadToEnd(?:Async)?|ReadU?Int(?:32|64))\(|\.(?:ReadBytes|Rent)\([a-z]|\bnew (?:GZip|Deflate|Brotli)Stream\(|\bnew Regex\([a-z$]|\b(?:Unsafe\.(?:Add|Copy\w*)|Marshal\.Copy|Buffer\.MemoryCopy)\b'
    examples:
      match: ['class A { void F() { var b = new byte[length]; } }']
      no_match: ['class A { void F() { var b = new byte[16]; } }']
