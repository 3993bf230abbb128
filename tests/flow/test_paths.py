"""What a finding says of its flow, and what happens when a trace cannot finish."""

import pytest

from amr.gate import gate
from tests.flow.marked import JAVASCRIPT, PYTHON, files_of, scan_cases

RELAYS = 60
CASES = {
    "across-files": """
        import jobs
        def view():
            host = request.args["host"]
            jobs.ping(host)
        --- jobs.py
        import os
        def ping(target):
            line = "ping " + target
            os.system(line)  # found
    """,
    "near-and-far": """
        def run(line):
            os.system(line)  # found
        def relay(line):
            run(line)
        def far():
            relay(request.args["far"])
        def near():
            run(request.args["near"])
    """,
    "many-ways-in": "def run(line):\n    os.system(line)  # found\n"
    + "".join(f"def view{n}():\n    run(request.args['a{n}'])\n" for n in range(9)),
    "open-but-longer": """
        from flask_login import login_required
        def run(line):
            os.system(line)  # found P0
        def relay(line):
            run(line)
        @app.route("/in")
        @login_required
        def inside():
            run(request.args["inside"])
        @app.route("/out")
        def outside():
            relay(request.args["outside"])
    """,
    "wrong-defences": """
        import html
        from checks import is_valid
        def view():
            name = html.escape(request.args["a"])
            if is_valid(name):
                os.system("ls " + name)  # found
    """,
    "unknown-code": """
        from elsewhere import polish
        def view():
            name = polish(request.args["a"])
            os.system("ls " + name)  # found
    """,
    "built-then-used": """
        import sqlite3
        def view():
            query = "SELECT * FROM items WHERE name = '" + request.args["a"] + "'"
            sqlite3.connect("shop.db").execute(query)  # found sql-injection
    """,
    "tested-then-opened": """
        def view():
            path = "/srv/" + request.args["a"]
            if os.path.exists(path):
                open(path)  # found P0
        def probe():
            os.path.exists("/srv/" + request.args["b"])  # found P2
    """,
    "long-way-down": "def relay0(line): os.system(line)  # found\n"
    + "".join(f"def relay{n + 1}(line): relay{n}(line)\n" for n in range(RELAYS))
    + f"def view(): relay{RELAYS}(request.args['a'])\n",
    "long-way-back": "def read0(): return request.args['a']\n"
    + "".join(f"def read{n + 1}(): return read{n}()\n" for n in range(RELAYS))
    + f"def view(): os.system(read{RELAYS}())  # found\n",
    "long-way-through": "def pass0(line): return line\n"
    + "".join(f"def pass{n + 1}(line): return pass{n}(line)\n" for n in range(RELAYS))
    + f"def view(): os.system(pass{RELAYS}(request.args['a']))  # found\n",
}


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    return scan_cases(tmp_path_factory, CASES, PYTHON)


def code_of(steps):
    return [step.code.removesuffix("  # found") for step in steps]


@pytest.mark.parametrize("name", CASES)
def test_one_sink_is_one_finding_however_it_is_reached(scanned, name):
    scanned.check(name)


def test_the_path_goes_step_by_step_from_the_source_to_the_sink(scanned):
    [finding] = scanned.findings("across-files")
    assert [(step.file.rpartition("/")[2], step.line, step.label) for step in finding.flow] == [
        ("app.py", 6, "untrusted input is read"),
        ("app.py", 7, "passed to `ping`"),
        ("jobs.py", 2, "received as `target`"),
        ("jobs.py", 3, "joined into a string"),
        ("jobs.py", 4, "reaches this call"),
    ]
    assert (finding.verdict, finding.source_kind, finding.cwe) == ("confirmed", "remote", "CWE-78")


def test_the_shortest_path_leads_and_the_longer_is_listed(scanned):
    [finding] = scanned.findings("near-and-far")
    assert finding.flow[0].code == 'run(request.args["near"])'
    assert [path[0].code for path in finding.other_paths] == ['relay(request.args["far"])']


def test_only_a_few_other_paths_are_listed_and_each_has_its_own_source(scanned):
    [finding] = scanned.findings("many-ways-in")
    paths = [finding.flow, *finding.other_paths]
    assert len({path[0].line for path in paths}) == len(paths) == 4
    assert {path[-1].line for path in paths} == {finding.line_range[0]}


def test_the_path_shown_is_the_one_that_sets_the_severity(scanned):
    [finding] = scanned.findings("open-but-longer")
    assert (finding.flow[0].code, finding.requires) == ('relay(request.args["outside"])', ())


def test_each_defence_on_the_way_says_why_it_falls_short(scanned):
    [finding] = scanned.findings("wrong-defences")
    escape, check = sorted(finding.weak_checks, key=lambda step: step.line)
    assert code_of([escape, check]) == ['name = html.escape(request.args["a"])', "if is_valid(name):"]
    assert "and not command-injection" in escape.label
    assert "not known to rule out" in check.label
    assert finding.verdict == "likely"


def test_a_step_through_unknown_code_lowers_the_confidence(scanned):
    [guessed], [traced] = scanned.findings("unknown-code"), scanned.findings("across-files")
    assert guessed.verdict == "likely"
    assert guessed.confidence < traced.confidence


def test_a_trace_that_runs_out_of_steps_is_a_gap(scan_files):
    choices = ", ".join(f"c{n}.a.b.c.d.e.f.g.h.i" for n in range(5000))
    report = scan_files(files_of(f"def run(n): os.system([{choices}][n])\n", PYTHON))
    assert [(gap.kind, gap.file, gap.line_range) for gap in report.coverage.gaps] == [
        ("limit", "app.py", (4, 4))
    ]
    assert "steps" in report.coverage.gaps[0].detail
    assert (report.dismissed, gate(report, "P1")) == ((), 3)


def test_a_trace_into_a_file_that_cannot_be_read_is_a_gap(scan_files):
    case = 'exec(require("./deep").line);\n--- deep.js\nexports.line = ' + "[" * 3000 + "]" * 3000
    report = scan_files(files_of(case, JAVASCRIPT))
    [gap] = [gap for gap in report.coverage.gaps if gap.file == "app.js"]
    assert (gap.kind, "deep.js" in gap.detail, gate(report, "P1")) == ("limit", True, 3)


def test_a_users_pack_adds_sources_sinks_and_sanitizers(tmp_path_factory):
    packs = tmp_path_factory.mktemp("packs")
    (packs / "house.yaml").write_text(
        """
        languages: [python]
        models:
          - {name: house.bus.receive(), source: remote}
          - {name: house.quote, sanitizes: [command-injection]}
        selectors:
          - id: house.launch
            weakness: command-injection
            role: sink
            sinks: [{call: house.launch, value: 0}]
            examples:
              match: ["import house\\nhouse.launch(house.bus.receive())"]
              no_match: ["import house\\nhouse.launch('ls')"]
        """
    )
    case = """
        import house
        def work():
            line = house.bus.receive()
            os.system(line)  # found command-injection P0
            house.launch("ls " + line)  # found command-injection P0
            house.launch("ls " + house.quote(line))
    """
    scan_cases(tmp_path_factory, {"house": case}, PYTHON, selector_dirs=(str(packs),)).check("house")
