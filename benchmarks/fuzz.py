"""Feeds damaged input to amr's own parsers, and saves each case that crashes or hangs one."""

import faulthandler
import json
import os
import random
import re
import signal
import textwrap
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import click
import yaml

from amr.analysis import Analysis, analyse
from amr.catalog.catalog import Catalog, LoadedPack, build_catalog, load_catalog
from amr.catalog.data_files import load_yaml
from amr.catalog.languages import languages
from amr.catalog.packs import Pack
from amr.catalog.profile import load_profile
from amr.errors import ConfigError
from amr.examples import examples_of
from amr.execute.inline import InlineExecutor
from amr.flow.lowering import module_of
from amr.gateway.replies import InvalidReplyError, parse_reply
from amr.judge.answers import Answers, AnswerSheet
from amr.judge.quotes import QuoteChecker
from amr.judge.static import judge_statically
from amr.judge.tools import ReadScope
from amr.lanes.context import Ground
from amr.lanes.saved.lane import retriage
from amr.lanes.saved.reading import read_saved
from amr.owners import codeowners
from amr.owners.lookup import Lookup
from amr.pipeline import scan
from amr.records.options import ScanOptions
from amr.records.ownership import Ownership
from amr.report.formats import write_report
from amr.snapshot.capture import snapshot_of
from amr.store.database import Database
from amr.surveys.inventory import read_lock
from amr.surveys.locks import READERS
from amr.syntax.parsing import parse
from tests.profiles.test_dependency_audit import LOCKS

_CASE_SECONDS = 5
_FLOW_TESTS = {"test_python.py": "code.py", "test_javascript.py": "code.tsx"}
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_ODD_TEXT = (
    *"()[]{}<>\"'`\\/*?!@#$%^&|~=:;,.-+ \t\n\0é²٣😀",
    *("self", "result", "all", "rest", "[$9]", "(9)", "--1", "{,}", "{a,}", "()", "[]", "*.", "remote"),
    *("", "**", "->", "=>", "...", "${", "\\u", "\\x", "\\ud800", "\\u{110000}", "-1", "1e999", "9" * 5000),
)
_ODD_VALUES: tuple[object, ...] = (
    None,
    True,
    0,
    -1,
    1 << 70,
    1e308,
    0.5,
    "",
    "x" * 3000,
    [],
    [[]],
    {},
    [None],
)
_OPTIONS = ScanOptions(())
_APP = """\
import acme, os
from flask import request
@acme.route("/")
def view(query, other):
    box = acme.Box()
    box.put("key", request.args["é"])
    acme.each([acme.receive()], lambda item: acme.run(item, shell=True))
    acme.page.html = f"select {query}"
    if acme.is_safe(other):
        os.system(acme.quote(box.get("key")))
    os.system(request.data)
    return acme.run(command=box.get("key"), options={"shell": True})
"""
_PACK = """
languages: [python]
selectors:
  - id: acme.run
    weakness: command-injection
    role: sink
    sinks:
      - {call: "acme.{run,start}", value: [0|command, -1, "0[*]"], unless: {shell|1.shell: "false"}}
      - {call: ["*.system", "?.os.system"], value: all, shape: text, library: always, local: names}
      - {write: "acme.**.html", value: value}
      - {returned_by: acme.route}
      - {builds: "select {}", trigger: select}
    examples: {match: [unused], no_match: [unused]}
models:
  - {name: [acme.receive, flask.request], source: remote.tree}
  - {name: acme.Box().put, flows: "1 -> self[$0]"}
  - {name: "acme.Box().get*", flows: ["self[$0] -> result", "rest ~> result.rest"]}
  - {name: acme.each, flows: ["0[*] -> 1(0)", "1() -> result[key]"]}
  - {name: acme.quote, sanitizes: xss, effect: encodes}
  - {name: acme.is_safe, checks: all}
  - {decorator: acme.route, parameters: [remote, _], others: local.names}
  - {parameter: other, means: "acme.receive()"}
  - {weakness: command-injection, needs: [[";", "=x", "^x", "x$", "!^x", "[x]"]]}
"""
_OWNERS = "# all\n* @a\n/docs/** @b b@example.com\n^[Team][2] @c\n!*.lock\nsrc/a\\ b?.py @d # why\n**/api/\n"


class _InThisProcess(InlineExecutor):
    """Lets an exception out with its traceback, where a scan would record a gap."""

    def run[Context, Item, Result](
        self,
        task: Callable[[Context, Item], Result],
        context: Context,
        items: Sequence[Item],
        threads: int = 0,
    ) -> Iterator[tuple[int, Result]]:
        return enumerate(task(context, item) for item in items)


def damaged_text(text: str, others: Sequence[str], chance: random.Random) -> str:
    tokens = _TOKEN.findall(text)
    for _ in range(chance.choice((1, 1, 2, 3, 8))):
        start = chance.randint(0, len(tokens))
        end = start + chance.choice((0, 1, 1, 2, 6))
        donor = _TOKEN.findall(chance.choice(others))
        taken = chance.randint(0, len(donor))
        borrowed = donor[taken : taken + chance.choice((1, 3, 12))]
        repeated = tokens[start:end] * chance.choice((2, 40))
        tokens[start:end] = chance.choice(([], [chance.choice(_ODD_TEXT)], borrowed, borrowed, repeated))
    return "".join(tokens)


def damaged_value(value: Any, words: Sequence[str], chance: random.Random) -> Any:
    """Changes one part of a JSON value, so that the case gets past the JSON or YAML library."""
    if isinstance(value, dict | list) and value and chance.random() < 0.93:
        copy = value.copy()
        key: Any = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.05:
            del copy[key]
        else:
            copy[key] = damaged_value(value[key], words, chance)
        return copy
    if isinstance(value, str) and chance.random() < 0.8:
        return damaged_text(value, words, chance)
    return chance.choice(_ODD_VALUES)


@dataclass(frozen=True)
class Target:
    seeds: Sequence[tuple[str, str]]
    """A file's name and its text."""
    run: Callable[[Path], object]
    """Raises only on a bug."""

    def cases(self, chance: random.Random) -> Iterator[tuple[str, str]]:
        texts = [text for _, text in self.seeds]
        while True:
            name, text = chance.choice(self.seeds)
            if text.startswith('{"') and chance.random() < 0.8:
                value = json.loads(text)
                for _ in range(chance.randint(1, 3)):
                    value = damaged_value(value, texts, chance)
                yield name, json.dumps(value)
            else:
                yield name, damaged_text(text, texts, chance)


@cache
def _built_in() -> Catalog:
    return load_catalog(load_profile("security"))


def _analysed(files: dict[str, str], catalog: Catalog) -> Analysis:
    analysis = analyse(snapshot_of(files, catalog.profile.walk), catalog, _InThisProcess(), _OPTIONS)
    for shard in analysis.plan.shards:
        judge_statically((analysis.snapshot, catalog), shard)
    return analysis


def presets() -> Target:
    def run(path: Path) -> None:
        with suppress(ConfigError):
            pack = LoadedPack(path, load_yaml(path, Pack), built_in=False)
            _analysed({"app.py": _APP}, build_catalog(_built_in().profile, [pack]))

    return Target([("pack.yaml", json.dumps(yaml.safe_load(_PACK)))], run)


def owners() -> Target:
    def run(path: Path) -> None:
        for gitlab in (False, True):
            lookup = Lookup(Ownership((), tuple(codeowners.parse(path.read_text(), gitlab))))
            for name in ("a.lock", "docs/a/b.md", "src/a b1.py", "src/api/é\n.py"):
                lookup.owners(name)

    return Target([("CODEOWNERS", _OWNERS)], run)


def replies() -> Target:
    analysis = _analysed({"app.py": _APP}, _built_in())
    snapshot = analysis.snapshot
    answer = {
        "signal": "S1",
        "verdict": "confirmed",
        "reason": "It runs.",
        "severity": "P0",
        "title": "A flaw",
        "class": "xss",
        "cwe": "CWE-79",
        "confidence": 0.5,
        "cvss": "AV:N/PR:L",
        "grants": ["login"],
        "preconditions": ["None."],
        "evidence": [{"file": "app.py", "line": 11, "quote": "os.system(request.data)"}],
    }
    text = json.dumps({"answers": [answer, {**answer, "signal": "", "cvss": {"AV": "N"}}]})

    def run(path: Path) -> None:
        signals = {"S1": analysis.signals[-1]}
        quotes = QuoteChecker(snapshot, ReadScope(snapshot))
        sheet = AnswerSheet(signals, snapshot, _built_in(), quotes, "shard", "model")
        with suppress(InvalidReplyError):
            sheet.review(parse_reply(path.read_text(), Answers))

    return Target([("reply", text), ("reply", f"<think>{{}}</think>\n```json\n{text}\n```")], run)


def locks() -> Target:
    def run(path: Path) -> None:
        for reader in READERS:
            read_lock(path.name, "any", reader, path.read_text())

    return Target([(Path(name).name, text) for _, name, text, _ in LOCKS], run)


def sarif() -> Target:
    with TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(_APP)
        write_report(scan(ScanOptions((folder,), executor="inline")), "sarif", "P1", log := StringIO())
    analysis, database = _analysed({"app.py": _APP}, _built_in()), Database()
    ground = Ground(
        analysis.snapshot, analysis.signals, analysis.plan, _built_in(), _InThisProcess(), _OPTIONS
    )
    [own] = json.loads(log.getvalue())["runs"]
    other = {"tool": {"driver": {"name": "CodeQL"}}, "results": own["results"]}

    def run(path: Path) -> None:
        with suppress(ConfigError):
            retriage(read_saved(str(path), database, ""), ground, "/scanned", (), ())

    return Target([("log.sarif", json.dumps({"runs": [each]})) for each in (own, other)], run)


def lowering() -> Target:
    def run(path: Path) -> None:
        snapshot = _analysed({path.name: path.read_text()}, _built_in()).snapshot
        for file in (file for file in snapshot.files.values() if languages()[file.language].flow):
            # A scan lowers only the functions that it needs.
            text = snapshot.read(file.path)
            scopes = [module_of(file, text, parse(file.language, text)).scope]
            while scopes:
                scopes += scopes.pop().body.children

    examples = examples_of(_built_in(), _built_in().selectors)
    seeds = [(Path(example.path).name, example.code) for example in examples]
    seeds += [(name, code) for module, name in _FLOW_TESTS.items() for code in _programs_in(module)]
    return Target([seed for seed in seeds if seed[0].endswith((".py", ".js", ".ts", ".tsx"))], run)


def _programs_in(module: str) -> list[str]:
    """The flow engine's tests use far more of each language than the selectors' examples do."""
    text = (Path(__file__).parents[1] / "tests/flow" / module).read_text()
    return [
        code for case in text.split('"""')[1::2] for code in re.split(r"(?m)^--- .*", textwrap.dedent(case))
    ]


TARGETS = {make.__name__: make for make in (presets, owners, replies, locks, sarif, lowering)}


def _out_of_time(*_: object) -> NoReturn:
    raise TimeoutError(f"over {_CASE_SECONDS} s")


def fuzz(target: Target, seconds: float, seed: int, folder: Path) -> tuple[int, dict[str, Path]]:
    """The number of cases, and the first case that failed at each line."""
    failures: dict[str, Path] = {}
    deadline = time.monotonic() + seconds
    for count, (name, text) in enumerate(target.cases(random.Random(seed)), 1):
        # On disk first, so that a crash in native code leaves its case behind.
        path = folder / name
        path.write_text(text, errors="replace")
        try:
            signal.setitimer(signal.ITIMER_PROF, _CASE_SECONDS)
            target.run(path)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            frame = next((f for f in reversed(frames) if "/amr/" in f.filename), frames[-1])
            place = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
            if place not in failures:
                failures[place] = path.rename(folder / f"{seed}-{count}-{name}")
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            path.unlink(missing_ok=True)
        if time.monotonic() > deadline:
            break
    return count, failures


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=30.0, show_default=True, help="For each parser.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same cases.")
@click.option("--out", type=click.Path(path_type=Path), required=True, help="A folder for failing cases.")
def main(names: tuple[str, ...], seconds: float, seed: int, out: Path) -> None:
    faulthandler.enable()
    signal.signal(signal.SIGPROF, _out_of_time)
    out.mkdir(parents=True, exist_ok=True)
    failed = False
    with TemporaryDirectory() as home:
        os.environ["AMR_HOME"] = home
        for name in names or TARGETS:
            count, failures = fuzz(TARGETS[name](), seconds, seed, out.absolute())
            click.echo(f"{name}: {count:,} cases, {len(failures)} failures")
            for place, path in failures.items():
                click.echo(f"  {place}: {path}")
            failed |= bool(failures)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
