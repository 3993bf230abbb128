"""Small programs that say on each line what must be found there. Many share one scan.

A line that ends in the comment `found` must hold a finding, and no other line may. The comment can go on
with the class and the severity. A line `--- path` starts another file.
"""

import re
import textwrap
from dataclasses import dataclass

import pytest

from amr.pipeline import scan
from amr.records.options import ScanOptions
from amr.records.report import Report

_MARK = re.compile(r"(?:#|//) found(?: ([a-z-]+))?(?: (P\d))?$")
_FILE = re.compile(r"^--- (\S+)\n", re.MULTILINE)


@dataclass(frozen=True)
class Family:
    first_file: str
    prelude: str
    manifest: dict[str, str]
    """Makes each case a project of its own, and no library."""


PYTHON = Family(
    "app.py",
    "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n",
    {"pyproject.toml": "[tool.ruff]\n"},
)
JAVASCRIPT = Family(
    "app.js",
    'const { exec } = require("child_process");\nconst app = require("express")();\n',
    {"package.json": '{"private": true}\n'},
)


def files_of(case, family):
    first, *rest = _FILE.split(textwrap.dedent(case).lstrip("\n"))
    named = dict(zip(rest[::2], rest[1::2], strict=True))
    return family.manifest | ({family.first_file: family.prelude + first} if first else {}) | named


@dataclass(frozen=True)
class Scanned:
    files: dict[str, str]
    report: Report

    def findings(self, name):
        return [finding for finding in self.report.findings if finding.file.startswith(f"{name}/")]

    def code(self, path, line):
        return self.files[path].split("\n")[line - 1].strip()

    def check(self, name):
        expected = {
            (path, number): mark.groups()
            for path, text in self.files.items()
            if path.startswith(f"{name}/")
            for number, line in enumerate(text.split("\n"), 1)
            if (mark := _MARK.search(line))
        }
        assert expected, "a case with nothing to find would pass unscanned"
        found = sorted(self.findings(name), key=lambda finding: (finding.file, finding.line_range))
        places = [(finding.file, finding.line_range[0]) for finding in found]
        assert [(*p, self.code(*p)) for p in places] == [(*p, self.code(*p)) for p in sorted(expected)]
        for place, finding in zip(places, found, strict=True):
            weakness, severity = expected[place]
            wanted = weakness or finding.weakness, severity or finding.severity
            assert (finding.weakness, finding.severity) == wanted, self.code(*place)
        assert [gap for gap in self.report.coverage.gaps if (gap.file or "").startswith(f"{name}/")] == []


def scan_cases(folders, cases, family, **options):
    """For a fixture that outlives a test, and so the store that each test is given."""
    root = folders.mktemp("cases")
    files = {
        f"{name}/{path}": text
        for name, case in cases.items()
        for path, text in files_of(case, family).items()
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AMR_HOME", str(folders.mktemp("home")))
        return Scanned(files, scan(ScanOptions((str(root),), executor="inline", **options)))
