"""Running git and the scans as child processes, so that no repository can end the night."""

import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from amr.errors import AmrError
from amr.text import decode

_GRACE_SECONDS = 60
_ERROR_BYTES = 1500


class RepositoryError(AmrError):
    """One repository could not be fetched or scanned."""


@dataclass(frozen=True, slots=True)
class Ended:
    code: int
    errors: str
    """The end of its stderr."""
    timed_out: bool


@dataclass(frozen=True, slots=True)
class Children:
    folder: Path
    """Relative paths in the config start here."""
    lock: int
    """A child holds the night's lock too, so one that outlives a killed parent is not overlapped."""
    deadline: float

    def run(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> Ended:
        with TemporaryFile() as errors:
            child = subprocess.Popen(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=[self.lock],
                start_new_session=True,
            )
            timed_out = False
            try:
                child.wait(max(0, self.deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                timed_out = True
            finally:
                _stop(child)
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - _ERROR_BYTES))
            return Ended(child.returncode, decode(errors.read()).strip(), timed_out)


def _stop(child: subprocess.Popen[bytes]) -> None:
    """On SIGTERM a scan writes a partial report."""
    try:
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
