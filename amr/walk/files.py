"""Opening a file that may have become a link, a FIFO or a device since it was listed."""

import errno
import os
import stat


def read_regular(path: str, limit: int) -> bytes:
    """At most `limit` bytes of a regular file."""
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "not a regular file")
        return file.read() if status.st_size < limit else file.read(limit)


def printable(path: str) -> str:
    """The path with bytes that are not UTF-8 written as `\\xNN`."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")
