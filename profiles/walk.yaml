# Which paths a scan reads. A profile with a walk.yaml of its own replaces this file.
hidden:
  - .github/workflows
  - .github/actions
  - .gitlab-ci.yml
  - .circleci
  - .buildkite
  - .travis.yml

# Content alone never skips a file: a comment or a long line counts only beside a telling path.
skip:
  - reason: vendored
    paths: [node_modules/, bower_components/, jspm_packages/, site-packages/, third_party/, third-party/,
            _vendor/, Pods/, "**/static/**/vendor/", "**/public/**/vendor/", "**/assets/**/vendor/",
            "**/js/vendor/", "**/yarn/releases/"]
  - reason: vendored
    paths: [vendor/]
    holds: [modules.txt, autoload.php, bundle, assets, cache, vendor.json]
  - reason: vendored
    paths: [venv/, env/, virtualenv/]
    holds: [pyvenv.cfg]
  # Copies of browser libraries.
  - reason: vendored
    paths: ["**/static/**/lib/**/*.js", "**/static/**/libs/**/*.js", "**/public/**/lib/**/*.js",
            "**/assets/**/lib/**/*.js", "**/vendor/**/*.js", "**/vendors/**/*.js", "**/external/**/*.js",
            "**/static/**/jquery*.js", "**/public/**/jquery*.js", "**/assets/**/jquery*.js", "jquery-[123].*.js",
            "**/js/**/jquery.js", "**/js/**/jquery-ui*.js", "**/static/**/bootstrap.js"]
    header: '(?i)copyright|\(c\)|licen[sc]e'
  # A release's banner, with its version.
  - reason: vendored
    paths: ["**/static/**/*.js", "**/public/**/*.js", "**/assets/**/*.js", "**/wwwroot/**/*.js"]
    header: '(?i)^/\*![^/]*?\bv?\d+\.\d+\.\d+(?s:.*?)(?:copyright|\(c\)|licen[sc]e)'
  - reason: generated
    paths: [__pycache__/, package-lock.json, npm-shrinkwrap.json, yarn.lock, pnpm-lock.yaml, bun.lock,
            poetry.lock, uv.lock, Pipfile.lock, Cargo.lock, Gemfile.lock, composer.lock, go.sum,
            "*.js.map", "*.css.map", "*.mjs.map", "*.ts.map", "*.mo", "*.po", "*.pot"]
  - reason: generated
    paths: ["*_pb2.py", "*_pb2_grpc.py", "*.pb.go", "*.pb.cc", "*.pb.h", "*_pb.js", "*.generated.*",
            "*.gen.*", "*_generated.*", "zz_generated*", "*.g.dart", "*.Designer.cs", "**/generated/**",
            "**/__generated__/**"]
    header: '(?i)generated|do not edit'
  - reason: minified
    paths: ["*.min.js", "*-min.js", "*.min.mjs", "*.min.css", "*.bundle.js", "*.chunk.js", "*.pack.js",
            "**/dist/**/*.js", "**/build/**/*.js", "**/static/**/*.js", "**/public/**/*.js",
            "**/assets/**/*.js", "**/vendor/**/*.js", "**/docs/**/*.js"]
    long_lines: true

tests: >-
  (?i:(^|/)(tests?|__tests?__|__mocks__|specs?|e2e|cypress|testdata|test[-_]?(utils?|helpers?|data|suite)|fixtures?|__fixtures__|examples?|samples?|demos?|benchmarks?|docs_src|(unit|integration|e2e|functional|smoke|acceptance)[-_]?tests?)/)|(\.\w*Test|\wTests|\.Tests|src/[a-z]\w*Test)/|[-_.](tests|test-utils)/|(^|/)(test_[^/]*|tests?|conftest)\.\w+$|[._-](tests?|tst|test-d|spec|stories|cy|bench)\.\w+$|[a-z](Tests?|Spec)\.(java|kt|cs|scala|swift|php)$

manifests: [pyproject.toml, setup.py, setup.cfg, package.json, go.mod, Cargo.toml, pom.xml, build.gradle,
            build.gradle.kts, build.sbt, Gemfile, composer.json, mix.exs, pubspec.yaml, Package.swift]
