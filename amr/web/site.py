"""What the pages and the API share: the store, the launcher, and a run's larger records, read once."""

from functools import lru_cache
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from amr.errors import StoreError
from amr.records.report import Report
from amr.review.queue import Queue
from amr.store.database import Database
from amr.store.runs import Run, find_run, load_report
from amr.web.launcher import Launcher


class Site:
    def __init__(self, database: Database, launcher: Launcher) -> None:
        self.database = database
        self.launcher = launcher
        # A run's record changes when it ends or resumes, so it is a sound key.
        self._facets = lru_cache(16)(lambda run: self.queue(run).facets())
        self._reports = lru_cache(2)(lambda run: load_report(database, run.id))

    def queue(self, run: Run) -> Queue:
        return Queue(self.database, run.id, run.root_key)

    def facets(self, run: Run) -> dict[str, list[tuple[str, int]]]:
        return self._facets(run)

    def report(self, run: Run) -> Report | None:
        return self._reports(run)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]


def _run(site: TheSite, run_id: str) -> Run:
    try:
        return find_run(site.database, run_id)
    except StoreError as error:
        raise HTTPException(404, error.message) from None


TheRun = Annotated[Run, Depends(_run)]
