leftover:
  title: Unfinished edit
  cwe: CWE-489
  severity: P0
  why: This was not meant to be committed.
  fix: Remove it.
wrong-logic:
  title: Wrong logic
  cwe: CWE-670
  severity: P0
  why: The code does not compute what its names and callers expect.
  fix: Correct it, and add a test for the case.
wrong-condition:
  title: Condition that cannot work
  cwe: CWE-697
  severity: P1
  why: The result does not depend on the values in the way that the code suggests.
  fix: Compare the intended values.
shared-state:
  title: State shared by accident
  cwe: CWE-665
  severity: P1
  why: One call's changes are seen by the next.
  fix: Make a new value for each use.
lost-error:
  title: Lost error
  cwe: CWE-390
  severity: P1
  why: A failure leaves no trace, and the code goes on as if it had succeeded.
  fix: Catch only what is expected, and report the rest.
concurrency:
  title: Unordered work
  cwe: CWE-362
  severity: P1
  why: The result depends on which task runs first.
  fix: Wait for the work, or guard what it shares.
resource-leak:
  title: Resource leak
  cwe: CWE-772
  severity: P1
  why: A file, lock or connection is not released on every path.
  fix: Release it in a block that always runs.
