"""Progress on stderr: a live line on a terminal, and the spend now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from amr.progress import Progress
from amr.records.calls import Spend

_LOG_SECONDS = 15
_REFRESH_SECONDS = 0.1


def _describe(spend: Spend) -> str:
    cost = "cost unknown" if spend.cost_usd is None else f"${spend.cost_usd:,.2f}"
    return f"{spend.calls:,} calls, {spend.input_tokens + spend.output_tokens:,} tokens, {cost}"


class _Logged(Progress):
    def __init__(self) -> None:
        self._run_id = ""
        self._stage = ""
        self._logged = -float(_LOG_SECONDS)

    def began(self, run_id: str) -> None:
        self._run_id = run_id

    def stage(self, name: str, total: int | None = None) -> None:
        self._stage = name

    def spent(self, spend: Spend) -> None:
        if time.monotonic() - self._logged >= _LOG_SECONDS:
            self._logged = time.monotonic()
            click.echo(f"run {self._run_id}: {self._stage}: {_describe(spend)}", err=True)


class _Live(Progress):
    """It draws when told of progress and has no thread, since the inline executor forks."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self.display = progress.Progress(
            progress.TextColumn("[bold]{task.description}"),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[spend]}"),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self.display.add_task("start", total=None, spend="")
        self._drawn = 0.0

    def stage(self, name: str, total: int | None = None) -> None:
        spend = self.display.tasks[0].fields["spend"]
        self.display.remove_task(self._task)
        self._task = self.display.add_task(name, total=total, spend=spend)

    def advance(self) -> None:
        self.display.advance(self._task)
        if time.monotonic() - self._drawn >= _REFRESH_SECONDS:
            self._drawn = time.monotonic()
            self.display.refresh()

    def spent(self, spend: Spend) -> None:
        self.display.update(self._task, spend=_describe(spend), refresh=True)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Logged()
        return
    live = _Live()
    with live.display:
        yield live
