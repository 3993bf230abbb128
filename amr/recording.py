"""Progress that also goes into the run's timeline."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from amr.errors import StoreError
from amr.progress import Progress
from amr.store.journal import Journal
from amr.store.ledger import spend_of

_SPEND_SECONDS = 0.5


class RecordedProgress(Progress):
    def __init__(self, journal: Journal, shown: Progress) -> None:
        self._journal = journal
        self._shown = shown
        shown.began(journal.run_id)

    def stage(self, name: str, total: int | None = None) -> None:
        self._journal.event("stage", name)
        self._shown.stage(name, total)

    def advance(self) -> None:
        self._shown.advance()

    @contextmanager
    def showing_spend(self) -> Iterator[None]:
        """Reads the ledger from a thread, since the driver may wait minutes for one step."""
        ended = threading.Event()

        def watch() -> None:
            with suppress(StoreError):
                while not ended.wait(_SPEND_SECONDS):
                    self._shown.spent(spend_of(self._journal.database, self._journal.run_id))

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()
