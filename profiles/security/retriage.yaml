# How `amr retriage` sorts another tool's results into this profile's classes.
otherwise: other

# A result of these classes is a flaw only if untrusted data reaches it.
traced: [command-injection, argument-injection, code-injection, sql-injection, nosql-injection, ldap-injection,
         xpath-injection, template-injection, header-injection, log-injection, xss, path-traversal, ssrf,
         open-redirect, xxe, deserialization, regex-injection, format-string, unsafe-reflection]

# Beside a class's own CWE, those under which tools file it. Bandit, for one, calls `eval` CWE-78.
also:
  command-injection: [CWE-77, CWE-88]
  argument-injection: [CWE-77, CWE-78]
  code-injection: [CWE-78, CWE-95, CWE-96, CWE-917]
  sql-injection: [CWE-564, CWE-704, CWE-915, CWE-943]
  nosql-injection: [CWE-89]
  xpath-injection: [CWE-91]
  template-injection: [CWE-74, CWE-79, CWE-94, CWE-96]
  header-injection: [CWE-93, CWE-644]
  xss: [CWE-80, CWE-83, CWE-116]
  path-traversal: [CWE-23, CWE-36, CWE-73, CWE-98]
  archive-extraction: [CWE-23, CWE-29]
  ssrf: [CWE-939]
  xxe: [CWE-20, CWE-776, CWE-827]
  deserialization: [CWE-20]
  prototype-pollution: [CWE-471, CWE-915]
  regex-injection: [CWE-185, CWE-730]
  redos: [CWE-730]
  unsafe-reflection: [CWE-706]
  weak-hash: [CWE-327, CWE-759, CWE-760, CWE-916]
  weak-crypto: [CWE-310, CWE-326, CWE-329, CWE-780]
  weak-random: [CWE-331, CWE-335, CWE-338]
  tls-verification: [CWE-297, CWE-319, CWE-322]
  hardcoded-secret: [CWE-259, CWE-321, CWE-522]
  insecure-cookie: [CWE-1004, CWE-1275]
  missing-authorization: [CWE-284, CWE-285, CWE-306, CWE-863]
  authentication: [CWE-290, CWE-307, CWE-384, CWE-521]
  token-verification: [CWE-287, CWE-345]
  cors: [CWE-346]
  resource-exhaustion: [CWE-409, CWE-674, CWE-770, CWE-789]
  memory-safety: [CWE-120, CWE-121, CWE-122, CWE-125, CWE-190, CWE-415, CWE-416, CWE-476, CWE-787]
  information-exposure: [CWE-209, CWE-312, CWE-359, CWE-497, CWE-532, CWE-548]
  insecure-configuration: [CWE-94, CWE-215, CWE-250, CWE-489, CWE-605, CWE-668]
  insecure-file: [CWE-276, CWE-378, CWE-379, CWE-732]
  insecure-download: [CWE-353, CWE-829]
  race-condition: [CWE-362]
  workflow-injection: [CWE-78]
