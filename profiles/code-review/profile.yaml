description: Bugs, where code does not do what its author meant. Style and naming do not count.
packs: []

severities:
  P0: Breaks the build, loses data, or fails in ordinary use.
  P1: Gives a wrong result for some inputs or timings.
  P2: Hides faults or invites one, or is in test code.
