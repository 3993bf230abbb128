import json

import pytest

from amr.bench.manifest import read_manifest
from amr.bench.sarif import measure_sarif
from amr.errors import ConfigError


def place(uri, line):
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}


def result(uri, line, **keys):
    return {"ruleId": "r1", "locations": [place(uri, line)], **keys}


def log(results, **keys):
    return json.dumps({"runs": [{"tool": {"driver": {"name": "peer"}}, "results": results, **keys}]})


@pytest.fixture
def measure(corpus, make_tree):
    files = {"src/my app.py": corpus.code({}, 200), "my app.py": corpus.code({}, 800)}
    for name in "AB":
        corpus.add(name, files, file="src/my app.py")

    def run(logs, name="", count=2):
        cases = read_manifest(corpus.manifest)
        return measure_sarif(cases[:count], cases, corpus.checkouts, make_tree(logs, "logs") / name)

    return run


@pytest.mark.parametrize(
    "uri", ["src/my app.py", "./src/my%20app.py", "file:///ci/job/src/my%20app.py", "C:\\job\\src\\my app.py"]
)
def test_paths_resolve_wherever_the_tool_ran_and_a_flagged_file_counts_whole(measure, uri):
    results = measure({"A.sarif": log([result(uri, 105)]), "B.sarif": log([result(uri, 106)])})
    assert [(c.reach, c.found, c.load) for c in results.cases] == [(True, True, 0.2), (True, False, 0.2)]
    assert (results.tool, results.groups["all"].noise.value, results.selectors[0].id) == ("peer", 10, "r1")


def test_a_flow_step_counts_and_a_suppressed_result_does_not(measure):
    flow = [{"threadFlows": [{"locations": [{"location": place("src/my app.py", 100)}]}]}]
    traced = log([result("my app.py", 100, codeFlows=flow)])
    hidden = log([result("src/my app.py", 100, suppressions=[{"kind": "inSource"}])])
    assert [case.found for case in measure({"A.sarif": traced, "B.json": hidden}).cases] == [True, False]


def test_a_file_may_be_named_by_index(measure):
    at = {"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 1, "endLine": 95}}}
    indexed = log([{"locations": [at]}], artifacts=[{"location": {"uri": "src/my app.py"}}])
    results = measure({"A.sarif": indexed})
    assert (results.cases[0].found, [case.id for case in results.missing]) == (True, ["B"])


def test_one_log_for_all_cases_is_split_by_their_folders(measure):
    results = measure({"all.sarif": log([result("trees/B/src/my app.py", 100)])}, "all.sarif")
    assert [(case.found, case.findings) for case in results.cases] == [(False, 0), (True, 1)]
    assert [case.findings for case in measure({}, "all.sarif", count=1).cases] == [0]
    with pytest.raises(ConfigError, match="named for a case"):
        measure({"all.sarif": log([result("src/my app.py", 100)])}, "all.sarif")


def test_a_tool_that_failed_or_scanned_another_tree_is_a_failed_case(measure):
    assert len(measure({"A.sarif": log(None), "B.sarif": log([result("elsewhere.py", 1)])}).failed) == 2
    with pytest.raises(ConfigError, match=r"A\.sarif is not SARIF \(runs"):
        measure({"A.sarif": "{}"})
