"""One night, in order: fetch and scan each repository, share out what budget is left, publish, prune."""

import fcntl
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from amr.errors import AmrError, ConfigError, StoreError
from amr.nightly.children import Children
from amr.nightly.clones import update_clone
from amr.nightly.config import Config, Repository
from amr.nightly.metrics import metrics_text
from amr.nightly.nights import Night, Nights, Result, write_whole
from amr.nightly.scanning import charged, scan_or_resume, summarise
from amr.nightly.summary import markdown_summary
from amr.store import runs
from amr.store.database import Database
from amr.store.home import root_key
from amr.store.journal import new_run_id
from amr.store.ledger import spend_of

# Later than this, a broken night's commits are stale. The new night still reuses its model calls.
RESUME_WITHIN_SECONDS = 12 * 3600


def run_night(config: Config, folder: Path, say: Callable[[str], None]) -> tuple[Night, Path]:
    """`folder` holds the config. Returns the night and the folder of its reports."""
    database = Database()
    state = database.home / "nightly" / config.name
    try:
        with _locked(state) as lock:
            run = _NightRun(config, folder, database, state, lock, say)
            run.scan_all()
            run.spend_the_rest()
            run.publish()
            run.prune()
    except OSError as error:
        raise StoreError(f"cannot write {error.filename or state}: {error.strerror}") from None
    return run.night, run.nights.folder / run.night.id


@contextmanager
def _locked(state: Path) -> Iterator[int]:
    state.mkdir(parents=True, exist_ok=True)
    with open(state / "lock", "a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StoreError(f"the last run of {state.name} is still going") from None
        yield file.fileno()


class _NightRun:
    def __init__(
        self,
        config: Config,
        folder: Path,
        database: Database,
        state: Path,
        lock: int,
        say: Callable[[str], None],
    ) -> None:
        self._config = config
        self._folder = folder
        self._database = database
        self._clones = state / "clones"
        self._lock = lock
        self._say = say
        self._metrics = folder / config.metrics if config.metrics else None
        self.nights = Nights(folder / config.reports if config.reports else state / "reports")
        self._earlier = self.nights.all()
        if other := next((night.name for night in self._earlier if night.name != config.name), None):
            raise ConfigError(f"{self.nights.folder} holds the reports of {other}", "Use a folder for each.")
        last = self._earlier[0] if self._earlier else None
        if last and not last.ended and time.time() - last.started < RESUME_WITHIN_SECONDS:
            say(f"Resuming the night {last.id}.")
            self.night = last
        else:
            self.night = Night(config.name, new_run_id(), time.time())
        self.nights.save(self.night)

    def scan_all(self) -> None:
        waiting = [repository for repository in self._config.repositories if not self._is_done(repository)]
        for index, repository in enumerate(waiting):
            self._scan(repository, sharing=len(waiting) - index)

    def spend_the_rest(self) -> None:
        """Small repositories leave most of their share. A resumed scan repeats no call."""
        results = self.night.repositories
        starved = [r for r in self._config.repositories if results[r.name].out_of_budget]
        # The last to be scanned already had all that was left.
        if starved != self._config.repositories[-1:]:
            for index, repository in enumerate(starved):
                self._scan(repository, sharing=len(starved) - index)

    def publish(self) -> None:
        results = {r.name: self.night.repositories[r.name] for r in self._config.repositories}
        night = self.night = replace(self.night, ended=time.time(), repositories=results)
        write_whole(
            self.nights.folder / night.id / "summary.md", markdown_summary(night, self.nights).encode()
        )
        last_scans = {name: self.nights.last_scan_of(name, [night, *self._earlier]) for name in results}
        metrics = metrics_text(night, last_scans, self._config.max_cost)
        write_whole(self._metrics or self.nights.folder / "amr.prom", metrics.encode())
        self.nights.save(night)
        self.nights.mark_latest(night)

    def prune(self) -> None:
        names = [repository.name for repository in self._config.repositories]
        self.nights.prune(self._config.keep, names)
        for clone in self._clones.glob("*"):
            runs.prune(self._database, self._config.keep, root_key=root_key(clone))
            if clone.name not in names:
                shutil.rmtree(clone)

    def _is_done(self, repository: Repository) -> bool:
        result = self.night.repositories.get(repository.name)
        return result is not None and result.status == "scanned"

    def _scan(self, repository: Repository, sharing: int) -> None:
        name, database = repository.name, self._database
        run_id, clone = f"{self.night.id}-{name}", self._clones / name
        children = Children(self._folder, self._lock, time.monotonic() + 60 * self._config.timeout_minutes)
        before = self.night.repositories.get(name)
        output = self.nights.report_path(self.night, name)
        self._say(f"Scanning {name}.")
        try:
            if before is None or before.status == "failed":
                update_clone(clone, repository, children)
                self._record(Result(name, "fetched", run_id))
            arguments = [str(clone), *self._config.scan_arguments(repository), *self._baseline(name)]
            scan_or_resume(database, run_id, arguments, self._budget(run_id, sharing), output, children)
            result = summarise(name, run_id, output)
        except (AmrError, OSError) as error:
            kept = before if before and before.status == "scanned" else Result(name, "failed", run_id)
            result = replace(kept, error=str(error), cost_usd=spend_of(database, run_id).cost_usd)
        self._record(result)

    def _baseline(self, name: str) -> list[str]:
        last = self.nights.last_scan_of(name, self._earlier)
        return [f"--baseline={self.nights.report_path(last, name)}"] if last else []

    def _budget(self, run_id: str, sharing: int) -> float | None:
        """What the run has spent, and an equal share of what the night has left."""
        if self._config.max_cost is None:
            return None
        spent = sum(charged(self._database, result.run_id) for result in self.night.repositories.values())
        return charged(self._database, run_id) + max(0.0, self._config.max_cost - spent) / sharing

    def _record(self, result: Result) -> None:
        self.night = replace(self.night, repositories={**self.night.repositories, result.name: result})
        self.nights.save(self.night)
