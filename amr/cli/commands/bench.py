"""`amr bench`."""

import sys
from pathlib import Path
from typing import Any

import click

from amr.cli.options import (
    executor_flags,
    lane_flags,
    model_flags,
    plan_flags,
    profile_flag,
    scan_options,
    selectors_flag,
)
from amr.errors import ConfigError

_SECTIONS = ("languages", "classes", "selectors", "curve", "misses")
_MEASURES = ("reach", "pinpoint", "found", "load", "noise")
_REGRESSED, _INCOMPLETE = 2, 3
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.group("bench")
def command() -> None:
    """Measure recall on known vulnerabilities."""


@command.command("recall")
@click.argument("manifest", type=_FILE)
@click.option(
    "--checkouts",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Holds a folder for each case id, or git checkouts or mirrors.  [default: the manifest's folder]",
)
@click.option("--language", "languages", multiple=True, help="Only this language, or group: js/ts, other.")
@click.option("--class", "classes", multiple=True, metavar="NAME", help="Only this class of flaw.")
@click.option("--case", "ids", multiple=True, metavar="GLOB", help="Only these case ids or repositories.")
@profile_flag
@selectors_flag
@plan_flags
@model_flags
@lane_flags
@click.option("--dry-run", is_flag=True, help="Estimate a model's calls, tokens and cost, and call nothing.")
@executor_flags
@click.option("-j", "--jobs", type=click.IntRange(min=1), help="Trees at once.  [default: one a core]")
@click.option("--fresh", is_flag=True, help="Scan again even where a result is saved.")
@click.option(
    "--sarif",
    type=click.Path(exists=True, path_type=Path),
    help="Score another tool in place of amr: a folder of CASE.sarif files, or one file.",
)
@click.option("--compare", "earlier", type=_FILE, help="An earlier JSON report. A regression exits 2.")
@click.option(
    "--fail-on",
    type=click.Choice([*_MEASURES, "never"]),
    multiple=True,
    help="The measures that can make a regression.  [default: all]",
)
@click.option("--format", "format_name", type=click.Choice(["terminal", "json", "svg"]), default="terminal")
@click.option("-o", "--output", type=_NEW_FILE, help="Write the report here, and show the terminal one too.")
@click.option("--svg", "curve_file", type=_NEW_FILE, help="Also draw reach against load into this file.")
@click.option(
    "--show",
    type=click.Choice(["groups", *_SECTIONS]),
    multiple=True,
    help="The parts of the terminal report.  [default: all]",
)
@click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
def recall(
    manifest: Path,
    checkouts: Path | None,
    languages: tuple[str, ...],
    classes: tuple[str, ...],
    ids: tuple[str, ...],
    jobs: int | None,
    fresh: bool,
    sarif: Path | None,
    earlier: Path | None,
    fail_on: tuple[str, ...],
    format_name: str,
    output: Path | None,
    curve_file: Path | None,
    show: tuple[str, ...],
    quiet: bool,
    dry_run: bool,
    **flags: Any,
) -> int:
    """Report reach, load, pinpoint, found and noise on the cases in MANIFEST."""
    from dataclasses import replace

    from amr.bench.compare import compare, read_results
    from amr.bench.formats import render
    from amr.bench.manifest import filter_cases, read_manifest
    from amr.bench.recall import measure_amr
    from amr.report.escaping import visible

    def progress(line: str) -> None:
        if not quiet:
            click.echo(visible(line), err=True)

    options = replace(scan_options((), **flags), paths=())
    judge = None
    if sarif and options.uses_model:
        raise ConfigError("--sarif scores another tool's results, so it takes no model")
    if options.uses_model or options.lanes or options.sandbox:
        from amr.bench.with_model import ModelJudge

        judge = ModelJudge(options, dry_run)
    elif dry_run:
        raise ConfigError("--dry-run needs --model")
    if fail_on and not earlier:
        raise ConfigError("--fail-on needs --compare")
    for path in (output, curve_file):
        if path and not path.parent.is_dir():
            raise ConfigError(f"cannot write {path}: there is no folder {path.parent}")
    listed = read_manifest(manifest)
    cases = filter_cases(listed, languages, classes, ids)
    old = read_results(earlier) if earlier else None
    checkouts = checkouts or manifest.resolve().parent
    sections = show or _SECTIONS
    if sarif:
        from amr.bench.sarif import measure_sarif

        results = measure_sarif(cases, listed, checkouts, sarif)
    else:
        curve = "curve" in sections or format_name != "terminal" or curve_file is not None
        results = measure_amr(cases, checkouts, options, jobs, fresh, progress, curve, judge)
    if judge and dry_run:
        from amr.cli.dry_run import write_dry_run

        write_dry_run(judge.forecast(), format_name, sys.stdout)
        return 0
    if old:
        results = replace(results, comparison=compare(old, results, fail_on or _MEASURES))
    for path, name in ((output, format_name), (curve_file, "svg")):
        if path:
            _write(path, render(results, name, sections))
    click.echo(render(results, "terminal" if output else format_name, sections), nl=False)
    if results.comparison and results.comparison.regressions:
        return _REGRESSED
    return 0 if results.complete else _INCOMPLETE


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise ConfigError(f"cannot write {path}: {error.strerror}") from None
