"""Opening a file that may have become a link, a FIFO or a device since it was listed."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader

_FLAGS = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK


@contextmanager
def open_regular(path: str) -> Iterator[BufferedReader]:
    with open(os.open(path, _FLAGS), "rb") as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise OSError(errno.EINVAL, "not a regular file")
        yield file


def read_regular(path: str, limit: int) -> bytes:
    """At most `limit` bytes."""
    with open_regular(path) as file:
        return file.read(min(limit, os.fstat(file.fileno()).st_size))


def read_ahead(path: str, size: int) -> None:
    """Asks the kernel for the start of a file without waiting. The real read reports any error."""
    if hasattr(os, "posix_fadvise"):
        with suppress(OSError):
            descriptor = os.open(path, _FLAGS)
            try:
                os.posix_fadvise(descriptor, 0, size, os.POSIX_FADV_WILLNEED)
            finally:
                os.close(descriptor)


def printable(path: str) -> str:
    """The path with bytes that are not UTF-8 written as `\\xNN`."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")
