"""Scans a FOLDER of repositories as one tree, and a tenth of it, to see how time and memory grow."""

import json
import os
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import combinations_with_replacement
from pathlib import Path

import click

from amr.bench.terminal import table
from amr.bench.trees import count_source_lines
from amr.catalog.languages import language_of
from amr.report.escaping import visible
from amr.store.codec import from_json
from benchmarks.one_scan import Account
from benchmarks.timing import CommandFailedError, measure

_SAMPLE_SHARE = 0.1
_PROJECTED_LINES = 100_000_000
_PROJECTED_CORES = 256
_FIXED_STAGES = ("start", "stop")
# Reading the memory map of a large process takes CPU time from the scan.
_SAMPLE_SECONDS = 2

Mixes = Mapping[Path, Counter[str]]
"""Each repository's source lines, by language."""


@dataclass(frozen=True)
class Scan:
    lines: int
    cores: int
    seconds: float
    cpu_seconds: float
    driver_bytes: int
    worker_bytes: int
    account: Account

    @property
    def serial_seconds(self) -> float:
        return sum(stage.alone + stage.starting for stage in self.account.stages.values())


def lines_by_language(repository: Path) -> Counter[str]:
    mix: Counter[str] = Counter()
    for path, lines in count_source_lines(repository).items():
        mix[language_of(path)] += lines
    return mix


def _mix_of(repositories: Collection[Path], mixes: Mixes) -> Counter[str]:
    return sum((mixes[repository] for repository in repositories), Counter())


def sample_of(mixes: Mixes) -> list[Path]:
    """Whole repositories, so that no flow is cut, with close to a tenth of each language's lines."""
    whole = _mix_of(mixes, mixes)

    def distance(repositories: Collection[Path]) -> float:
        mix = _mix_of(repositories, mixes)
        languages = sum(abs(mix[name] - _SAMPLE_SHARE * lines) for name, lines in whole.items())
        return languages + abs(mix.total() - _SAMPLE_SHARE * whole.total())

    def improved(chosen: set[Path], changes: int) -> set[Path]:
        """Adds or drops up to that many repositories at a time, for as long as it helps."""
        moves = combinations_with_replacement(sorted(mixes), changes)
        best = min([chosen, *filter(None, (chosen ^ set(move) for move in moves))], key=distance)
        return chosen if best is chosen else improved(best, changes)

    return sorted(improved(min((improved({first}, 1) for first in sorted(mixes)), key=distance), 2))


def projected_seconds(scan: Scan) -> float:
    """Only the workers' time is shared out. The driver's grows with the lines, and is added in full."""
    growth = _PROJECTED_LINES / scan.lines
    driver = sum(
        (stage.alone + stage.starting + stage.handling) * (1 if name in _FIXED_STAGES else growth)
        for name, stage in scan.account.stages.items()
    )
    return driver + (scan.cpu_seconds - scan.account.driver_cpu_seconds) * growth / _PROJECTED_CORES


def _scan(executor: str, root: Path, paths: Collection[Path], lines: int, cores: int) -> Scan:
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    script = Path(__file__).resolve().with_name("one_scan.py")
    command = ["taskset", "-c", allowed, sys.executable, "-P", str(script), executor, str(root)]
    run = measure([*command, *map(str, paths)], sample_seconds=_SAMPLE_SECONDS)
    account = from_json(Account, run.output)
    return Scan(lines, cores, run.seconds, run.cpu_seconds, run.first_bytes, run.largest_child_bytes, account)


def _describe_mix(mix: Counter[str]) -> str:
    shares = ", ".join(f"{name} {lines / mix.total():.0%}" for name, lines in mix.most_common(8))
    return f"{mix.total():,} source lines: {shares}"


def _describe_scan(scan: Scan) -> str:
    account = scan.account
    gaps = ", ".join(f"{count:,} {kind}" for kind, count in account.gaps.items()) or "none"
    return (
        f"{scan.seconds:.1f} s on {account.executor}, {scan.cpu_seconds:.1f} CPU s, "
        f"driver {scan.driver_bytes / 1e6:,.0f} MB, largest worker {scan.worker_bytes / 1e6:,.0f} MB\n"
        f"  {account.files:,} files, {account.findings:,} findings; gaps: {gaps}"
    )


def _stage_rows(scan: Scan) -> Iterator[list[str]]:
    yield ["stage", "driver alone, s", "to first task, s", "driver beside workers, CPU s"]
    for name, stage in scan.account.stages.items():
        yield [name, f"{stage.alone:.1f}", f"{stage.starting:.1f}", f"{stage.handling:.1f}"]


def _result_rows(sample: Scan, whole: Scan, one_core: Scan | None) -> Iterator[list[str]]:
    yield ["measure", "result", "target"]
    growth = 10 * (whole.seconds / whole.lines) / (sample.seconds / sample.lines)
    yield ["time for 10x the lines", f"{growth:.1f}x", "at most 12x"]
    yield ["driver's peak memory", f"{whole.driver_bytes / 1e9:.2f} GB", "under 2 GB"]
    yield ["largest worker's", f"{whole.worker_bytes / 1e9:.2f} GB", "under 1 GB"]
    if one_core:
        yield ["two cores against one", f"{one_core.seconds / whole.seconds:.2f}x", "at least 1.7x"]
    work, name = (one_core.seconds, "one core's time") if one_core else (whole.cpu_seconds, "CPU time")
    yield [f"serial share of {name}", f"{whole.serial_seconds / work:.1%}", "at most 5%"]
    yield ["serial share of two cores' time", f"{whole.serial_seconds / whole.seconds:.1%}", ""]
    projection = f"projection: {_PROJECTED_LINES:,} lines on {_PROJECTED_CORES} cores"
    yield [projection, f"{projected_seconds(whole) / 60:.1f} min", ""]


def _measure_executor(
    executor: str, folder: Path, mixes: Mixes, sample: Collection[Path], one_core: bool
) -> dict[str, Scan]:
    lines = _mix_of(mixes, mixes).total()
    plans = {"sample": (sample, _mix_of(sample, mixes).total(), 2), "whole": ([folder], lines, 2)}
    if one_core:
        plans["whole, one core"] = [folder], lines, 1
    click.echo(f"\n--executor {executor}")
    scans = {}
    for name, plan in plans.items():
        scans[name] = _scan(executor, folder, *plan)
        click.echo(f"{name}: {_describe_scan(scans[name])}")
    results = _result_rows(scans["sample"], scans["whole"], scans.get("whole, one core"))
    click.echo("\n".join(["", *table(list(_stage_rows(scans["whole"]))), "", *table(list(results))]))
    return scans


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option(
    "--executor",
    "executors",
    type=click.Choice(["auto", "ray", "inline"]),
    multiple=True,
    default=["auto"],
    show_default=True,
    help="As in `amr scan`. Repeat it to measure several.",
)
@click.option("--one-core/--no-one-core", default=True, help="Scan the whole on one core too.")
@click.option(
    "--json", "json_file", type=click.Path(dir_okay=False, path_type=Path), help="Save the figures."
)
def main(folder: Path, executors: tuple[str, ...], one_core: bool, json_file: Path | None) -> None:
    if len(os.sched_getaffinity(0)) < 2:
        raise click.ClickException("this needs two cores")
    click.echo(f"load average {os.getloadavg()[0]:.1f} at the start")
    # Counting reads the tree, so no scan pays for a cold disk.
    repositories = [path for path in folder.iterdir() if path.is_dir() and not path.is_symlink()]
    mixes = {path: mix for path in repositories if (mix := lines_by_language(path)).total()}
    if len(mixes) < 2:
        raise click.ClickException(f"{folder} holds fewer than two folders of source code")
    sample = sample_of(mixes)
    click.echo(f"whole: {len(mixes)} repositories, {_describe_mix(_mix_of(mixes, mixes))}")
    click.echo(f"sample: {len(sample)} repositories, {_describe_mix(_mix_of(sample, mixes))}")
    click.echo(visible(f"  {', '.join(repository.name for repository in sample)}"))
    measured = {}
    for executor in executors:
        try:
            scans = _measure_executor(executor, folder, mixes, sample, one_core)
        except CommandFailedError as error:
            raise click.ClickException(str(error)) from None
        measured[executor] = {name: asdict(scan) for name, scan in scans.items()}
        if json_file:
            json_file.write_text(json.dumps(measured, indent=2))


if __name__ == "__main__":
    main()
