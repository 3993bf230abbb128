"""The report for a person at a terminal. `print_finding` serves other commands too.

Lines go to rich as ready segments: that reads no markup, and skips layout, which is slow on long reports.
"""

import textwrap
from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from amr.gate import Exit, gate
from amr.records.findings import Chain, Finding, Severity
from amr.records.report import Report
from amr.records.signals import Step
from amr.report import wording
from amr.report.escaping import shorten, tail, visible, visible_code, visible_prose

Line = list[tuple[str, str]]
"""Pieces of escaped text, each with its style."""

_SEVERITY_STYLES = {"P0": "red", "P1": "yellow", "P2": "cyan"}
_OUTCOME_STYLES = {Exit.CLEAN: "bold green", Exit.FINDINGS: "bold red", Exit.INCOMPLETE: "bold yellow"}
_MAX_WIDTH = 110
_LABEL_WIDTH = 12
_MAX_ROWS = 40
_MAX_SKIPPED_PATHS = 5
_ROUTINE_SKIPS = ("binary", "hidden")
"""Every repository has these, so a count is enough."""
_MAX_OVERVIEW_ROWS = 20


def write(report: Report, threshold: Severity, stream: TextIO) -> None:
    page = _Page(stream)
    compared = report.baseline is not None
    for finding in report.findings:
        page.block(_SEVERITY_STYLES[finding.severity], page.finding(finding, compared))
    for chain, members in wording.chains_with_members(report):
        page.block(_SEVERITY_STYLES[chain.combined_severity], page.chain(chain, members))
    if report.uncertain:
        page.print([[("Uncertain, so they do not decide the exit code", "bold")], []])
    for finding in report.uncertain:
        page.block("dim", page.finding(finding, compared))
    for listing in wording.set_aside(report):
        page.block("dim", page.listing(listing, _MAX_ROWS))
    if skipped := wording.skipped(report, leaving_out=_ROUTINE_SKIPS):
        page.block("dim", (line for listing in skipped for line in page.path_list(listing)))
    for listing in wording.gaps(report):
        page.block("yellow", page.listing(listing, _MAX_ROWS))
    # The worst findings came first, and have scrolled away by now.
    if groups := wording.overview(report):
        page.block("dim", page.overview(groups))
    review = " Review it with `amr serve` or `amr triage list`." if report.findings else ""
    for text in (wording.work_done(report), wording.left_out(report), f"Run {report.run_id}.{review}"):
        page.print([[(visible(text), "dim")]])
    outcome = _OUTCOME_STYLES[gate(report, threshold)]
    page.print([[(wording.tally(report), "bold")], [(wording.headline(report, threshold), outcome)]])


def print_finding(finding: Finding, stream: TextIO) -> None:
    """One finding with its code, flow, facts and fix."""
    page = _Page(stream)
    page.block(_SEVERITY_STYLES[finding.severity], page.finding(finding, compared=False))


class _Page:
    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream)
        self._bar = "|" if self._console.options.ascii_only else "│"
        self._width = max(40, min(self._console.width, _MAX_WIDTH)) - 2

    def print(self, lines: Iterable[Line]) -> None:
        segments = []
        for line in lines:
            segments += [Segment(text, Style.parse(style) if style else None) for text, style in line]
            segments.append(Segment.line())
        self._console.print(Segments(segments), crop=False)

    def block(self, style: str, lines: Iterable[Line]) -> None:
        """The bar also keeps scanned text from starting a line, where a CI log would obey it."""
        self.print([*([(f"{self._bar} " if line else self._bar, style), *line] for line in lines), []])

    def finding(self, finding: Finding, compared: bool) -> Iterator[Line]:
        yield _title(finding.severity, finding.title)
        labels = ", ".join(wording.labels(finding, compared))
        yield [(visible(wording.place_of(finding)), "bold blue"), (f"  {visible(labels)}", "dim")]
        yield []
        yield from self._code(finding)
        yield []
        yield from self._labelled("Why", finding.root_cause)
        for label, steps in wording.paths(finding):
            yield from _with_label(label, self._steps(steps))
        for label, text in wording.facts(finding):
            yield from self._labelled(label, text, "green" if label == "Fix" else "")
        yield from self._labelled("Id", wording.provenance(finding), "dim")

    def chain(self, chain: Chain, members: list[Finding]) -> Iterator[Line]:
        yield _title(chain.combined_severity, wording.chain_title(members))
        yield []
        yield from self._labelled("How", chain.narrative)
        steps = [Step(m.file, m.line_range[0], f"{m.severity} {m.title} ({m.id})") for m in members]
        yield from _with_label("Steps", self._steps(steps))
        for precondition in chain.combined_preconditions:
            yield from self._labelled("Needs", precondition)
        status = "" if chain.status == "new" else f", {chain.status}"
        yield from self._labelled("Id", chain.chain_id + status, "dim")

    def listing(self, listing: wording.Listing, limit: int) -> Iterator[Line]:
        yield [(visible(listing.title), "bold"), (f" ({len(listing.rows):,})", "dim")]
        for where, remark in listing.rows[:limit]:
            yield [(f"{visible(where)}  " if where else "", "blue"), (visible_prose(remark), "")]
        if len(listing.rows) > limit:
            yield [(_and_more(len(listing.rows) - limit), "dim")]

    def path_list(self, listing: wording.Listing) -> Iterator[Line]:
        yield [(visible(listing.title), "bold"), (f" ({len(listing.rows):,})", "dim")]
        names = [visible(path) for path, _ in listing.rows[:_MAX_SKIPPED_PATHS]]
        if len(listing.rows) > len(names):
            names.append(_and_more(len(listing.rows) - len(names)))
        yield from ([(row, "dim")] for row in _wrapped(", ".join(names), self._width))

    def overview(self, groups: list[tuple[Severity, str, list[Finding]]]) -> Iterator[Line]:
        shown = groups[:_MAX_OVERVIEW_ROWS]
        titles = [shorten(visible_prose(title), self._width * 3 // 5) for _, title, _ in shown]
        digits, width = len(f"{max(len(members) for *_, members in shown):,}"), max(map(len, titles))
        for (severity, _, members), title in zip(shown, titles, strict=True):
            text = f"  {len(members):>{digits},}  {title:{width}}  "
            place = tail(visible(wording.place_of(members[0])), self._width - len(text) - len(severity))
            yield [(severity, f"bold {_SEVERITY_STYLES[severity]}"), (text, ""), (place, "blue")]
        if rest := sum(len(members) for *_, members in groups[len(shown) :]):
            yield [(f"and {wording.counted(rest, 'other finding')}", "dim")]

    def _code(self, finding: Finding) -> Iterator[Line]:
        first, last = finding.line_range
        snippet = finding.snippet
        digits = len(str(snippet.first_line + len(snippet.lines)))
        for number, source in enumerate(snippet.lines, snippet.first_line):
            marked = first <= number <= last
            gutter = f"{'>' if marked else ' '} {number:>{digits}}  "
            yield [(gutter, "bold" if marked else "dim"), (visible_code(source), "" if marked else "dim")]
            if first == number == last:
                start, end = (cell_len(visible_code(source[: column - 1])) for column in finding.columns)
                if start < end <= self._width - len(gutter):
                    carets = " " * (len(gutter) + start) + "^" * (end - start)
                    yield [(carets, _SEVERITY_STYLES[finding.severity])]

    def _steps(self, steps: Iterable[Step]) -> Iterator[Line]:
        for number, step in enumerate(steps, 1):
            where = visible(f"{step.file}:{step.line}")
            yield [(f"{number}. ", "dim"), (where, "blue"), (f"  {visible_prose(step.label)}", "")]
            if step.code:
                yield [("   " + shorten(visible_code(step.code), self._width - _LABEL_WIDTH - 3), "dim")]

    def _labelled(self, label: str, text: str, style: str = "") -> Iterator[Line]:
        rows = _wrapped(visible_prose(text), self._width - _LABEL_WIDTH)
        return _with_label(label, ([(row, style)] for row in rows))


def _wrapped(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text]
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def _title(severity: Severity, title: str) -> Line:
    return [(severity, f"bold {_SEVERITY_STYLES[severity]}"), (f" {visible_prose(title)}", "bold")]


def _with_label(label: str, lines: Iterable[Line]) -> Iterator[Line]:
    for index, line in enumerate(lines):
        yield [(("" if index else label).ljust(_LABEL_WIDTH), "bold"), *line]


def _and_more(number: int) -> str:
    return f"and {number:,} more (--format json lists all)"
