"""Running a command, and measuring the time and memory of every process that it starts."""

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil

AMR = str(Path(sys.executable).with_name("amr"))
SCAN_EXITS = (0, 2, 3)


class CommandFailedError(Exception):
    """A tool that stopped early would look fast."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    """The most that all its processes held at once. A page that they share counts once."""
    output: bytes
    first_bytes: int
    """The peak resident size of the command's own process."""
    largest_child_bytes: int
    """The same for the largest of the others. In both, a shared page counts in full."""


def _peak_resident_bytes(pid: int) -> int:
    """Linux keeps this, so a peak between two samples is not missed."""
    with suppress(OSError):
        if found := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
            return int(found[1]) << 10
    return 0


class _Sampler(threading.Thread):
    def __init__(self, pid: int, seconds: float) -> None:
        super().__init__(daemon=True)
        self._seconds = seconds
        self._root = psutil.Process(pid)
        self._done = threading.Event()
        self.peak_bytes = 0
        self.cpu_seconds: dict[int, float] = {}
        self.resident_bytes: dict[int, int] = {}

    def run(self) -> None:
        while not self._done.is_set():
            with suppress(psutil.Error):
                processes = [self._root, *self._root.children(recursive=True)]
                self.peak_bytes = max(self.peak_bytes, sum(map(self._sample, processes)))
            self._done.wait(self._seconds)

    def _sample(self, process: psutil.Process) -> int:
        with suppress(psutil.Error):
            self.cpu_seconds[process.pid] = sum(process.cpu_times()[:2])
            memory = process.memory_full_info()
            earlier = self.resident_bytes.get(process.pid, 0)
            self.resident_bytes[process.pid] = max(earlier, memory.rss, _peak_resident_bytes(process.pid))
            return int(getattr(memory, "pss", memory.rss))
        return 0

    def stop(self) -> None:
        self._done.set()
        self.join()


def measure(
    command: Sequence[str],
    exits: Collection[int] = (0,),
    extra: Mapping[str, str] = {},
    sample_seconds: float = 0.1,
) -> Run:
    """Runs it cold: from an empty folder, and with an empty AMR_HOME."""
    with (
        TemporaryDirectory() as home,
        TemporaryDirectory() as folder,
        TemporaryFile() as output,
        TemporaryFile() as errors,
    ):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("AMR_")}
        environment |= {"AMR_HOME": home, **extra}
        cpu_before, started = sum(os.times()[2:4]), time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=errors)
        sampler = _Sampler(process.pid, sample_seconds)
        sampler.start()
        code = process.wait()
        seconds = time.perf_counter() - started
        sampler.stop()
        if code not in exits:
            errors.seek(0)
            said = errors.read()[-500:].decode(errors="replace").strip()
            raise CommandFailedError(f"{' '.join(command)} exited {code}: {said}")
        # The kernel's count misses processes that nobody waited for, as with Ray's; samples miss short ones.
        cpu_seconds = max(sum(os.times()[2:4]) - cpu_before, sum(sampler.cpu_seconds.values()))
        output.seek(0)
        first = sampler.resident_bytes.pop(process.pid, 0)
        largest = max(sampler.resident_bytes.values(), default=0)
        return Run(seconds, cpu_seconds, sampler.peak_bytes, output.read(), first, largest)
