# The classes of flaw that this profile reports. `severity` is the worst that one finding can be.
# `cvss` holds its usual base metrics, which profile.yaml adjusts and a model may replace.
command-injection:
  title: Command injection
  cwe: CWE-78
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: A shell reads the value as commands, so whoever controls it runs programs on the host.
  fix: Run the program with an argument list and no shell.
  grants: [code-execution]
argument-injection:
  title: Argument injection
  cwe: CWE-88
  severity: P1
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: A value that starts with a dash becomes an option, and many programs have options that run commands
    or write files.
  fix: Put `--` before untrusted arguments, or reject values that start with a dash.
code-injection:
  title: Code injection
  cwe: CWE-94
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: The value is run as code, with all the rights of the process.
  fix: Parse the value as data, or look it up in a fixed table.
  grants: [code-execution]
sql-injection:
  title: SQL injection
  cwe: CWE-89
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: The value becomes part of the query's text, so it can read or change any data that the connection can.
  fix: Pass values as bound parameters, and choose identifiers from a fixed list.
  grants: [data-access]
nosql-injection:
  title: NoSQL injection
  cwe: CWE-943
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: An object in place of a string adds query operators, which can skip a password check or dump a collection.
  fix: Convert the value to a string, or wrap it in `$eq`. Never build `$where` from input.
  grants: [data-access]
ldap-injection:
  title: LDAP injection
  cwe: CWE-90
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: Filter syntax in the value changes which entries match.
  fix: Escape the value with the library's filter escaping.
  grants: [data-access]
xpath-injection:
  title: XPath injection
  cwe: CWE-643
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N
  why: Quotes in the value change the expression and select other nodes.
  fix: Pass the value as an XPath variable.
  grants: [data-access]
template-injection:
  title: Template injection
  cwe: CWE-1336
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: The value is compiled as a template, and template languages can reach the runtime.
  fix: Keep the template constant and pass the value as a variable.
  grants: [code-execution]
header-injection:
  title: Header injection
  cwe: CWE-113
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:L/A:N
  why: A line break or a chosen name adds headers to the message.
  fix: Reject line breaks, and choose header names from a fixed list.
log-injection:
  title: Log injection
  cwe: CWE-117
  severity: P2
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:L/A:N
  why: Line breaks in the value forge log entries.
  fix: Encode the value, or log it as a structured field.
xss:
  title: Cross-site scripting
  cwe: CWE-79
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N
  why: Markup in the value runs as script in the browser of whoever views the page.
  fix: Escape the value for where it lands, or insert it as text.
  grants: [victim-session]
path-traversal:
  title: Path traversal
  cwe: CWE-22
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N
  why: A `..` or an absolute path in the value reaches files outside the intended folder.
  fix: Resolve the path, then check that it is still inside the base folder.
  grants: [file-access]
archive-extraction:
  title: Unsafe archive extraction
  cwe: CWE-22
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:R/S:U/C:N/I:H/A:H
  why: An entry's name or link can point outside the target folder and overwrite files there.
  fix: Check each entry's resolved path, or use the library's safe extraction filter.
  grants: [file-access]
file-upload:
  title: Unrestricted upload
  cwe: CWE-434
  severity: P1
  cvss: AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H
  why: An uploaded file of any type can be served or run as code.
  fix: Allow known types only, and store uploads under generated names outside the web root.
ssrf:
  title: Server-side request forgery
  cwe: CWE-918
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:N/A:N
  why: The server sends a request to a host that the caller picks, including internal services and cloud metadata.
  fix: Allow known hosts only, and check the address again after each redirect.
  grants: [internal-network]
open-redirect:
  title: Open redirect
  cwe: CWE-601
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N
  why: A link to this site can send its users on to any other.
  fix: Redirect only to local paths or known hosts.
xxe:
  title: XML external entities
  cwe: CWE-611
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:L
  why: Entities in the document read local files or make requests.
  fix: Turn off entity resolution and DTD loading.
  grants: [file-access]
deserialization:
  title: Unsafe deserialization
  cwe: CWE-502
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: This format can build any object, so loading it runs code of the author's choice.
  fix: Use a data-only format or the library's safe loader.
  grants: [code-execution]
prototype-pollution:
  title: Prototype pollution
  cwe: CWE-1321
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:L/A:L
  why: A key such as `__proto__` writes to the prototype that all objects share.
  fix: Reject `__proto__` and `constructor`, or store the data in a Map.
regex-injection:
  title: Regular-expression injection
  cwe: CWE-1333
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H
  why: The value is compiled as a pattern, which can match too much or take exponential time.
  fix: Escape the value before it goes into the pattern.
redos:
  title: Catastrophic backtracking
  cwe: CWE-1333
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:N/I:N/A:H
  why: The pattern can match the same text in many ways, so a crafted string stalls the process.
  fix: Make the repeated parts unambiguous, or cap the length of the input.
format-string:
  title: Format string injection
  cwe: CWE-134
  severity: P1
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: Format directives in the value read or write what they were never meant to.
  fix: Keep the format constant and pass the value as an argument.
unsafe-reflection:
  title: Unsafe reflection
  cwe: CWE-470
  severity: P1
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: The value chooses which class, module or method runs.
  fix: Look the name up in a fixed table.
weak-hash:
  title: Weak hash
  cwe: CWE-328
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N
  why: MD5 and SHA-1 have practical collisions and are too fast for passwords.
  fix: Use SHA-256 for integrity, and Argon2, scrypt or bcrypt for passwords.
weak-crypto:
  title: Weak cryptography
  cwe: CWE-327
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:N/A:N
  why: This cipher, mode or key size no longer protects data.
  fix: Use an authenticated cipher such as AES-GCM, with a fresh nonce for each message.
weak-random:
  title: Predictable randomness
  cwe: CWE-330
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N
  why: This generator's output can be predicted from a few samples.
  fix: Use the platform's cryptographic generator for anything secret.
tls-verification:
  title: Certificate check turned off
  cwe: CWE-295
  severity: P1
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: Anyone on the network path can pose as the server.
  fix: Leave verification on, and trust a private authority by its certificate.
  grants: [network-position]
hardcoded-secret:
  title: Hard-coded secret
  cwe: CWE-798
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: Everyone who can read the repository or its history has this credential.
  fix: Revoke it, and read the new one from the environment or a secret store.
  grants: [credential]
insecure-cookie:
  title: Cookie without protective flags
  cwe: CWE-614
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:N/A:N
  why: The cookie can travel over plain HTTP or be read by scripts.
  fix: Set Secure, HttpOnly and SameSite.
trust-boundary:
  title: Trust boundary violation
  cwe: CWE-501
  severity: P2
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:L/A:N
  why: Unchecked input is stored where later code takes it for trusted.
  fix: Validate the value before it goes into the session.
missing-authorization:
  title: Missing access check
  cwe: CWE-862
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: The operation runs without checking who asks for it.
  fix: Apply the same check as the handlers beside it, and deny by default.
  grants: [data-access]
idor:
  title: Object fetched without an owner check
  cwe: CWE-639
  severity: P1
  cvss: AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:L/A:N
  why: A caller who changes an id reaches another user's data.
  fix: Limit the query to objects that the caller may use.
  grants: [data-access]
authentication:
  title: Broken authentication
  cwe: CWE-287
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: A flaw in how identity is checked lets one party pass as another.
  fix: Fail closed, and check every credential on every path.
  grants: [login]
token-verification:
  title: Unverified token or signature
  cwe: CWE-347
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: A token whose signature is not checked can be written by anyone.
  fix: Verify the signature with a fixed list of algorithms before reading any claim.
  grants: [login]
timing-leak:
  title: Secret compared in variable time
  cwe: CWE-208
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N
  why: The time that a comparison takes tells how much of a guess is right.
  fix: Use a constant-time comparison.
fail-open:
  title: Check that fails open
  cwe: CWE-636
  severity: P1
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:N
  why: When the check itself fails, the request is let through.
  fix: Deny on any error.
csrf:
  title: Cross-site request forgery
  cwe: CWE-352
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:R/S:U/C:N/I:H/A:N
  why: Another site can make a signed-in user's browser perform this action.
  fix: Require a CSRF token, and change no state on GET.
cors:
  title: Permissive cross-origin policy
  cwe: CWE-942
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:R/S:U/C:H/I:N/A:N
  why: Any site can read responses or send messages as the signed-in user.
  fix: Compare the origin with a fixed list.
mass-assignment:
  title: Mass assignment
  cwe: CWE-915
  severity: P1
  cvss: AV:N/AC:L/PR:L/UI:N/S:U/C:L/I:H/A:N
  why: The caller chooses which fields are written, including roles and owners.
  fix: Copy only the fields that the caller may set.
incomplete-validation:
  title: Incomplete validation or escaping
  cwe: CWE-20
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N
  why: A home-made check or escape misses forms of input that mean the same thing.
  fix: Parse the input and check the result, or use a library's escaper.
resource-exhaustion:
  title: Unbounded use of resources
  cwe: CWE-400
  severity: P1
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H
  why: Input decides how much memory, time or recursion is spent.
  fix: Set a limit before reading, allocating or recursing.
memory-safety:
  title: Unsafe memory operation
  cwe: CWE-119
  severity: P1
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:H/I:H/A:H
  why: A wrong length, index or lifetime reads or writes memory that belongs to something else.
  fix: Check sizes against the buffer, with arithmetic that cannot overflow.
information-exposure:
  title: Sensitive data exposed
  cwe: CWE-200
  severity: P2
  cvss: AV:N/AC:L/PR:N/UI:N/S:U/C:L/I:N/A:N
  why: Secrets or internal details reach a log, an error or another party.
  fix: Leave the sensitive fields out before the data leaves.
insecure-configuration:
  title: Insecure configuration
  cwe: CWE-1188
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N
  why: This setting turns off a protection or opens a debugging aid.
  fix: Keep the protective setting outside development.
insecure-file:
  title: Unsafe file permissions or temporary file
  cwe: CWE-377
  severity: P2
  cvss: AV:L/AC:L/PR:L/UI:N/S:U/C:L/I:L/A:N
  why: Another local user can read, replace or redirect the file.
  fix: Create the file atomically, for its owner only.
insecure-download:
  title: Code fetched without verification
  cwe: CWE-494
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:R/S:U/C:H/I:H/A:H
  why: Whoever controls the connection or the source decides what runs.
  fix: Fetch over HTTPS and check a pinned digest.
race-condition:
  title: Race condition
  cwe: CWE-367
  severity: P2
  cvss: AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:L/A:N
  why: The state can change between the check and its use.
  fix: Make the check and the use one atomic step.
workflow-injection:
  title: CI workflow injection
  cwe: CWE-94
  severity: P0
  cvss: AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:N
  why: Text or code from an outside contributor runs with the workflow's token and secrets.
  fix: Pass the text through an environment variable, and never run a fork's code with secrets.
  grants: [code-execution]
logic-flaw:
  title: Logic flaw
  cwe: CWE-840
  severity: P0
  cvss: AV:N/AC:L/PR:L/UI:N/S:U/C:L/I:H/A:N
  why: The code breaks a rule that the system's security depends on.
  fix: Enforce the rule on the server, on every path.
other:
  title: Other weakness
  cwe: CWE-710
  severity: P1
  why: The code has a weakness that fits no other class.
  fix: Follow the advice of whatever reported it.
