"""Starting scans for the page: as child processes of the real command, within what `amr serve` was allowed."""

import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, Literal

import orjson
from pydantic import BaseModel, ConfigDict, Field

from amr.errors import AmrError, ConfigError
from amr.gate import Exit
from amr.records.plan import Depth
from amr.store.database import Database
from amr.store.journal import new_run_id
from amr.store.runs import Run, find_run, load_report
from amr.text import decode

_POLL_SECONDS = 0.05
_ERROR_BYTES = 2000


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


class Launch(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["scan", "retriage"] = "scan"
    path: str = Field(description="An absolute path under one of the server's roots.")
    source: str = Field("", description="To re-triage: `promoted`, a run's id, or a file under a root.")
    model: str = Field("", description="One of the server's models, or empty for the static judge.")
    depth: Depth = "standard"
    lanes: tuple[Literal["probes", "source-agent"], ...] = ()
    incremental: bool = False
    max_cost: float | None = Field(None, gt=0, allow_inf_nan=False)


class Launcher:
    def __init__(self, database: Database, allowance: Allowance) -> None:
        self.allowance = allowance
        self._database = database
        self._estimated: set[Launch] = set()

    def estimate(self, launch: Launch) -> dict[str, Any]:
        """Waits for a dry run, and returns what it printed."""
        arguments = self._arguments(launch, new_run_id(), "--dry-run")
        with TemporaryFile() as errors:
            child = self._spawn(arguments, subprocess.PIPE, errors)
            output, _ = child.communicate()
            if child.returncode not in (Exit.CLEAN, Exit.INCOMPLETE):
                raise _failure(child, errors)
        self._estimated.add(launch)
        estimate: dict[str, Any] = orjson.loads(output)
        return estimate

    def start(self, launch: Launch) -> str:
        run_id = new_run_id()
        arguments = self._arguments(launch, run_id)
        if launch.model:
            try:
                self._estimated.remove(launch)
            except KeyError:
                raise NotAllowed("a run with a model needs an estimate of the same request first") from None
        self._start(arguments, run_id)
        return run_id

    def resume(self, run: Run) -> None:
        self.check_resumable(run)
        self._start(["resume", "--format=json", run.id], run.id)

    def check_resumable(self, run: Run) -> None:
        """The run may have begun on the command line, with more than this server is allowed."""
        options, allowance = run.options, self.allowance
        if not is_unfinished(run):
            raise ConfigError(f"run {run.id} has nothing to resume: it is {run.status}")
        for name in (run.root, *options.paths):
            allowance.path(name)
        allowance.check_model(options.map_model)
        allowance.check_model(options.reduce_model)
        advice = f"Run `amr resume {run.id}`."
        if options.uses_model and (options.api_base or None) != allowance.api_base:
            raise NotAllowed("the run uses an endpoint that this server was not given", advice)
        cap = allowance.max_cost
        if options.uses_model and cap is not None and (options.max_cost is None or options.max_cost > cap):
            raise NotAllowed(f"the run may spend more than this server's cap of ${cap:g}", advice)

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
        if launch.max_cost and allowance.max_cost is not None and launch.max_cost > allowance.max_cost:
            raise NotAllowed(f"this server caps each run at ${allowance.max_cost:g}")
        # These go even when empty, or the user's settings could name a provider that the page does not show.
        flags = [f"--{name}={launch.model}" for name in ("model", "map-model", "reduce-model")]
        flags.append(f"--api-base={allowance.api_base or ''}")
        if (cap := launch.max_cost or allowance.max_cost) is not None:
            flags.append(f"--max-cost={cap}")
        if allowance.price:
            flags.append("--price={},{}".format(*allowance.price))
        return flags

    def _source(self, source: str) -> str:
        if source == "promoted":
            return source
        if os.path.isabs(source):
            return str(self.allowance.path(source))
        report = load_report(self._database, find_run(self._database, source).id) if source else None
        if report is None:
            raise ConfigError("a re-triage needs `promoted`, a finished run's id, or a file's absolute path")
        # The file stays, since a resumed re-triage reads it again.
        path = self._database.home / "retriage" / f"{report.run_id}.json"
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.write_bytes(orjson.dumps(report))
        return str(path)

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


def is_unfinished(run: Run) -> bool:
    return run.kind != "dry-run" and run.status != "running" and not run.complete


def _failure(child: subprocess.Popen[bytes], errors: IO[bytes]) -> AmrError:
    errors.seek(max(0, errors.seek(0, os.SEEK_END) - _ERROR_BYTES))
    text = decode(errors.read()).strip()
    return ConfigError(text.rpartition("Error: ")[2] or f"the scan stopped with exit code {child.returncode}")
