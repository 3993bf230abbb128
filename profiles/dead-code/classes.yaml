unused-private:
  title: Unused private definition
  cwe: CWE-561
  severity: P1
  why: It is private, so only a name built at run time could reach it.
  fix: Delete it.
unused-public:
  title: Unused public definition
  cwe: CWE-561
  severity: P2
  why: It is dead unless a framework finds it by convention, or another project uses it.
  fix: Delete it, unless it is part of a published interface.
