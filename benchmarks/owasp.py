"""Scores a scan on the OWASP Benchmark for Python: true-positive rate minus false-positive rate."""

import csv
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from statistics import fmean
from tempfile import TemporaryDirectory

import click

from amr.bench.terminal import table
from amr.errors import AmrError
from amr.pipeline import scan
from amr.records.options import ScanOptions
from amr.records.report import Report
from amr.report.escaping import visible
from amr.text import read_user_file


@dataclass(frozen=True)
class Answer:
    name: str
    category: str
    vulnerable: bool
    cwe: str


def read_answers(folder: Path) -> list[Answer]:
    path = max(folder.glob("expectedresults-*.csv"), default=None)
    if path is None:
        raise click.ClickException(f"{folder} holds no expectedresults-*.csv")
    answers = []
    for number, row in enumerate(csv.reader(read_user_file(path).split("\n")), 1):
        if not row or row[0].startswith("#"):
            continue
        if len(row) < 4 or row[2].lower() not in ("true", "false"):
            raise click.ClickException(
                f"{path}:{number}: expected a name, a category, true or false, and a CWE"
            )
        answers.append(Answer(row[0], row[1], row[2].lower() == "true", f"CWE-{row[3].strip()}"))
    if not answers:
        raise click.ClickException(f"{path} lists no tests")
    return answers


def flagged_by(report: Report) -> set[tuple[str, str]]:
    """A finding counts for the file that holds it, and for its CWE alone."""
    return {(PurePosixPath(finding.file).stem, finding.cwe) for finding in report.findings}


def score_table(answers: Sequence[Answer], flagged: set[tuple[str, str]]) -> list[str]:
    rows = [["category", "true positives", "false positives", "TPR", "FPR", "score"]]
    scores = []
    for category in sorted({answer.category for answer in answers}):
        counts, rates = [], []
        for vulnerable in (True, False):
            tests = [a for a in answers if a.category == category and a.vulnerable == vulnerable]
            hits = sum((test.name, test.cwe) in flagged for test in tests)
            counts.append(f"{hits}/{len(tests)}")
            rates.append(hits / len(tests) if tests else 0)
        scores.append(rates[0] - rates[1])
        rows.append([category, *counts, *(f"{rate:.2f}" for rate in (*rates, scores[-1]))])
    return table([*rows, ["mean", "", "", "", "", f"{fmean(scores):.3f}"]])


def disagreements(answers: Sequence[Answer], report: Report) -> Iterator[str]:
    """Each with what the scan concluded in that file."""
    flagged = flagged_by(report)
    notes: defaultdict[str, list[str]] = defaultdict(list)
    for finding in (*report.findings, *report.uncertain):
        note = f"{finding.verdict} {finding.cwe} {finding.selector_id} at line {finding.line_range[0]}"
        notes[PurePosixPath(finding.file).stem].append(note)
    for dismissal in report.dismissed:
        note = f"dismissed {dismissal.selector_id} at line {dismissal.line}: {dismissal.reason}"
        notes[PurePosixPath(dismissal.file).stem].append(note)
    for gap in report.coverage.gaps:
        notes[PurePosixPath(gap.file or "").stem].append(f"{gap.kind} gap: {gap.detail}")
    for answer in sorted(answers, key=lambda a: (a.category, not a.vulnerable, a.name)):
        if ((answer.name, answer.cwe) in flagged) != answer.vulnerable:
            kind = "missed" if answer.vulnerable else "false alarm"
            seen = "; ".join(notes[answer.name]) or "no sink seen"
            yield f"{answer.category}  {kind}  {answer.name}  {seen}"


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--category", "categories", multiple=True, help="Score only this category.")
@click.option("--selectors", "selector_dirs", multiple=True, metavar="DIR", help="Also run these packs.")
@click.option("--list/--no-list", "listed", default=True, help="List the tests that the scan gets wrong.")
def main(folder: Path, categories: tuple[str, ...], selector_dirs: tuple[str, ...], listed: bool) -> None:
    try:
        answers = read_answers(folder)
        known = sorted({answer.category for answer in answers})
        if unknown := set(categories).difference(known):
            raise click.ClickException(f"no category {min(unknown)!r}; there are {', '.join(known)}")
        # The user's own store could hold decisions that hide findings.
        with TemporaryDirectory() as home:
            os.environ["AMR_HOME"] = home
            report = scan(ScanOptions((str(folder),), selector_dirs=selector_dirs))
    except AmrError as error:
        raise click.ClickException(str(error)) from None
    answers = [answer for answer in answers if answer.category in (categories or known)]
    for line in [
        *(disagreements(answers, report) if listed else ()),
        *score_table(answers, flagged_by(report)),
    ]:
        click.echo(visible(line))
    if not report.coverage.complete:
        click.echo(f"The scan was incomplete: {len(report.coverage.gaps)} gaps.")


if __name__ == "__main__":
    main()
