"""What a night says to its readers."""

from collections.abc import Iterator, Sequence

from amr.nightly.nights import Night, Nights, Result
from amr.records.findings import Finding
from amr.report import wording
from amr.report.escaping import markdown_text
from amr.review.baseline import read_report

HEADER = ("repository", "outcome", "new", "fixed", "still open", "carried", "gaps", "cost")
_MAX_LISTED = 50


def headline(night: Night) -> str:
    """Only counts and names from the config, so it is safe in any chat."""
    results = list(night.repositories.values())
    failed = [result.name for result in results if result.status != "scanned"]
    new = sum(sum(result.new.values()) for result in results)
    text = (
        f"amr {night.name}: {new:,} new, {sum(result.fixed for result in results):,} fixed, "
        f"{sum(map(_still_open, results)):,} still open. Scanned {len(results) - len(failed)} of "
        f"{len(results)}, with {wording.counted(sum(result.gaps for result in results), 'gap')}."
    )
    if night.cost_usd != 0:
        text += f" Cost: {wording.dollars(night.cost_usd)}."
    return f"{text} Failed: {', '.join(failed)}." if failed else text


def rows(night: Night) -> Iterator[Sequence[object]]:
    for result in night.repositories.values():
        counts = sum(result.new.values()), result.fixed, _still_open(result), result.carried, result.gaps
        cost = wording.dollars(result.cost_usd)
        if result.status == "scanned":
            yield result.name, "incomplete" if result.gaps else "complete", *counts, cost
        else:
            yield result.name, "failed", *"-" * len(counts), cost


def markdown_summary(night: Night, nights: Nights) -> str:
    lines = [f"# Night {night.id}", "", markdown_text(headline(night)), ""]
    table = [HEADER, ["---"] * len(HEADER), *([markdown_text(str(c)) for c in row] for row in rows(night))]
    lines += [f"| {' | '.join(row)} |" for row in table]
    for name, result in night.repositories.items():
        if result.error or result.new or result.fixed:
            lines += ["", f"## {markdown_text(name)}"]
        if result.error:
            lines += ["", f"Error: {markdown_text(result.error)}"]
        if result.new or result.fixed:
            report = read_report(nights.report_path(night, name))
            lines += _listed("New", [finding for finding in report.findings if finding.status == "new"])
            lines += _listed("Fixed", report.fixed)
            lines += ["", f"[The whole report]({name}/report.md)"]
    return "\n".join(lines) + "\n"


def _still_open(result: Result) -> int:
    return sum(result.open.values()) - sum(result.new.values())


def _listed(label: str, findings: Sequence[Finding]) -> list[str]:
    lines = ["", f"{label}:", ""] if findings else []
    for finding in findings[:_MAX_LISTED]:
        owners = f" ({', '.join(finding.owners)})" if finding.owners else ""
        lines.append(
            "- " + markdown_text(f"{finding.severity} {finding.title}, {wording.place_of(finding)}{owners}")
        )
    if len(findings) > _MAX_LISTED:
        lines.append(f"- and {len(findings) - _MAX_LISTED:,} more")
    return lines
