# An example for `amr nightly`. docs/nightly.md lists every key.
name: nightly
keep: 30
scan:
  severity-threshold: P1
repositories:
  - name: monorepo
    url: https://git.example.com/platform/monorepo.git
    ref: main
    scan:
      exclude: [archive/]
  - name: website
    url: git@git.example.com:web/website.git
    submodules: true
