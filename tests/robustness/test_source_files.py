"""Source files as people save and name them give the clean file's result."""

import os

import pytest

from amr.analysis import analyse, open_target
from amr.records.options import ScanOptions

# Each has an accent in a comment and in a string, and a flaw on a line of its own.
SOURCES = {
    "py": """\
# café
import os
from flask import Flask, request

app = Flask("café")


@app.route("/ping")
def ping():
    command = "ping " + \\
        request.args["host"]
    os.system(command)
""",
    "js": """\
// café
const { exec } = require("child_process");
require("express")().get("/café", (req, res) => {
    const command = `ping
        ${req.query.host}`;
    exec(command);
});
""",
    "ts": """\
// café
import express from "express";
import { exec } from "child_process";
express().get("/café", (req: express.Request) => {
    exec("ping " + req.query.host);
});
""",
    "php": '<?php\n// café\nfunction ping() {\n    echo "café";\n    system("ping " . $_GET["host"]);\n}\n',
    "rb": '# café\ndef ping\n    puts "café"\n    system("ping #{params[:host]}")\nend\n',
    "sh": '# café\nping() {\n    echo "café"\n    eval "ping $1"\n}\n',
    "go": """\
// café
package main

import "os/exec"

func ping(host string) {
    println("café")
    exec.Command("sh", "-c", "ping "+host).Run()
}
""",
    "java": """\
// café
class Ping {
    void ping(String host) throws Exception {
        System.out.println("café");
        Runtime.getRuntime().exec("ping " + host);
    }
}
""",
    "cs": """\
// café
class Ping {
    void Run(string host) {
        Console.WriteLine("café");
        Process.Start("cmd.exe", "/c ping " + host);
    }
}
""",
    "c": '/* café */\nvoid ping(char *command) {\n    puts("café");\n    system(command);\n}\n',
    "ini": "; café\n[service]\n    password = k3Qz9vLw7Tn2\n",
}
INTERPRETERS = {
    "py": "/usr/bin/env -S python3 -u",
    "js": "/usr/bin/env node",
    "ts": "/usr/bin/env -S deno run",
    "php": "/usr/bin/php8.2",
    "rb": " /usr/local/bin/ruby -w",
    "sh": "/bin/bash -e",
}
SAVES = {
    "byte-order-mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed-line-ends": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "latin-1": lambda text: text.encode("latin-1"),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "trailing-spaces": lambda text: text.replace("\n", " \t\n").replace("\\ \t\n", "\\\n").encode(),
    "unicode-line-separators": lambda text: text.replace("é", "\x85\x0c").encode(),
}
NAMES = ["my file (1)", "-rf", "ünï 代码", "a\nb", "[id]*?", "a\\b", "100%#'\"", "v1.2.old", "x" * 240]


@pytest.fixture
def outcomes(scan_files, make_tree):
    """Scans once, and gives each file's signals, findings and gaps, by line."""

    def run(files):
        report = scan_files(files)
        options = ScanOptions((str(make_tree({})),), executor="inline")
        with open_target(options) as target:
            signals = analyse(target.snapshot, target.catalog, target.executor, options).signals
        found = {}
        for signal in signals:
            found.setdefault(signal.file, []).append((signal.selector_id, signal.line))
        for f in sorted(report.findings, key=lambda finding: finding.line_range):
            found[f.file].append((f.cwe, f.severity, f.line_range, [step.line for step in f.flow]))
        for gap in report.coverage.gaps:
            found.setdefault(gap.file, []).append((gap.kind, gap.line_range))
        return found

    return run


def test_encodings_line_ends_and_spacing_change_nothing(outcomes):
    saves = {"clean": str.encode, **SAVES}
    found = outcomes(
        {f"{how}/a.{s}": save(text) for how, save in saves.items() for s, text in SOURCES.items()}
    )
    assert ("CWE-78", "P0", (12, 12)) in [entry[:3] for entry in found["clean/a.py"]]
    assert found == {f"{how}/a.{s}": found[f"clean/a.{s}"] for how in saves for s in SOURCES}


def test_odd_names_and_upper_case_suffixes_change_nothing(outcomes):
    files = {f"a.{suffix}": suffix for suffix in SOURCES}
    files |= {f"B.{suffix.upper()}": suffix for suffix in SOURCES}
    files |= {f"{name}/{name}.{suffix}": suffix for name in NAMES for suffix in ("py", "js", "go", "ini")}
    latin = os.fsdecode(b"caf\xe9.py")
    found = outcomes({path: SOURCES[suffix] for path, suffix in {**files, latin: "py"}.items()})
    assert found == {path: found[f"a.{suffix}"] for path, suffix in {**files, "caf\\xe9.py": "py"}.items()}


def test_a_script_with_a_shebang_needs_no_suffix(outcomes):
    scripts = {suffix: f"#!{program}\n{SOURCES[suffix]}" for suffix, program in INTERPRETERS.items()}
    names = {f"{how}/{s}-tool": (how, s) for how in ("byte-order-mark", "utf-16", "crlf") for s in scripts}
    files = {path: SAVES[how](scripts[suffix]) for path, (how, suffix) in names.items()}
    found = outcomes({**files, **{f"a.{suffix}": text for suffix, text in scripts.items()}})
    assert {path: found.get(path) for path in names} == {p: found[f"a.{s}"] for p, (_, s) in names.items()}


def test_an_id_and_its_evidence_outlast_how_the_file_is_saved(scan_files):
    def finding(data):
        (only,) = scan_files({"a.py": data}).findings
        return only

    clean = finding(SOURCES["py"].encode())
    assert finding(SAVES["utf-16"](SOURCES["py"])) == clean
    assert finding(SAVES["tabs"](SOURCES["py"])).id == clean.id


def test_a_flow_crosses_into_a_file_with_an_upper_case_suffix(scan_files):
    route = 'require("express")().get("/", (req) => require("{}").run(req.query.host));\n'
    script = 'exports.run = (host) => require("child_process").exec("ping " + host);\n'
    report = scan_files(
        {
            "app.py": "import shell\nfrom flask import request\n\nshell.run(request.args['host'])\n",
            "shell.PY": "import os\n\ndef run(host):\n    os.system('ping ' + host)\n",
            "bare.js": route.format("./one"),
            "one.JS": script,
            "spelt.js": route.format("./two.JS"),
            "two.JS": script,
        }
    )
    flows = {(finding.flow[0].file, finding.file) for finding in report.findings}
    assert flows == {("app.py", "shell.PY"), ("bare.js", "one.JS"), ("spelt.js", "two.JS")}


def test_a_workflow_is_known_by_its_folder_whatever_its_suffix(outcomes):
    text = "on: issues\njobs:\n  a:\n    steps:\n      - run: echo ${{ github.event.issue.title }}\n"
    folder = ".github/workflows"
    found = outcomes({f"{folder}/a.yml": text, f"{folder}/B.YML": SAVES["utf-16"](text)})
    assert found.get(f"{folder}/B.YML") == found[f"{folder}/a.yml"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_an_encoding_that_cannot_be_told_is_a_gap_with_its_cause(scan_files, encoding):
    (gap,) = scan_files({"a.py": SOURCES["py"].encode(encoding)}).coverage.gaps
    assert (gap.kind, gap.file) == ("unreadable", "a.py")
    assert "save it as UTF-8" in gap.detail


def test_columns_count_characters(scan_files):
    line = '    print("代码 🙂"); os.system(command)'
    (finding,) = scan_files({"a.py": SOURCES["py"].replace("    os.system(command)", line)}).findings
    assert finding.columns == (line.index("os.system") + 1, len(line) + 1)
