"""Watches one bubblewrap process against its limits, and leaves nothing of it running."""

import json
import os
import select
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

import psutil

from amr.sandbox.records import Limits, Outcome, SandboxError, Stop
from amr.text import decode

_POLL_SECONDS = 0.05
_SETUP_SECONDS = 30
_PRIVATE_MEMORY = (b"RssAnon:", b"RssShmem:", b"VmSwap:")


def supervise(command_line: Callable[[int, int], list[str]], limits: Limits) -> Outcome:
    """`command_line` takes the descriptors on which bubblewrap reports, and waits for leave to start."""
    output = bytearray()
    with ExitStack() as stack:
        (status, status_end), (start_end, start) = _pipe(stack), _pipe(stack)
        passed = status_end.fileno(), start_end.fileno()
        process = stack.enter_context(_spawn(command_line(*passed), passed))
        stack.callback(process.kill)
        status_end.close()
        with ExitStack() as running:
            first = _first_process(status, running)
            start.close()
            stopped_by = _watch(process, first, limits, output)
        text = decode(bytes(output[: limits.output_bytes]))
        if stopped_by:
            return Outcome(None, text, stopped_by)
        # Bubblewrap reports an exit code only for a command that it started.
        if b"exit-code" not in status.read():
            raise SandboxError(
                f"no sandbox is available: {text.strip() or 'bubblewrap did not start the command'}",
                "The sandbox needs bubblewrap 0.8 or later, and leave to create user namespaces.",
            )
        return Outcome(process.wait(), text)


def _pipe(stack: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    reading, writing = os.pipe()
    return stack.enter_context(open(reading, "rb", 0)), stack.enter_context(open(writing, "wb", 0))


def _spawn(line: list[str], passed: tuple[int, int]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            line,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=passed,
            # The sandbox's first process is a fork of this one, and /proc shows its environment.
            env={},
            cwd="/",
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise SandboxError(f"cannot start the command: {error}") from None


def _first_process(status: BinaryIO, running: ExitStack) -> int | None:
    """The id of the sandbox's process 1, which is ended when `running` closes. None if set-up failed."""
    if not select.select([status], [], [], _SETUP_SECONDS)[0]:
        raise SandboxError("no sandbox is available: bubblewrap did not answer")
    try:
        pid: int = json.loads(status.readline())["child-pid"]
        running.callback(_end, psutil.Process(pid))
    except ValueError, psutil.NoSuchProcess:
        return None
    return pid


def _end(first: psutil.Process) -> None:
    """The kernel ends every process of a namespace before it lets process 1 go."""
    deadline = time.monotonic() + _SETUP_SECONDS
    with suppress(psutil.NoSuchProcess):
        first.kill()
        while first.is_running() and first.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS / 10)


def _watch(
    process: subprocess.Popen[bytes], first: int | None, limits: Limits, output: bytearray
) -> Stop | None:
    assert process.stdout
    deadline = time.monotonic() + limits.seconds
    while time.monotonic() < deadline:
        # Bubblewrap holds the pipe open too, so it ends only when the command has.
        if select.select([process.stdout], [], [], _POLL_SECONDS)[0]:
            if not (chunk := os.read(process.stdout.fileno(), 1 << 16)):
                return None
            output += chunk
            if len(output) > limits.output_bytes:
                return "output"
        if first and _memory_bytes(first) > limits.memory_bytes:
            return "memory"
    return "time"


def _memory_bytes(first: int) -> int:
    """Summed over the processes that the sandbox's own /proc lists."""
    root = Path(f"/proc/{first}/root")
    kibibytes = 0
    with suppress(OSError):
        # Until set-up ends, this root is not yet the sandbox's.
        if (root / "proc/1/ns/pid").readlink() != Path(f"/proc/{first}/ns/pid").readlink():
            return 0
        for status in root.glob("proc/[0-9]*/status"):
            with suppress(OSError):
                lines = status.read_bytes().split(b"\n")
                kibibytes += sum(int(line.split()[1]) for line in lines if line.startswith(_PRIVATE_MEMORY))
    return kibibytes << 10
