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
    then: [command-injection, code-injection, template-injection, deserialization, archive-extraction]
    on_flow: true
    severity: P1
    narrative: "{first} lets a network attacker replace a response, and {second} runs what it is given."

cvss:
  authenticated: "PR:L"
  library: "AC:H"
  local: "AV:L"
  test: "AV:L/AC:H"

anchors:
  - Anyone on the internet can run commands on the server with one request.
  - Anyone can read or change every account's data, or sign in as any user.
  - A signed-in user can run code on the server, or reach all other users' data.
  - An attacker can take over one account if its owner opens a link, or can reach internal services.
  - An attacker can read or change a little data, slow the service, or needs a rare position to do more.
  - A missing defence with no known way to exploit it, or a flaw in code that is not deployed.
