"""SARIF 2.1.0, within the limits of GitHub, GitLab and DefectDojo (see docs/reports.md)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TextIO
from urllib.parse import quote

from amr import __version__
from amr.gate import gate
from amr.records.findings import Chain, Finding, Severity, Status
from amr.records.report import Report
from amr.records.signals import Step
from amr.records.source import LineRange
from amr.report import wording
from amr.report.escaping import shorten, visible, visible_prose
from amr.report.json_text import ascii_json

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"P0": "error", "P1": "error", "P2": "warning"}
_SECURITY_SEVERITIES = {"P0": "9.5", "P1": "8.0", "P2": "5.0"}
_MESSAGE_SYNTAX = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})
_MAX_RESULTS = 5000
_MAX_BYTES = 9_500_000
_MAX_INDENTED_BYTES = 500_000
_MAX_TEXT = 1024
_MAX_FLOW_STEPS = 1000
_MAX_LISTED = 1000
_CHAIN_HELP = "Each flaw gives the attacker what the next one needs. Fixing any of them breaks the chain."


def write(report: Report, threshold: Severity, stream: TextIO) -> None:
    results = [_chain_result(report, *pair) for pair in wording.chains_with_members(report) if pair[1]]
    results += [_finding_result(report, finding) for finding in report.findings]
    results.sort(key=lambda result: result["properties"]["severity"])
    kept = results[:_MAX_RESULTS]
    while True:
        log = _log(report, threshold, kept, len(results) - len(kept))
        text = ascii_json(log, indent=False)
        if len(text) <= _MAX_BYTES or not kept:
            break
        kept = kept[: int(len(kept) * 0.98 * _MAX_BYTES / len(text))]
    stream.write((ascii_json(log) if len(text) < _MAX_INDENTED_BYTES else text) + "\n")


def _log(report: Report, threshold: Severity, results: list[Json], omitted: int) -> Json:
    coverage = report.coverage
    used = {result["ruleId"] for result in results}
    rules = sorted((rule for rule in _rules(report) if rule["id"] in used), key=lambda rule: rule["id"])
    indexes = {rule["id"]: index for index, rule in enumerate(rules)}
    run = {
        "tool": {"driver": {"name": "amr", "semanticVersion": __version__, "rules": rules}},
        "automationDetails": {"id": f"amr/{report.profile}/{report.path_prefix}{report.part}"},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                # A host closes the alerts that a successful run leaves out.
                "executionSuccessful": coverage.complete and not omitted,
                "exitCode": int(gate(report, threshold)),
                "toolExecutionNotifications": list(_notifications(report, omitted)),
            }
        ],
        "results": [{**result, "ruleIndex": indexes[result["ruleId"]]} for result in results],
        "properties": {
            "run_id": report.run_id,
            "base_commit": report.base_commit,
            "summary": f"{wording.headline(report, threshold)} {wording.tally(report)}",
            "coverage": {
                "complete": coverage.complete,
                "gaps": len(coverage.gaps),
                "skipped": coverage.skipped,
                "deferred": coverage.deferred,
            },
        },
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule_id(finding: Finding) -> str:
    """Hosts read the severity from the rule, so each severity has a rule of its own."""
    return shorten(f"{finding.weakness}/{finding.cwe}", 200) + f"/{finding.severity}"


def _rules(report: Report) -> Iterator[Json]:
    groups = defaultdict(list)
    for finding in report.findings:
        groups[_rule_id(finding)].append(finding)
    for rule_id, findings in groups.items():
        first = findings[0]
        # A model words each finding anew, and one finding's words must not label the others.
        titles, fixes = {finding.title for finding in findings}, {finding.fix for finding in findings}
        title = first.title if len(titles) == 1 else first.weakness.replace("-", " ").capitalize()
        fix = first.fix if len(fixes) == 1 and first.fix else "Each result says how to fix it."
        rule = _rule(rule_id, first.severity, title or first.cwe, fix)
        if number := cwe_number(first):
            rule["helpUri"] = cwe_url(number)
            rule["properties"]["tags"].append(f"external/cwe/cwe-{number}")
        yield rule
    for severity in {chain.combined_severity for chain in report.chains}:
        yield _rule(f"attack-chain/{severity}", severity, "Attack chain", _CHAIN_HELP)


def cwe_number(finding: Finding) -> str | None:
    match = re.fullmatch(r"CWE-([1-9][0-9]*)", finding.cwe)
    return match[1] if match else None


def cwe_url(number: str) -> str:
    return f"https://cwe.mitre.org/data/definitions/{number}.html"


def _rule(rule_id: str, severity: Severity, title: str, advice: str) -> Json:
    return {
        "id": rule_id,
        "name": rule_id.partition("/")[0].title().replace("-", "") or "Finding",
        "shortDescription": _message(title),
        "fullDescription": _message(f"{title}. {advice}"),
        "help": _message(advice),
        "defaultConfiguration": {"level": _LEVELS[severity]},
        "properties": {"tags": ["security"], "security-severity": _SECURITY_SEVERITIES[severity]},
    }


def _finding_result(report: Report, finding: Finding) -> Json:
    text = f"{finding.title}. {finding.root_cause} {wording.skeptic_view(finding)}"
    if finding.fix:
        text += f" Fix: {finding.fix}"
    result = _result(report, _rule_id(finding), finding.id, finding.severity, finding.status, text, finding)
    flows = [path for path in (finding.flow, *finding.other_paths) if path]
    if flows:
        result["codeFlows"] = _code_flows(report, flows)
    if finding.weak_checks:
        checks = enumerate(finding.weak_checks[:99], 1)
        result["relatedLocations"] = [{"id": index, **_step(report, step)} for index, step in checks]
    details = {
        "cwe": finding.cwe,
        "verdict": finding.verdict,
        "confidence": finding.confidence,
        "rank": finding.rank,
        "selector_id": finding.selector_id,
        "lane": finding.lane,
        "decided_by": finding.decided_by,
        "exploit_preconditions": finding.exploit_preconditions,
        "cvss": finding.cvss,
        "skeptic": finding.skeptic,
        "owners": finding.owners,
        "same_root_cause": finding.same_root_cause,
        "reproduced": finding.reproduced,
    }
    result["properties"] |= {name: value for name, value in details.items() if value}
    return result


def _chain_result(report: Report, chain: Chain, members: list[Finding]) -> Json:
    """A result of its own, since a chain can be more severe than any member."""
    severity = chain.combined_severity
    text = f"{wording.chain_title(members)}. {chain.narrative}"
    result = _result(
        report, f"attack-chain/{severity}", chain.chain_id, severity, chain.status, text, members[-1]
    )
    steps = []
    for member in members:
        steps += [*member.flow[:-1], Step(member.file, member.line_range[0], member.title)]
    result["codeFlows"] = _code_flows(report, [steps])
    result["properties"] |= {
        "member_finding_ids": chain.member_finding_ids,
        "combined_preconditions": chain.combined_preconditions,
    }
    return result


def _result(
    report: Report, rule_id: str, identity: str, severity: Severity, status: Status, text: str, at: Finding
) -> Json:
    location = _location(report, at.file, at.line_range)
    region = location["physicalLocation"]["region"]
    region["startColumn"], region["endColumn"] = at.columns
    if at.evidence:
        region["snippet"] = {
            "text": "\n".join(visible(line.expandtabs()) for line in at.evidence.split("\n"))
        }
    result = {
        "ruleId": rule_id,
        "level": _LEVELS[severity],
        "message": _message(text),
        "locations": [location],
        "partialFingerprints": {"primaryLocationLineHash": f"{identity}:1"},
        "fingerprints": {"amr/v1": identity},
        "properties": {"severity": severity, "status": status},
    }
    if report.baseline:
        result["baselineState"] = "new" if status == "new" else "unchanged"
    return result


def _code_flows(report: Report, paths: Sequence[Sequence[Step]]) -> list[Json]:
    flows: list[Json] = []
    room = _MAX_FLOW_STEPS
    for path in paths:
        if len(path) > room:
            if flows:
                break
            path = [*path[: room - 1], path[-1]]
        room -= len(path)
        flows.append({"threadFlows": [{"locations": [{"location": _step(report, step)} for step in path]}]})
    return flows


def _step(report: Report, step: Step) -> Json:
    return {**_location(report, step.file, (step.line, step.line)), "message": _message(step.label or "step")}


def _location(report: Report, file: str, lines: LineRange | None) -> Json:
    physical: Json = {"artifactLocation": {"uri": quote(report.path_prefix + file), "uriBaseId": "%SRCROOT%"}}
    if lines:
        physical["region"] = {"startLine": lines[0], "endLine": lines[1]}
    return {"physicalLocation": physical}


def _notifications(report: Report, omitted: int) -> Iterator[Json]:
    def notice(
        level: str, kind: str, text: str, file: str | None = None, lines: LineRange | None = None
    ) -> Json:
        where = {"locations": [_location(report, file, lines)]} if file else {}
        return {"level": level, "descriptor": {"id": kind}, "message": _message(text), **where}

    if omitted:
        text = f"To fit the limits of SARIF hosts, this file omits {wording.counted(omitted, 'result')}."
        yield notice("error", "truncated", f"{text} The JSON report has all.")
    groups: dict[str, list[tuple[str, str, str, str | None, LineRange | None]]] = {
        "gap": [
            ("error", gap.kind, " ".join((f"{gap.kind}:", *wording.gap_row(gap))), gap.file, gap.line_range)
            for gap in report.coverage.gaps
        ],
        "skipped path": [
            ("note", "skipped", f"Skipped: {skip.reason}", skip.path, None)
            for skip in report.coverage.skipped_paths
        ],
        "uncertain finding": [
            ("note", "uncertain", f"Uncertain: {f.title}. {f.root_cause}", f.file, f.line_range)
            for f in report.uncertain
        ],
        "remark": [
            ("note", "remark", f"{listing.title}: {where} {remark}", None, None)
            for listing in wording.set_aside(report)
            if listing.title != "Suppressed"
            for where, remark in listing.rows
        ],
    }
    for noun, rows in groups.items():
        yield from (notice(*row) for row in rows[:_MAX_LISTED])
        if len(rows) > _MAX_LISTED:
            more = wording.counted(len(rows) - _MAX_LISTED, f"more {noun}")
            yield notice(rows[0][0], "truncated", f"The JSON report lists {more}.")
    if report.coverage.skipped or report.coverage.deferred:
        yield notice("note", "left-out", wording.left_out(report))


def _message(text: str) -> Json:
    """Brackets would make links and braces placeholders. The cut never splits an escape."""
    text, limit = visible_prose(text), _MAX_TEXT
    while len(escaped := shorten(text, limit).translate(_MESSAGE_SYNTAX)) > _MAX_TEXT:
        limit = limit * _MAX_TEXT // len(escaped)
    return {"text": escaped}
