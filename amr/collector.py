"""The pace of Python's garbage collector."""

import gc

_OBJECTS_A_COLLECTION = 50_000


def collect_less_often() -> None:
    """A scan builds millions of small objects. At the usual pace, a quarter of its time goes here."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)
