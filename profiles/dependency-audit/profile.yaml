description: Locked dependencies with known vulnerabilities.
packs: []
survey: advisories
unskip: [package-lock.json, npm-shrinkwrap.json, yarn.lock, pnpm-lock.yaml, poetry.lock, uv.lock, Pipfile.lock,
         Cargo.lock, Gemfile.lock, composer.lock]

severities:
  P0: A malicious package, or a high or critical advisory for a package that the project imports.
  P1: Any other advisory for an imported package, or a high or critical one for any package.
  P2: A lesser advisory for a package that the project does not import, or a lock file of tests or examples.
