description: Vulnerabilities that an attacker can exploit.

severities:
  P0: Remote and unauthenticated.
  P1: Needs a login or another precondition.
  P2: Local, in test code, or only with unusual configuration.

chains:
  - id: forged-session
    grants: signing-key
    requires: login
    severity: P0
    narrative: >-
      With the key from {first}, an attacker signs a session of their own. That passes the login check in
      front of {second}.
  - id: skipped-login
    grants: login
    requires: login
    severity: P0
    narrative: "{first} lets an attacker pass as a user, which opens the way to {second}."
  - id: ridden-session
    grants: victim-session
    requires: login
    then: [command-injection, code-injection, template-injection, deserialization, sql-injection]
    severity: P0
    narrative: "{first} runs the attacker's script in a signed-in user's browser, from where it reaches {second}."
  - id: intercepted-payload
    grants: network-position
    then: [deserialization]
    severity: P1
    narrative: "{first} lets a network attacker replace a response, and {second} runs what it is given."
