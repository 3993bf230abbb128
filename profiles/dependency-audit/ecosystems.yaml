# Keys are OSV's names for ecosystems. amr/surveys/inventory.py explains the rest.
npm:
  locks:
    npm: '(^|/)(package-lock|npm-shrinkwrap)\.json$'
    yarn: '(^|/)yarn\.lock$'
    pnpm: '(^|/)pnpm-lock\.yaml$'
  manifests: '(^|/)package\.json$'
  languages: [javascript]
  imports: '\b(?:from|import|(?:require|import)\s*\()\s*["'']([@\w][^"''\s,]*)["'']'

PyPI:
  locks:
    toml: '(^|/)((poetry|uv|pdm)\.lock|pylock(\.[^/.]+)?\.toml)$'
    pipfile: '(^|/)Pipfile\.lock$'
    requirements: '(^|/)([^/]*requirements[^/]*|requirements/[^/]+)\.txt$'
  manifests: '(^|/)(pyproject\.toml|setup\.py|Pipfile)$'
  languages: [python]
  imports: ['^[ \t]*from +(\w[\w.]*) +import\b', '^[ \t]*import +(\w[\w., ]*)']
  separator: .
  loose_names: true
  affixes: '^(python[-_]|py|django[-_])|[-_](python|binary|py)$'
  modules:
    attrs: [attr, attrs]
    beautifulsoup4: [bs4]
    djangorestframework: [rest_framework]
    dnspython: [dns]
    gitpython: [git]
    grpcio: [grpc]
    mysqlclient: [MySQLdb]
    opencv-python: [cv2]
    opencv-python-headless: [cv2]
    pillow: [PIL]
    protobuf: [google.protobuf]
    pycrypto: [Crypto]
    pycryptodome: [Crypto]
    pycryptodomex: [Cryptodome]
    scikit-image: [skimage]
    scikit-learn: [sklearn]
    setuptools: [setuptools, pkg_resources]

crates.io:
  locks: {toml: '(^|/)Cargo\.lock$'}
  manifests: '(^|/)Cargo\.toml$'
  languages: [rust]
  imports: ['(?:^|[^:\w])([a-z]\w*)::', '\bextern crate (\w+)']
  loose_names: true

Go:
  locks: {go: '(^|/)go\.mod$'}
  manifests: '(^|/)go\.mod$'
  languages: [go]
  imports: '^(?:import\s+|[ \t]+)(?:[\w.]+ +)?"([\w-]+\.[\w.-]+/[^"\s]+)"[ \t]*(?://.*)?$'

RubyGems:
  locks: {bundler: '(^|/)(Gemfile\.lock|gems\.locked)$'}
  manifests: '(^|/)Gemfile$'
  languages: [ruby]
  # Bundler loads what the Gemfile names.
  imports: '^[ \t]*(?:require|gem)[ (]+["'']([\w/.-]+)'
  loose_names: true

Packagist:
  locks: {composer: '(^|/)composer\.lock$'}
  manifests: '(^|/)composer\.json$'
  languages: [php]
  imports: ['^use +(?:function +)?\\?([\w\\]+)', '[ (]\\([A-Z]\w*\\[\w\\]+)']
  separator: \

Hex:
  locks: {mix: '(^|/)mix\.lock$'}
  manifests: '(^|/)mix\.exs$'
  languages: [elixir]
  imports: '\b([A-Z]\w*(?:\.[A-Z]\w*)*)'
  separator: .
  loose_names: true

Pub:
  locks: {pub: '(^|/)pubspec\.lock$'}
  manifests: '(^|/)pubspec\.yaml$'
  languages: [dart]
  imports: '^(?:import|export) +["'']package:(\w+)'

# These have no reader, so their manifests are gaps.
Maven:
  manifests: '(^|/)(pom\.xml|build\.gradle(\.kts)?|build\.sbt)$'
NuGet:
  manifests: '\.(cs|fs|vb)proj$'
SwiftURL:
  manifests: '(^|/)Package\.swift$'
