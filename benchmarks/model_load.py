"""Measures what a model scan of each PROJECT sends, and how much of it a one-file edit repeats.

The model is the tests' scripted server. It confirms traced flows and flaws, and calls no tool, so the
figures are what amr sends unasked. They say nothing of a model's accuracy.
"""

import json
import os
import random
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click

from amr.analysis import analyse, open_target
from amr.cli.options import depth_flag
from amr.gateway.provider import litellm  # type: ignore[attr-defined]
from amr.pipeline import scan
from amr.records.options import ScanOptions
from amr.records.plan import Depth

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.scripted_model import ScriptedModel, Seen

_NEW_FLAW = b"""

def added_by_the_benchmark():
    import os
    from flask import request

    os.system(request.args["command"])
"""
Edit = Callable[[bytes], bytes]


def count_tokens(text: str) -> int:
    return len(litellm.encode(model="gpt-4", text=text))


def tokens_of(seen: Seen) -> int:
    tools = json.dumps(seen.body["tools"], separators=(",", ":")) if seen.tools else ""
    return sum(map(count_tokens, [tools, *(message["content"] for message in seen.messages)]))


def print_load(requests: Sequence[Seen], whole: int) -> None:
    calls = Counter(seen.stage for seen in requests)
    sent: Counter[str] = Counter()
    for seen in requests:
        sent[seen.stage] += tokens_of(seen)
    for stage in calls:
        click.echo(f"  {stage:8} {calls[stage]:6,} calls {sent[stage]:10,} tokens")
    click.echo(
        f"  sent {sent.total():,} tokens; flagged files whole {whole:,}; ratio {sent.total() / whole:.2f}"
    )


def calls_after(edit: Edit, file: Path, options: ScanOptions, server: ScriptedModel) -> int:
    file.write_bytes(edit(file.read_bytes()))
    before = len(server.requests)
    scan(replace(options, incremental=True))
    return len(server.requests) - before


def measure(root: Path, edits: int, depth: Depth, server: ScriptedModel) -> None:
    options = ScanOptions((str(root),), depth=depth, executor="inline", **server.options)
    with open_target(options) as target:
        analysis = analyse(target.snapshot, target.catalog, target.executor, options)
    flagged = sorted({signal.file for signal in analysis.signals})
    sent = sorted({excerpt.file for shard in analysis.plan.shards for excerpt in shard.excerpts})
    scan(options)
    total = len(server.requests)
    print_load(server.requests, sum(count_tokens(analysis.snapshot.read(path).decode()) for path in flagged))

    python = [path for path in sent if path.endswith(".py")]
    kinds: list[tuple[str, Sequence[str], Edit]] = [
        ("a new first line in any file", list(analysis.snapshot.files), lambda text: b"\n" + text),
        ("a new first line in a file that is sent", sent, lambda text: b"\n" + text),
        ("a new flaw in a Python file that is sent", python, lambda text: text + _NEW_FLAW),
    ]
    for name, paths, edit in kinds:
        if chosen := random.Random(name).sample(paths, min(edits, len(paths))):
            calls = [calls_after(edit, root / path, options, server) for path in chosen]
            shares = f"mean {mean(calls) / total:.1%}, most {max(calls) / total:.1%}"
            click.echo(f"  {name}: {shares} of {total:,} calls {calls}")


@click.command(help=__doc__)
@click.argument(
    "projects", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--edits", type=click.IntRange(0), default=0, help="Seeded edits of each kind, made in a copy.")
@depth_flag
def main(projects: Sequence[Path], edits: int, depth: Depth) -> None:
    for project in projects:
        click.echo(project.resolve().name)
        with TemporaryDirectory() as folder, ScriptedModel() as server:
            os.environ["AMR_HOME"] = f"{folder}/home"
            root = shutil.copytree(project, Path(folder, "tree"), symlinks=True) if edits else project
            measure(root, edits, depth, server)


if __name__ == "__main__":
    main()
