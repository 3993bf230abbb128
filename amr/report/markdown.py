"""The report as Markdown, for a pull request or a job summary."""

from collections.abc import Iterator
from typing import TextIO

from amr.records.findings import Chain, Finding, Severity
from amr.records.report import Report
from amr.report import wording
from amr.report.escaping import markdown_block as block
from amr.report.escaping import markdown_code as code
from amr.report.escaping import markdown_text as text

_LONGEST_OPEN_LIST = 20


def write(report: Report, threshold: Severity, stream: TextIO) -> None:
    stream.write("\n\n".join(_document(report, threshold)) + "\n")


def finding_body(finding: Finding, compared: bool = False) -> Iterator[str]:
    """The paragraphs under a finding's heading."""
    yield f"{code(wording.place_of(finding))} · {text(' · '.join(wording.labels(finding, compared)))}"
    yield text(finding.root_cause)
    first, last = finding.line_range
    if finding.snippet.lines:
        numbered = enumerate(finding.snippet.lines, finding.snippet.first_line)
        yield block([f"{'>' if first <= n <= last else ' '} {n:>4}  {line}" for n, line in numbered])
    for label, steps in wording.paths(finding):
        yield f"**{label}**"
        yield "\n".join(
            f"{number}. {code(f'{step.file}:{step.line}')} {text(step.label)}"
            + (f": {code(step.code)}" if step.code else "")
            for number, step in enumerate(steps, 1)
        )
    rows = [*wording.facts(finding), ("Id", wording.provenance(finding))]
    yield "\n".join(f"- **{label}:** {text(value)}" for label, value in rows)


def chain_body(chain: Chain, members: list[Finding]) -> Iterator[str]:
    yield text(chain.narrative)
    yield "\n".join(
        f"{number}. {code(wording.place_of(m))} {m.severity} {text(m.title)} ({text(m.id)})"
        for number, m in enumerate(members, 1)
    )
    rows = [f"- **Needs:** {text(precondition)}" for precondition in chain.combined_preconditions]
    status = "" if chain.status == "new" else f", {chain.status}"
    yield "\n".join([*rows, f"- **Id:** {text(chain.chain_id)}{status}"])


def _document(report: Report, threshold: Severity) -> Iterator[str]:
    yield "# amr report"
    yield f"**{wording.headline(report, threshold)}**"
    yield wording.tally(report)
    commit = f" at {code(report.base_commit[:12])}" if report.base_commit else ""
    yield f"{text(wording.work_done(report))} Run {code(report.run_id)}{commit}."
    if report.path_prefix:
        yield f"Paths are relative to {code(report.path_prefix)}."
    if groups := wording.overview(report):
        yield _overview(groups)
    # Gaps come before the findings, since hosts cut long comments short.
    yield "## Coverage"
    yield text(wording.left_out(report))
    for listing in wording.gaps(report):
        yield from _listing("###", listing)
    if report.chains:
        yield "## Attack chains"
    for chain, members in wording.chains_with_members(report):
        yield f"### {chain.combined_severity} {text(wording.chain_title(members))}"
        yield from chain_body(chain, members)
    for heading, findings in (("Findings", report.findings), ("Uncertain", report.uncertain)):
        if findings:
            yield f"## {heading}"
        for finding in findings:
            yield f"### {finding.severity} {text(finding.title)}"
            yield from finding_body(finding, report.baseline is not None)
    for listing in wording.set_aside(report) + wording.skipped(report):
        yield from _listing("##", listing)


def _overview(groups: list[tuple[Severity, str, list[Finding]]]) -> str:
    """A list, since a table would end its cell at a `|` even inside a code span."""
    rows = []
    for severity, title, members in groups[:_LONGEST_OPEN_LIST]:
        more = f" and {len(members) - 1:,} more" if members[1:] else ""
        rows.append(f"- **{severity}** {text(title)}: {code(wording.place_of(members[0]))}{more}")
    if rest := sum(len(members) for *_, members in groups[_LONGEST_OPEN_LIST:]):
        rows.append(f"- and {wording.counted(rest, 'other finding')}")
    return "\n".join(rows)


def _listing(level: str, listing: wording.Listing) -> Iterator[str]:
    yield f"{level} {text(listing.title)} ({len(listing.rows):,})"
    items = "\n".join(
        f"- {code(where)} {text(remark)}".rstrip() if where else f"- {text(remark)}"
        for where, remark in listing.rows
    )
    folded = len(listing.rows) > _LONGEST_OPEN_LIST
    yield f"<details><summary>Show all</summary>\n\n{items}\n\n</details>" if folded else items
