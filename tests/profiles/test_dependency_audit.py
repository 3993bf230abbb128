import json

import pytest

from amr.errors import ConfigError
from tests.profiles.osv_records import HIGH, advisory

TOML = '[[package]]\nname = "my-lib"\nversion = "3.0.0"\n\n[[package]]\nname = "my-lib"\nversion = "1.2.0"\n'
NPM = "npm", "@my/lib", "a.ts", "import { x } from '@my/lib/part'"
PYPI = "PyPI", "My_Lib", "a.py", "import os, my_lib.part as part"
LOCKS = [
    (NPM, "package-lock.json", '{"packages": {"": {},\n"node_modules/@my/lib": {"version": "1.2.0"}}}', 2),
    (NPM, "npm-shrinkwrap.json", '{"dependencies": {\n"@my/lib": {"version": "1.2.0"}}}', 2),
    (NPM, "yarn.lock", '# v1\n"@my/lib@^1", "@my/lib@^1.1":\n  version "1.2.0"\n', 2),
    (NPM, "yarn.lock", '__metadata:\n  version: 8\n"@my/lib@npm:^1":\n  version: 1.2.0\n', 3),
    (NPM, "pnpm-lock.yaml", "lockfileVersion: 5.4\npackages:\n  /@my/lib/1.2.0_react@1.0.0: {}\n", 3),
    (NPM, "pnpm-lock.yaml", "lockfileVersion: '6.0'\npackages:\n  /@my/lib@1.2.0(react@1.0.0): {}\n", 3),
    (NPM, "pnpm-lock.yaml", "lockfileVersion: '9.0'\npackages:\n  '@my/lib@1.2.0': {}\n", 3),
    (PYPI, "poetry.lock", TOML, 6),
    (PYPI, "uv.lock", TOML, 6),
    (PYPI, "Pipfile.lock", '{"_meta": {"hash": {}}, "develop": {\n"my-lib": {"version": "==1.2.0"}}}', 2),
    (
        PYPI,
        "requirements/base.txt",
        "-r a.txt\nmy.lib[x]==1.2.0 ; os_name == 'nt' \\\n  --hash=sha256:0 # why\n",
        2,
    ),
    (("crates.io", "my-lib", "a.rs", "use my_lib::Part;"), "Cargo.lock", TOML, 6),
    (
        ("Go", "example.com/fork", "a.go", 'package a\nimport (\n\tx "example.com/lib/part"\n)'),
        "go.mod",
        "module a\nrequire (\n\texample.com/lib v3.0.0 // indirect\n)\n"
        "replace example.com/lib => example.com/fork v1.2.0\n",
        5,
    ),
    (
        ("RubyGems", "lib", "a.rb", "require 'lib'"),
        "Gemfile.lock",
        "GEM\n  specs:\n    lib (1.2.0-java)\n",
        3,
    ),
    (
        ("Packagist", "my/lib", "a.php", "<?php\nuse My\\Lib\\Part;"),
        "composer.lock",
        json.dumps(
            {"packages": [{"name": "my/lib", "version": "v1.2.0", "autoload": {"psr-4": {"My\\Lib\\": ""}}}]}
        ),
        1,
    ),
    (
        ("Hex", "my_lib", "a.ex", "MyLib.run()"),
        "mix.lock",
        '%{\n  "my_lib": {:hex, :my_lib, "1.2.0", ""},\n}',
        2,
    ),
    (
        ("Pub", "lib", "a.dart", "import 'package:lib/lib.dart';"),
        "pubspec.lock",
        'packages:\n  lib:\n    source: hosted\n    version: "1.2.0"\n',
        2,
    ),
]


@pytest.fixture
def audit(scan_files, export):
    return lambda files, *records: scan_files(files, profile="dependency-audit", advisories=export(*records))


@pytest.mark.parametrize(("package", "name", "text", "line"), LOCKS, ids=[lock[1] for lock in LOCKS])
def test_each_lock_file_gives_its_line_and_the_import(audit, package, name, text, line):
    ecosystem, package_name, source, code = package
    report = audit({name: text, source: code}, advisory(package_name, ecosystem, **HIGH))
    [finding] = report.findings
    assert (finding.file, finding.line_range[0], finding.severity) == (name, line, "P0")
    assert finding.flow[0].file == source
    assert "TEST-1 (high, fixed in 2.0.0)" in finding.root_cause
    assert report.coverage.complete


def test_severity_follows_the_rating_and_the_import(audit):
    files = {
        "api/requirements.txt": "pyyaml==1\nflask==1\nrich==1\nevil==1\nsafe==2\n",
        "api/app.py": "import yaml\n",
        "api/tests/test_app.py": "import flask\n",
        "other/app.py": "import rich\n",
    }
    records = [advisory(name, id=name) for name in ("pyyaml", "rich", "safe")]
    report = audit(files, *records, advisory(**HIGH), advisory("evil", id="MAL-1"))
    assert {f.title.split()[0]: (f.weakness, f.severity) for f in report.findings} == {
        "pyyaml": ("lesser-imported", "P1"),
        "flask": ("severe-not-imported", "P1"),
        "rich": ("lesser-not-imported", "P2"),
        "evil": ("malicious", "P0"),
    }


def test_a_nested_copy_is_not_what_the_project_imports(audit):
    packages = {
        "node_modules/lib": {"version": "3.0.0"},
        "node_modules/a/node_modules/lib": {"version": "1.0.0"},
    }
    files = {"package-lock.json": json.dumps({"packages": packages}), "a.js": "require('lib')"}
    assert [f.weakness for f in audit(files, advisory("lib", "npm")).findings] == ["lesser-not-imported"]


def test_aliases_count_once_and_a_new_advisory_is_a_new_finding(audit):
    files = {"requirements.txt": "flask==1\n"}
    [before] = audit(files, advisory(aliases=["CVE-1"]), advisory(id="TEST-2", aliases=["CVE-1"])).findings
    [after] = audit(files, advisory(id="TEST-3")).findings
    assert before.title == "flask 1 has 1 known vulnerability"
    assert after.title == "flask 1 has 2 known vulnerabilities"
    assert before.id != after.id


@pytest.mark.parametrize(
    ("files", "kind", "detail"),
    [
        ({"requirements.txt": "flask>=1\nrich==1\n"}, "unjudged", "no exact version for 1 of 2"),
        ({"package.json": "{}"}, "unjudged", "no npm lock file"),
        ({"pom.xml": "<project/>"}, "unjudged", "no Maven lock file"),
        ({"Cargo.lock": TOML}, "unjudged", "no advisories for crates.io"),
        ({"requirements.txt": "flask===nightly\n"}, "unjudged", "cannot compare"),
        ({"app.py": "pass\n"}, "unjudged", "hold no lock file"),
        ({"uv.lock": "[[package"}, "parse_failure", "not a valid PyPI lock file"),
        ({"uv.lock": "[[package]]\nname = 1\nversion = 2"}, "parse_failure", "not a valid"),
        ({"package-lock.json": "[]"}, "parse_failure", "not a valid npm lock file"),
    ],
)
def test_what_cannot_be_audited_is_a_gap(audit, files, kind, detail):
    [gap] = audit(files, advisory()).coverage.gaps
    assert gap.kind == kind
    assert detail in gap.detail


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"profile": "dependency-audit"}, "needs advisories"),
        ({"profile": "dependency-audit", "advisories": "/no/such.zip"}, "does not exist"),
        ({"advisories": "."}, "reads no advisories"),
    ],
)
def test_the_profile_and_the_export_go_together(scan_files, options, message):
    with pytest.raises(ConfigError, match=message):
        scan_files({"requirements.txt": "flask==1\n"}, **options)
