malicious:
  title: Malicious package
  cwe: CWE-506
  severity: P0
  why: This release holds malicious code, which can run on installation.
  fix: Remove it, and replace the credentials of every machine that installed it.
severe-imported: &imported
  title: Vulnerable dependency
  cwe: CWE-1395
  severity: P0
  why: The project imports this package.
  fix: Move to a version that has the fixes, and write the lock file again.
lesser-imported:
  <<: *imported
  severity: P1
severe-not-imported: &not-imported
  <<: *imported
  severity: P1
  why: No import of this package was seen outside tests, but another package, a setting or a tool may load it.
lesser-not-imported:
  <<: *not-imported
  severity: P2
