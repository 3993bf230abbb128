"""A real gateway and ledger in front of the scripted server, and shards that no selector had to find."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from amr.catalog.catalog import build_catalog
from amr.catalog.profile import load_profile
from amr.gateway.conversation import Model
from amr.gateway.gateway import Gateway
from amr.gateway.settings import GatewaySettings
from amr.judge.evidence import FindingBuilder
from amr.judge.quotes import signal_at
from amr.records.findings import ShardOutcome
from amr.records.options import ScanOptions
from amr.records.plan import Shard
from amr.records.signals import Flow, Step
from amr.records.source import Excerpt, digest
from amr.reduce.reducer import Tally
from amr.snapshot.capture import snapshot_of
from amr.store.database import Database
from amr.store.journal import begin_run
from amr.store.ledger import StoreLedger
from tests.scripted_model import ScriptedModel


@dataclass
class Connection:
    server: ScriptedModel
    ledger: StoreLedger
    settings: GatewaySettings
    gateway: Gateway

    @property
    def model(self):
        return Model(self.gateway, self.settings.models[0], self.settings.max_concurrency)


@contextmanager
def connected(script=None, delay=0, **options):
    with ScriptedModel(script, delay) as server:
        options = ScanOptions(("/scanned",), **{**server.options, **options})
        with begin_run(Database(), Path("/scanned"), options, "scan") as journal:
            ledger = StoreLedger(journal.database, journal.run_id)
            settings = GatewaySettings.of(options)
            yield Connection(server, ledger, settings, Gateway(settings, ledger))


@cache
def catalog():
    return build_catalog(load_profile("security"), [])


def snapshot(files):
    return snapshot_of(files, catalog().profile.walk)


def signal(snapshot, file, line, weakness="command-injection", role="sink", **changes):
    made = signal_at(snapshot, Excerpt(file, (line, line)), weakness, f"test.{weakness}", "selectors")
    return replace(made, **{"role": role, "risk": 50, **changes})


def traced(*places, **changes):
    steps = tuple(Step(file, line, "passes it on") for file, line in places)
    return replace(Flow("found", source_kind="remote", steps=steps), **changes)


def shard(snapshot, *signals):
    """It shows the whole of each signal's file."""
    files = dict.fromkeys(signal.file for signal in signals)
    excerpts = tuple(Excerpt(file, (1, snapshot.files[file].lines)) for file in files)
    return Shard(digest(*(signal.id for signal in signals))[:12], 100, signals, excerpts)


def finding(snapshot, signal, severity="P1", verdict="confirmed", **changes):
    built = FindingBuilder(snapshot, catalog(), "shard", "static").build(
        signal,
        severity=severity,
        verdict=verdict,
        confidence=0.9,
        root_cause=f"Input from {signal.file}:{signal.line} reaches this code.",
        preconditions=["The attacker can sign in."],
    )
    return replace(built, **changes)


def candidate(name, weakness, **changes):
    """A finding with this id, on the first line of a file with this name."""
    tree = snapshot({f"{name}.py": "run(x)\n"})
    return replace(finding(tree, signal(tree, f"{name}.py", 1, weakness), id=name), **changes)


@cache
def many_candidates(count):
    """In ten projects. A few are signing keys, and the others are behind a login."""
    key = candidate("key", "hardcoded-secret", grants=("signing-key",))
    classes = ("sql-injection", "xss", "path-traversal", "open-redirect", "command-injection")
    kinds = [candidate("flaw", name, requires=("login",)) for name in classes]
    return tuple(
        replace(
            key if number % 97 == 0 else kinds[number // 10 % len(kinds)],
            id=digest(str(number))[:16],
            project=f"p{number % 10}",
            file=f"p{number % 10}/m{number}.py",
        )
        for number in range(count)
    )


def tally(*findings):
    return Tally(("shard",), (ShardOutcome("shard", findings),), (), (), {})
