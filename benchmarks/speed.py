"""Times a cold scan of each PROJECT beside one tree-sitter parse, Semgrep and Bandit."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory

import click

from amr.bench.terminal import table
from amr.bench.trees import count_source_lines
from amr.execute.inline import usable_cores
from amr.report.escaping import visible
from benchmarks.timing import AMR, SCAN_EXITS, CommandFailedError, Run, measure

TOOLS = ("parse", "amr", "amr-ray", "semgrep", "bandit")
_START_RUNS = 5
_ONE_FILE = """\
import os

from flask import Flask, request

app = Flask(__name__)


@app.get("/ping")
def ping():
    return os.popen("ping -c 1 " + request.args["host"]).read()
"""


@dataclass(frozen=True)
class Tool:
    command: Sequence[str]
    """The project's path goes last."""
    exits: Sequence[int]
    describe: Callable[[bytes], str]
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    result: str
    """What the tool reported, as evidence that it did the work."""


def _describe_scan(output: bytes) -> str:
    report = json.loads(output)
    return f"{len(report['findings'])} findings, {len(report['coverage']['gaps'])} gaps, {report['executor']}"


def _describe_peer(output: bytes) -> str:
    report = json.loads(output)
    return f"{len(report['results'])} findings, {len(report['errors'])} errors"


def _tools(names: Sequence[str], peers: Path | None, rules: Path | None) -> Iterator[tuple[str, Tool]]:
    scan = [AMR, "scan", "--format", "json"]
    parse = [sys.executable, str(Path(__file__).resolve().with_name("one_parse.py"))]
    ours = {
        "parse": Tool(parse, (0,), lambda output: f"{int(output.split()[0])} files"),
        "amr": Tool(scan, SCAN_EXITS, _describe_scan),
        "amr-ray": Tool([*scan, "--executor", "ray"], SCAN_EXITS, _describe_scan),
    }
    flags = {
        "semgrep": [
            *("scan", "--metrics", "off", "--disable-version-check", "--no-git-ignore", "-q", "--json"),
            *("-j", str(usable_cores()), "-c", str(rules)),
        ],
        "bandit": ["-q", "-r", "-f", "json"],
    }
    search_path = os.pathsep.join([*([str(peers)] if peers else ()), *os.get_exec_path()])
    for name in names:
        if name in ours:
            yield name, ours[name]
        elif not (program := shutil.which(name, path=search_path)):
            click.echo(f"{name} is left out: it is not on PATH or in --peers", err=True)
        elif name == "semgrep" and not rules:
            click.echo("semgrep is left out: it needs --rules", err=True)
        else:
            yield name, Tool([program, *flags[name]], (0, 1), _describe_peer, {"PATH": search_path})


def _time(name: str, tool: Tool, project: Path) -> Timing:
    run = measure([*tool.command, str(project)], tool.exits, tool.environment)
    try:
        result = tool.describe(run.output)
    except ValueError, KeyError:
        raise CommandFailedError(f"{name} printed no report for {project}") from None
    # The floor is the parser's own time, without Python's start or the disk.
    seconds = float(run.output.split()[1]) if name == "parse" else run.seconds
    return Timing(seconds, run.cpu_seconds, run.peak_bytes, result)


def time_project(project: Path, tools: Mapping[str, Tool], runs: int) -> dict[str, Timing]:
    """The tools take turns, so that a busy spell falls on all of them. Each keeps its median run."""
    rounds = [{name: _time(name, tool, project) for name, tool in tools.items()} for _ in range(runs)]
    return {name: sorted((r[name] for r in rounds), key=lambda t: t.seconds)[runs // 2] for name in tools}


def time_start() -> dict[str, float]:
    def typical(run: Callable[[], Run]) -> float:
        return median_low(run().seconds for _ in range(_START_RUNS))

    with TemporaryDirectory() as folder:
        file = Path(folder, "app.py")
        file.write_text(_ONE_FILE)
        return {
            "amr --help": typical(lambda: measure([AMR, "--help"])),
            "a scan of one file": typical(lambda: measure([AMR, "scan", str(file)], SCAN_EXITS)),
        }


def _table(timings: Mapping[str, Timing]) -> list[str]:
    rows = [["tool", "seconds", "CPU seconds", "peak MB", "time / amr's", "time / parse", "reported"]]
    for name, timing in timings.items():
        bases = (timings[base].seconds if base in timings else 0 for base in ("amr", "parse"))
        ratios = (f"{timing.seconds / base:.2f}x" if base else "-" for base in bases)
        figures = f"{timing.seconds:.2f}", f"{timing.cpu_seconds:.2f}", f"{timing.peak_bytes / 1e6:.0f}"
        rows.append([name, *figures, *ratios, timing.result])
    return table(rows)


_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("corpus", type=_FOLDER)
@click.argument("projects", nargs=-1, metavar="[PROJECT]...")
@click.option("--peers", type=_FOLDER, help="The folder with the semgrep and bandit programs.")
@click.option("--rules", type=click.Path(exists=True, resolve_path=True, path_type=Path), help="For Semgrep.")
@click.option("--tool", "names", type=click.Choice(TOOLS), multiple=True, help="Time only this tool.")
@click.option("--runs", type=click.IntRange(min=1), default=1, show_default=True)
@click.option(
    "--json", "json_file", type=click.Path(dir_okay=False, path_type=Path), help="Save the figures."
)
def main(
    corpus: Path,
    projects: tuple[str, ...],
    peers: Path | None,
    rules: Path | None,
    names: tuple[str, ...],
    runs: int,
    json_file: Path | None,
) -> None:
    folders = [corpus / name for name in projects] or sorted(filter(Path.is_dir, corpus.iterdir()))
    if absent := [folder for folder in folders if not folder.is_dir()]:
        raise click.ClickException(f"there is no folder {absent[0]}")
    tools = dict(_tools(names or TOOLS, peers, rules))
    click.echo(f"{usable_cores()} cores, load average {os.getloadavg()[0]:.1f} at the start")
    measured = {}
    try:
        start = time_start()
        for name, seconds in start.items():
            click.echo(f"{name}: {seconds:.2f} s")
        for folder in folders:
            # Counting reads the tree, so no tool pays for a cold disk.
            counts = count_source_lines(folder)
            has_python = any(path.endswith(".py") for path in counts)
            timings = time_project(
                folder, {n: t for n, t in tools.items() if has_python or n != "bandit"}, runs
            )
            lines = sum(counts.values())
            click.echo("\n".join(["", visible(f"{folder.name}: {lines:,} source lines"), *_table(timings)]))
            measured[folder.name] = {"source_lines": lines, **{n: asdict(t) for n, t in timings.items()}}
    except CommandFailedError as error:
        raise click.ClickException(str(error)) from None
    if json_file:
        json_file.write_text(
            json.dumps({"cores": usable_cores(), "start": start, "projects": measured}, indent=2)
        )


if __name__ == "__main__":
    main()
