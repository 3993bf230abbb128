"""The pace of Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_A_COLLECTION = 50_000


def collect_less_often() -> None:
    """A scan builds millions of small objects. At the usual pace, a quarter of its time goes here."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)


def skip_last_collection() -> None:
    """The process is ending, so freeing its objects one by one only keeps the user waiting."""
    gc.freeze()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Signals hold no cycles, and searching them for some would take a third of a large plan's time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        # This makes them all old, so that the next collection need not go through them.
        gc.freeze()
        gc.unfreeze()
        gc.enable()
