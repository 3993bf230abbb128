"""`amr report`."""

from typing import TYPE_CHECKING

import click

from amr.cli.options import SEVERITIES, report_flags
from amr.errors import ConfigError, StoreError

if TYPE_CHECKING:
    from amr.owners.parts import Axis, Division
    from amr.records.findings import Severity
    from amr.records.report import Report


@click.command("report")
@click.argument("name", metavar="RUN")
@click.option("--project", "projects", multiple=True, metavar="DIR", help="Only this project; . is the root.")
@click.option("--owner", "owners", multiple=True, metavar="NAME", help="Only this code owner, or unowned.")
@click.option(
    "--split-by",
    type=click.Choice(["project", "owner"]),
    help="Write one report for each, into the folder that -o names.",
)
@click.option("--severity-threshold", type=SEVERITIES, help="Default: the scan's own.")
@click.option("--exit-zero", is_flag=True, help="Exit 0 once the report is written, whatever it says.")
@report_flags
def command(
    name: str,
    projects: tuple[str, ...],
    owners: tuple[str, ...],
    split_by: Axis | None,
    severity_threshold: Severity | None,
    exit_zero: bool,
    format_name: str,
    output: str | None,
) -> int:
    """Write a report again: in another format, filtered or split.

    RUN is a run's id, `latest`, or a JSON report. Exits as the scan would have for what is written.
    """
    from amr.cli.reporting import opened_output
    from amr.gate import gate
    from amr.owners.parts import Division
    from amr.report.formats import write_report

    if split_by and not output:
        raise click.UsageError("--split-by needs -o FOLDER")
    report = _load(name)
    threshold = severity_threshold or report.severity_threshold
    if projects:
        report = Division(report, "project").only(projects)
    if owners:
        report = Division(report, "owner").only(owners)
    if split_by and output:
        _write_parts(Division(report, split_by), output, format_name, threshold)
    else:
        with opened_output(output) as stream:
            write_report(report, format_name, threshold, stream)
    return 0 if exit_zero else gate(report, threshold)


def _load(name: str) -> Report:
    from pathlib import Path

    from amr.review.baseline import read_report
    from amr.store.database import Database
    from amr.store.runs import find_run, load_report

    # By its spelling, so that a file called `latest` in a scanned tree cannot stand in for the run.
    if "/" in name or name.lower().endswith(".json"):
        return read_report(Path(name))
    database = Database()
    run = find_run(database, name)
    report = load_report(database, run.id)
    if report is None:
        raise StoreError(f"run {run.id} has no report: it is {run.status}", f"Try `amr resume {run.id}`.")
    return report


def _write_parts(division: Division, output: str, format_name: str, threshold: Severity) -> None:
    from pathlib import Path

    from amr.cli.output import print_table
    from amr.cli.reporting import opened_output
    from amr.owners.parts import file_stem
    from amr.report.formats import write_report

    try:
        Path(output).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(f"cannot make the folder {output}: {error.strerror}") from None
    suffix = {"terminal": "txt", "markdown": "md", "gitlab": "json"}.get(format_name, format_name)
    rows = []
    for name, part in division.split():
        path = Path(output, f"{file_stem(name)}.{suffix}")
        with opened_output(str(path)) as stream:
            write_report(part, format_name, threshold, stream)
        rows.append((name, len(part.findings), len(part.coverage.gaps), path))
    print_table(("part", "findings", "gaps", "file"), rows)
