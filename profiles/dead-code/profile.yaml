description: Definitions that nothing uses.
packs: []
survey: unused-names

severities:
  P0: Not used by this profile.
  P1: Private to its file or package, so nothing outside the tree should use it.
  P2: Public, so code outside the tree may use it.
