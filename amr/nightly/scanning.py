"""One repository's scan, and what it has cost."""

import sys
from collections import Counter
from collections.abc import Sequence
from io import StringIO
from pathlib import Path

from amr.gate import Exit, gate
from amr.nightly.children import Children, RepositoryError
from amr.nightly.nights import Result, write_whole
from amr.report.formats import write_report
from amr.review.baseline import read_report
from amr.store.database import Database
from amr.store.ledger import StoreLedger, spend_of

# -P keeps the current folder off the import path.
_AMR = (sys.executable, "-P", "-m", "amr")
_OTHER_FORMATS = {"sarif": "sarif", "markdown": "md"}


def scan_or_resume(
    database: Database,
    run_id: str,
    arguments: Sequence[str],
    budget: float | None,
    output: Path,
    children: Children,
) -> None:
    stored = database.value("SELECT 1 FROM runs WHERE id = ?", run_id)
    command = ["resume", run_id] if stored else ["scan", f"--run-id={run_id}", *arguments]
    command += ["--format=json", f"--output={output}", *([] if budget is None else [f"--max-cost={budget}"])]
    output.parent.mkdir(parents=True, exist_ok=True)
    ended = children.run([*_AMR, *command])
    if ended.code < 0:
        raise RepositoryError("the scan ran out of time" if ended.timed_out else "the scan was killed")
    if ended.code not in (Exit.CLEAN, Exit.FINDINGS, Exit.INCOMPLETE) or not output.exists():
        cause = ended.errors.rpartition("Error: ")[2] if "Traceback" not in ended.errors else ended.errors
        raise RepositoryError("the scan ran out of time" if ended.timed_out else cause)


def summarise(name: str, run_id: str, output: Path) -> Result:
    """Also writes the report's other formats beside it."""
    report = read_report(output)
    threshold = report.severity_threshold
    for format_name, suffix in _OTHER_FORMATS.items():
        text = StringIO()
        write_report(report, format_name, threshold, text)
        write_whole(output.with_suffix(f".{suffix}"), text.getvalue().encode(errors="backslashreplace"))
    return Result(
        name,
        "scanned",
        run_id,
        exit_code=int(gate(report, threshold)),
        commit=report.base_commit,
        new=dict(Counter(finding.severity for finding in report.findings if finding.status == "new")),
        open=dict(Counter(finding.severity for finding in report.findings)),
        fixed=len(report.fixed),
        carried=sum(finding.status == "carried" for finding in report.findings),
        gaps=len(report.coverage.gaps),
        out_of_budget=any(gap.kind == "budget" for gap in report.coverage.gaps),
        scanned_files=report.scanned_files,
        cost_usd=report.cost_usd,
        duration_ms=report.duration_ms,
    )


def charged(database: Database, run_id: str) -> float:
    """With what was reserved for calls that never ended, since the provider may have billed them."""
    return (spend_of(database, run_id).cost_usd or 0.0) + StoreLedger(database, run_id).unsettled_usd()
