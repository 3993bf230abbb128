import io
import json
import re
from pathlib import Path

import jsonschema
import pytest

from amr.records.signals import Step
from amr.report.formats import write_report
from tests.sample_reports import finding, full_report, hostile_report, report

SCHEMA = Path(__file__).parents[3] / "shared" / "sarif-schema-2.1.0.json"
REPORTS = {
    "empty": report(),
    "full": full_report(),
    "hostile": hostile_report(),
    "long": hostile_report("[{" * 3000),
    "bare": report(finding(fix="", evidence="", root_cause="", flow=(), cwe="CWE-0")),
}


def sarif_text(value):
    stream = io.StringIO()
    write_report(value, "sarif", "P1", stream)
    return stream.getvalue()


def run_of(value):
    (run,) = json.loads(sarif_text(value))["runs"]
    return run


def uri(location):
    return location["physicalLocation"]["artifactLocation"]["uri"]


def flow_of(result):
    return [step["location"] for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]


@pytest.mark.skipif(not SCHEMA.exists(), reason="no ../shared/sarif-schema-2.1.0.json beside the checkout")
@pytest.mark.parametrize("name", REPORTS)
def test_valid_against_the_schema(name):
    schema = json.loads(SCHEMA.read_text())
    jsonschema.validators.validator_for(schema)(schema).validate(json.loads(sarif_text(REPORTS[name])))


@pytest.mark.parametrize("name", REPORTS)
def test_within_the_rules_of_github_and_gitlab(name):
    run = run_of(REPORTS[name])
    rules = run["tool"]["driver"]["rules"]
    assert run["tool"]["driver"]["name"] == "amr"
    assert run["columnKind"] == "unicodeCodePoints"
    assert run["automationDetails"]["id"].endswith("/")
    for rule in rules:
        assert all(
            0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help")
        )
        assert 0 < len(rule["name"]) <= 255
        assert "security" in rule["properties"]["tags"] and len(rule["properties"]["tags"]) <= 10
        assert re.fullmatch(r"\d\.\d", rule["properties"]["security-severity"])
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert 0 < len(result["message"]["text"]) <= 2048
        assert result["partialFingerprints"]["primaryLocationLineHash"]
        (location,) = result["locations"]
        assert re.fullmatch(r"[\w/.%~-]+", uri(location), re.ASCII)
        assert {"startLine", "endLine", "startColumn", "endColumn"} <= set(
            location["physicalLocation"]["region"]
        )


def test_paths_start_at_the_repository_root_and_are_encoded():
    run = run_of(report(finding(file="a b/é#1.py"), path_prefix="svc/api/"))
    (result,) = run["results"]
    assert uri(result["locations"][0]) == "svc/api/a%20b/%C3%A9%231.py"
    assert uri(flow_of(result)[0]) == "svc/api/app/views.py"
    assert run["automationDetails"]["id"] == "amr/security/svc/api/"


def test_each_severity_has_its_own_rule_with_the_cwe_tag():
    rules = run_of(report(finding(), finding("f2", severity="P2")))["tool"]["driver"]["rules"]
    assert [rule["properties"]["security-severity"] for rule in rules] == ["9.5", "5.0"]
    assert all("external/cwe/cwe-89" in rule["properties"]["tags"] for rule in rules)


def test_results_are_the_open_findings_and_the_chains():
    results = {result["fingerprints"]["amr/v1"]: result for result in run_of(full_report())["results"]}
    states = {name: result["baselineState"] for name, result in results.items()}
    assert states == {"c1": "new", "f1": "new", "f2": "unchanged", "f3": "unchanged"}
    assert [uri(step) for step in flow_of(results["c1"])] == ["app/keys.py", "app/views.py", "app/db.py"]


def test_only_a_complete_scan_is_successful():
    assert run_of(report(finding()))["invocations"][0]["executionSuccessful"] is True
    assert run_of(full_report())["invocations"][0]["executionSuccessful"] is False


def test_messages_hold_no_link_or_placeholder():
    (result,) = run_of(report(finding(root_cause=r"See \[this](1) {0}", fix="")))["results"]
    assert result["message"]["text"] == r"SQL injection. See \\\[this\](1) {{0}}"


@pytest.mark.parametrize(("count", "evidence"), [(5100, "x"), (600, "x" * 20_000)], ids=["many", "large"])
def test_a_report_past_the_limits_keeps_the_worst_and_is_not_successful(count, evidence):
    minor = [finding(f"f{n}", severity="P2", flow=(), evidence=evidence) for n in range(count)]
    text = sarif_text(report(*minor, finding("worst")))
    (run,) = json.loads(text)["runs"]
    assert len(text) < 10_000_000 and 400 < len(run["results"]) <= 5000
    assert run["results"][0]["fingerprints"]["amr/v1"] == "worst"
    assert run["invocations"][0]["executionSuccessful"] is False


def test_a_very_long_flow_keeps_its_sink():
    steps = tuple(Step(f"{n}.py", 1, "passes") for n in range(1500))
    flow = flow_of(run_of(report(finding(flow=steps)))["results"][0])
    assert (len(flow), uri(flow[-1])) == (1000, "1499.py")
