"""Starting scans for the page: as processes of the real command, within what `amr serve` was allowed."""

import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from amr.errors import AmrError, ConfigError
from amr.records.dry_run import DryRun
from amr.records.plan import Depth
from amr.store import reproductions
from amr.store.codec import from_json
from amr.store.database import Database
from amr.store.journal import new_run_id
from amr.store.runs import Run, find_run, steps
from amr.text import decode

_POLL_SECONDS = 0.05
_ERROR_BYTES = 2000

Cap = Annotated[float | None, Field(gt=0, allow_inf_nan=False, description="US dollars for the whole run.")]


class NotAllowed(AmrError):
    """The request goes beyond the roots, models or budget that the server started with."""


@dataclass(frozen=True, slots=True)
class Allowance:
    roots: tuple[Path, ...] = ()
    """Resolved."""
    models: tuple[str, ...] = ()
    api_base: str | None = None
    max_cost: float | None = None
    """The cap of each run."""
    price: tuple[float, float] | None = None

    def path(self, name: str) -> Path:
        """With symlinks resolved, so that none leads out of the roots."""
        path = Path(os.path.realpath(name)) if os.path.isabs(name) and "\0" not in name else None
        if path is None or not any(path.is_relative_to(root) for root in self.roots):
            raise NotAllowed(f"{name} is not under a root of this server", "Name it: amr serve ROOT")
        return path

    def check_model(self, model: str | None) -> None:
        if model and model not in self.models:
            raise NotAllowed(f"this server may not call {model}", "Name it: amr serve --model MODEL")

    def cap_flags(self, wanted: float | None) -> list[str]:
        if wanted is not None and self.max_cost is not None and wanted > self.max_cost:
            raise NotAllowed(f"this server caps each run at ${self.max_cost:g}")
        cap = self.max_cost if wanted is None else wanted
        return [] if cap is None else [f"--max-cost={cap}"]


class Launch(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["scan", "retriage"] = "scan"
    path: str = Field(description="An absolute path under one of the server's roots.")
    source: str = Field("", description="To re-triage: `promoted`, a run's id, or a file under a root.")
    model: str = Field("", description="One of the server's models, or empty for the static judge.")
    depth: Depth = "standard"
    lanes: tuple[Literal["probes", "source-agent"], ...] = ()
    incremental: bool = False
    max_cost: Cap = None

    @property
    def work(self) -> Launch:
        """All that the estimate depends on. People choose the cap after they have seen it."""
        return self.model_copy(update={"max_cost": None})


class Launcher:
    def __init__(self, database: Database, allowance: Allowance) -> None:
        self.allowance = allowance
        self._database = database
        self._estimated: set[Launch] = set()

    def estimate(self, launch: Launch) -> DryRun:
        """Waits for a dry run."""
        arguments = self._arguments(launch, new_run_id(), "--dry-run")
        with TemporaryFile() as errors:
            child = self._spawn(arguments, subprocess.PIPE, errors)
            output, _ = child.communicate()
            if child.returncode:
                raise _failure(child, errors)
        self._estimated.add(launch.work)
        return from_json(DryRun, output)

    def start(self, launch: Launch) -> str:
        run_id = new_run_id()
        arguments = self._arguments(launch, run_id)
        if launch.model:
            try:
                self._estimated.remove(launch.work)
            except KeyError:
                raise NotAllowed("a run with a model needs an estimate of the same request first") from None
        self._start(arguments, run_id)
        return run_id

    def resume(self, run: Run, max_cost: float | None) -> None:
        if not is_unfinished(self._database, run):
            raise ConfigError(f"run {run.id} has nothing to resume: it is {run.status}")
        self.check_allowed(run)
        cap = self.allowance.cap_flags(max_cost or run.options.max_cost) if run.options.uses_model else []
        self._start(["resume", "--format=json", *cap, run.id], run.id)

    def check_allowed(self, run: Run) -> None:
        """The run may have begun on the command line, with more than this server is allowed."""
        options, allowance = run.options, self.allowance
        for name in (run.root, *options.paths):
            allowance.path(name)
        allowance.check_model(options.map_model)
        allowance.check_model(options.reduce_model)
        if options.uses_model and (options.api_base or None) != allowance.api_base:
            raise NotAllowed("the run uses an endpoint that this server was not given")
        if options.uses_model and allowance.price and options.price != allowance.price:
            raise NotAllowed("the run counts its cost at another price than this server's")

    def _arguments(self, launch: Launch, run_id: str, *extra: str) -> list[str]:
        flags = [f"--run-id={run_id}", "--format=json", *extra, *self._model_flags(launch)]
        path = str(self.allowance.path(launch.path))
        if launch.kind == "retriage":
            return ["retriage", *flags, "--", self._source(launch.source), path]
        if launch.incremental:
            flags.append("--incremental")
        if launch.lanes:
            flags.append(f"--lanes={','.join(launch.lanes)}")
        return ["scan", *flags, f"--depth={launch.depth}", "--", path]

    def _model_flags(self, launch: Launch) -> list[str]:
        allowance = self.allowance
        allowance.check_model(launch.model)
        # These go even when empty, or the user's settings could name a provider that the page does not show.
        flags = [f"--{name}={launch.model}" for name in ("model", "map-model", "reduce-model")]
        flags += [f"--api-base={allowance.api_base or ''}", *allowance.cap_flags(launch.max_cost)]
        if allowance.price:
            flags.append("--price={},{}".format(*allowance.price))
        return flags

    def _source(self, source: str) -> str:
        if source == "promoted":
            return source
        if os.path.isabs(source):
            return str(self.allowance.path(source))
        if not source:
            raise ConfigError("a re-triage needs `promoted`, a run's id, or a file's absolute path")
        return find_run(self._database, source).id

    def _start(self, arguments: list[str], run_id: str) -> None:
        """Returns once the store has the run. From then on the run records its own errors."""
        with TemporaryFile() as errors:
            child = self._spawn(arguments, subprocess.DEVNULL, errors)
            while True:
                ended = child.poll() is not None
                if self._database.value("SELECT 1 FROM runs WHERE id = ? AND pid = ?", run_id, child.pid):
                    break
                if ended:
                    raise _failure(child, errors)
                time.sleep(_POLL_SECONDS)
        threading.Thread(target=child.wait, daemon=True).start()

    def _spawn(self, arguments: list[str], output: int, errors: IO[bytes]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "amr", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            env={**os.environ, "AMR_HOME": str(self._database.home)},
            start_new_session=True,
        )


def is_unfinished(database: Database, run: Run) -> bool:
    """Whether resuming could add anything. A file that the grammar cannot read would only fail again."""
    if run.kind not in ("scan", "retriage") or run.status == "running":
        return False
    if run.status != "finished":
        return True
    stages = set() if run.complete else {s.stage for s in steps(database, run.id) if s.status == "failed"}
    return bool(stages - {reproductions.STAGE})


def _failure(child: subprocess.Popen[bytes], errors: IO[bytes]) -> AmrError:
    errors.seek(max(0, errors.seek(0, os.SEEK_END) - _ERROR_BYTES))
    text = decode(errors.read()).strip()
    return ConfigError(text.rpartition("Error: ")[2] or f"the scan stopped with exit code {child.returncode}")
