"""Times the map stage against a model that takes a fixed time a call, and compares it with the ideal.

The tree is generated, with one injection a file, and each is a shard. The model is the tests' scripted
server, on loopback. It confirms each in one call.
"""

import json
import math
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from amr.store.database import Database
from amr.store.runs import events
from benchmarks.timing import AMR, SCAN_EXITS, CommandFailedError, measure

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.scripted_model import MODEL, ScriptedModel

_TARGET = 1.25
_RUN = "timed"
_FILE = """\
import os

from flask import request


def ping_{number}():
    os.system("ping -c {number} " + request.args["host"])
"""


def _signals_a_file(file: Path) -> int:
    """The batch size that makes each file a shard, whatever the selectors of the day find in it."""
    run = measure([AMR, "scan", str(file), "--format", "json", "--batch-size", "1"], SCAN_EXITS)
    return int(json.loads(run.output)["shards"])


@click.command(help=__doc__)
@click.option("--shards", type=click.IntRange(min=1), default=2000, show_default=True)
@click.option("--concurrency", type=click.IntRange(min=1), default=64, show_default=True)
@click.option("--seconds", type=click.FloatRange(min=0, min_open=True), default=2.0, show_default=True)
@click.option("--executor", type=click.Choice(["ray", "inline"]), default="ray", show_default=True)
def main(shards: int, concurrency: int, seconds: float, executor: str) -> None:
    with TemporaryDirectory() as tree, TemporaryDirectory() as home, ScriptedModel(delay=seconds) as server:
        for number in range(shards):
            Path(tree, f"ping_{number}.py").write_text(_FILE.format(number=number))
        scan = [
            *(AMR, "scan", tree, "--run-id", _RUN, "--format", "json", "--executor", executor),
            *("--map-model", MODEL, "--api-base", server.url, "--max-concurrency", str(concurrency)),
        ]
        try:
            scan += ["--batch-size", str(_signals_a_file(Path(tree, "ping_0.py")))]
            run = measure(scan, SCAN_EXITS, {"AMR_HOME": home}, sample_seconds=1)
        except CommandFailedError as error:
            raise click.ClickException(str(error)) from None
        timeline = events(Database(Path(home)), _RUN)
    report = json.loads(run.output)
    counts = {"shards": report["shards"], "calls": len(server.answered), "findings": len(report["findings"])}
    done = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    if set(counts.values()) != {shards} or not report["coverage"]["complete"]:
        raise click.ClickException(f"expected {shards:,} of each, and no gap: {done}")
    # The start of the workers and the last write to the store lie between these two.
    began = {event.detail: event.at for event in timeline if event.kind == "stage"}
    taken = began["reduce"] - began["map"]
    ideal = math.ceil(shards / concurrency) * seconds
    click.echo(f"{done}, on {report['executor']}; at most {server.most_at_once} calls at once")
    click.echo(f"whole scan: {run.seconds:.1f} s, {run.cpu_seconds:.1f} CPU s, {run.peak_bytes / 1e6:.0f} MB")
    click.echo(f"map stage: {taken:.1f} s, ideal {ideal:.1f} s: {taken / ideal:.2f}x (target: {_TARGET}x)")


if __name__ == "__main__":
    main()
