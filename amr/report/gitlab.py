"""GitLab's SAST report, schema 15.2.1."""

import time
import uuid
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from amr import __version__
from amr.records.findings import Chain, Finding, Severity
from amr.records.report import Report
from amr.report import wording
from amr.report.escaping import markdown_text, shorten, visible_prose
from amr.report.json_text import ascii_json
from amr.report.markdown import chain_body, finding_body
from amr.report.sarif import cwe_number, cwe_url

_TOOL = {"id": "amr", "name": "amr", "version": __version__, "vendor": {"name": "amr"}}
_SEVERITIES = {"P0": "Critical", "P1": "High", "P2": "Medium"}
_MAX_NAME = 255
_MAX_SOLUTION = 7000


def write(report: Report, threshold: Severity, stream: TextIO) -> None:
    now = time.time()
    vulnerabilities = [_finding(report, finding) for finding in report.findings]
    vulnerabilities += [_chain(report, *pair) for pair in wording.chains_with_members(report) if pair[1]]
    scan = {
        "analyzer": _TOOL,
        "scanner": _TOOL,
        "type": "sast",
        "status": "success" if report.coverage.complete else "failure",
        "start_time": _timestamp(now - report.duration_ms / 1000),
        "end_time": _timestamp(now),
        "messages": [
            {"level": level, "value": visible_prose(text)} for level, text in _messages(report, threshold)
        ],
    }
    stream.write(ascii_json({"version": "15.2.1", "scan": scan, "vulnerabilities": vulnerabilities}) + "\n")


def _finding(report: Report, finding: Finding) -> dict[str, Any]:
    body = finding_body(finding, report.baseline is not None)
    entry = _entry(report, finding.id, finding.weakness, finding.title, finding.severity, body, finding)
    if number := cwe_number(finding):
        entry["identifiers"].append(
            {"type": "cwe", "name": finding.cwe, "value": number, "url": cwe_url(number)}
        )
    if finding.fix:
        # A cut could open a code span, so the text is cut first, with room for every character's escape.
        entry["solution"] = markdown_text(shorten(visible_prose(finding.fix), _MAX_SOLUTION // 5))
    return entry


def _chain(report: Report, chain: Chain, members: list[Finding]) -> dict[str, Any]:
    title, body = wording.chain_title(members), chain_body(chain, members)
    return _entry(report, chain.chain_id, "attack-chain", title, chain.combined_severity, body, members[-1])


def _entry(
    report: Report, identity: str, kind: str, title: str, severity: Severity, body: Iterable[str], at: Finding
) -> dict[str, Any]:
    file = report.path_prefix + at.file
    return {
        "id": str(uuid.uuid5(uuid.NAMESPACE_URL, f"amr:{file}:{identity}")),
        "name": shorten(visible_prose(title), _MAX_NAME),
        "description": "\n\n".join(body),
        "severity": _SEVERITIES[severity],
        # GitLab tracks by the first identifier and the place, and would merge two flaws that share both.
        "identifiers": [
            {"type": "amr", "name": shorten(f"amr {kind} {identity}", _MAX_NAME), "value": identity}
        ],
        "location": {"file": file, "start_line": at.line_range[0], "end_line": at.line_range[1]},
    }


def _messages(report: Report, threshold: Severity) -> Iterator[tuple[str, str]]:
    yield "info", f"{wording.headline(report, threshold)} {wording.tally(report)}"
    yield "info", wording.left_out(report)
    uncertain = wording.Listing("Uncertain", [(wording.place_of(f), f.title) for f in report.uncertain])
    others = [uncertain, *wording.set_aside(report), *wording.skipped(report)]
    for level, listings in (("warn", wording.gaps(report)), ("info", others)):
        for listing in listings:
            yield from ((level, f"{listing.title}: {where} {remark}") for where, remark in listing.rows)


def _timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
