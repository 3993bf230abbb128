"""Whether a run's process is alive. The kernel drops a lock however its holder dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from amr.errors import StoreError

# A process cannot see its own record locks. They are used because forked workers do not inherit them.
_held: set[Path] = set()


def _lock_path(home: Path, name: str) -> Path:
    return home / "locks" / name


@contextmanager
def holding(home: Path, name: str) -> Iterator[None]:
    path = _lock_path(home, name)
    if is_held(home, name):
        raise StoreError(f"{name} is still running")
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from None
    try:
        try:
            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise StoreError(f"{name} is still running") from None
        _held.add(path)
        try:
            yield
        finally:
            _held.discard(path)
            path.unlink(missing_ok=True)
    finally:
        os.close(descriptor)


def is_held(home: Path, name: str) -> bool:
    path = _lock_path(home, name)
    if path in _held:
        return True
    try:
        descriptor = os.open(path, os.O_RDWR)
    except FileNotFoundError:
        return False
    try:
        os.lockf(descriptor, os.F_TEST, 0)
    except OSError:
        return True
    finally:
        os.close(descriptor)
    return False
