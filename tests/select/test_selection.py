import orjson
import pytest

from amr.analysis import analyse, open_target
from amr.catalog.catalog import load_catalog
from amr.catalog.profile import load_profile
from amr.examples import run_examples
from amr.gate import gate
from amr.records.options import ScanOptions

# In pieces, so that no scanner takes this file for a leak.
TOKEN = "gh" + "p_" + "r8Kq2LmZ7vXw4NcB9tYd3HsF6jPa1GeU5oWi"
PASSWORD = "t7Rk" + "Vq29LmZx4w"

SINKS = {
    "a.py": ("#", "import os\ndef run(line):\n    SINK\n    pass\n", "os.system(line)"),
    "a.js": ("//", 'const cp = require("child_process");\nfunction run(line) {\nSINK\n}\n', "cp.exec(line);"),
    "a.go": (
        "//",
        'package a\nimport "os/exec"\nfunc run(line string) {\nSINK\n}\n',
        'exec.Command("sh", "-c", line).Run()',
    ),
    "A.java": ("//", "class A {\nvoid run(String line) {\nSINK\n}\n}\n", "Runtime.getRuntime().exec(line);"),
    "a.rb": ("#", "def run(line)\nSINK\nend\n", "system(line)"),
    "a.php": ("//", "<?php\nfunction run($line) {\nSINK\n}\n", "system($line);"),
    "a.c": ("//", "void run(char *line) {\nSINK\n}\n", "system(line);"),
    "a.ex": ("#", "def run(line) do\nSINK\nend\n", "System.shell(line)"),
}
TRACED = ("a.py", "a.js")


def with_sinks(folder, change):
    return {
        f"{folder}/{name}": code.replace("SINK", change(comment, sink))
        for name, (comment, code, sink) in SINKS.items()
    }


@pytest.fixture
def analysed(make_tree):
    def run(files, name="tree"):
        options = ScanOptions((str(make_tree(files, name)),), executor="inline")
        with open_target(options) as target:
            return analyse(target.snapshot, target.catalog, target.executor, options)

    return run


def commands_in(analysis):
    return [s for s in analysis.signals if s.weakness == "command-injection" and s.role == "sink"]


def test_every_built_in_selector_passes_its_examples():
    catalog = load_catalog(load_profile("security"))
    assert list(map(str, run_examples(catalog, catalog.selectors))) == []


def test_a_sink_fires_in_code_and_not_in_a_comment(analysed):
    live = with_sinks("live", lambda _, sink: sink)
    analysis = analysed(live | with_sinks("commented", lambda comment, sink: f"{comment} {sink}"))
    assert {signal.file for signal in commands_in(analysis)} == set(live)


def test_a_sink_is_known_by_what_it_is_and_not_by_its_spelling(analysed):
    aliased = {
        "module.py": "import os as host\ndef f(x): host.system(x)\n",
        "member.py": "from os import system as go\ndef f(x): go(x)\n",
        "variable.py": "import os\ngo = os.system\ndef f(x): go(x)\n",
        "member.js": 'const { exec: go } = require("child_process");\nconst f = (x) => go(x);\n',
        "member.ts": 'import { execSync as go } from "node:child_process";\nconst f = (x: any) => go(x);\n',
    }
    lookalikes = {
        "own.py": "import os\ndef system(x): pass\ndef f(x): system(x)\n",
        "quoted.py": 'import os\nHELP = "os.system(x)"\n',
        "pattern.js": 'require("child_process");\nconst f = (x) => /a/.exec(x);\n',
    }
    assert [(s.file, s.line) for s in commands_in(analysed(aliased | lookalikes))] == [
        (path, aliased[path].count("\n")) for path in sorted(aliased)
    ]


def test_the_same_tree_gives_the_same_signals_and_plan_in_any_folder(analysed):
    files = with_sinks("src", lambda _, sink: sink)
    one, other = analysed(files, "one"), analysed(dict(reversed(files.items())), "other")
    assert one.plan.shards
    assert (one.signals, one.plan) == (other.signals, other.plan)


def test_a_file_that_no_selector_can_match_is_dropped_and_is_no_gap(scan_files):
    report = scan_files({"plain.py": "def (:\n", "other.js": "let = = 1;\n"})
    assert (report.scanned_files, report.dropped_files, gate(report, "P2")) == (2, 2, 0)


def test_a_sink_that_no_flow_analysis_covers_is_unjudged_unless_constant_or_in_a_test(scan_files):
    def constant(_, sink):
        return sink.replace("$line", "line").replace("line", '"uptime"')

    live = with_sinks("live", lambda _, sink: sink)
    report = scan_files(live | with_sinks("fixed", constant) | with_sinks("tests", lambda _, sink: sink))
    expected = {
        ("unjudged", f"live/{name}", code[: code.index("SINK")].count("\n") + 1)
        for name, (_, code, _) in SINKS.items()
        if name not in TRACED
    }
    assert {(gap.kind, gap.file, gap.line_range[0]) for gap in report.coverage.gaps} == expected
    assert gate(report, "P1") == 3


def test_a_script_inside_a_page_is_read_at_its_own_lines(scan_files):
    script = "<script>\ndocument.body.innerHTML = location.hash;\n</script>\n"
    pages = {
        f"page.{suffix}": f"<p>eval(location.hash)</p>\n{script}" for suffix in ("html", "svelte", "vue")
    }
    found = sorted((f.file, f.weakness, f.line_range) for f in scan_files(pages).findings)
    assert found == [(path, "xss", (3, 3)) for path in pages]


def test_a_secret_is_reported_and_appears_nowhere(scan_files, amr_home):
    report = scan_files(
        {
            "app.py": f"""
                import os
                from flask import request
                def view():
                    # It was {TOKEN} before, too.
                    os.system("curl -u {TOKEN} " + request.args["a"])
                    url = "postgres://shop:{PASSWORD}@db.internal/shop"
            """,
            "deploy.yaml": f"token: {TOKEN}\n",
        }
    )
    found = {(finding.file, finding.line_range[0], finding.weakness) for finding in report.findings}
    assert found >= {
        ("app.py", 5, "command-injection"),
        ("app.py", 5, "hardcoded-secret"),
        ("app.py", 6, "hardcoded-secret"),
        ("deploy.yaml", 1, "hardcoded-secret"),
    }
    stored = b"".join(path.read_bytes() for path in amr_home.rglob("*") if path.is_file())
    for secret in (TOKEN[4:], PASSWORD):
        assert secret.encode() not in orjson.dumps(report) + stored


def test_placeholders_are_not_secrets(scan_files):
    placeholders = f"""
        import os
        GITHUB_TOKEN = "{TOKEN[:4]}{"x" * 36}"
        API_KEY = "your-api-key-here"
        SECRET_KEY = os.environ["SECRET_KEY"]
        PASSWORD = "${{DB_PASSWORD}}"
        DATABASE_URL = "postgres://user:password@localhost/shop"
        CLIENT_SECRET = "<client secret>"
    """
    report = scan_files({"sample.py": placeholders, "real.py": f'GITHUB_TOKEN = "{TOKEN}"\n'})
    assert [finding.file for finding in report.findings] == ["real.py"]
