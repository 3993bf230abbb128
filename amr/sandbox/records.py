"""What a sandboxed command may use, and what became of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from amr.errors import AmrError

SOURCE = "/source"
"""The masked snapshot, read-only. Commands start here."""
CHECK = "/check"
"""The files given with one command, read-only."""
MARKERS = "/markers"
"""Files that the engine plants and reads back. A command can write them, but not add or replace one."""
SCRATCH = "/tmp"

Stop = Literal["time", "memory", "output"]


class SandboxError(AmrError):
    """No sandbox can be made here, or a command cannot be given to one."""


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = 30
    memory_bytes: int = 1 << 30
    """For all of the command's processes together."""
    processes: int = 64
    """Threads count too."""
    disk_bytes: int = 64 << 20
    """For each scratch folder and each marker."""
    output_bytes: int = 64 << 10


@dataclass(frozen=True, slots=True)
class Outcome:
    exit_code: int | None
    """None when a limit stopped the command; 128 + N after signal N."""
    output: str
    """Standard output and standard error, interleaved. Untrusted."""
    stopped_by: Stop | None = None
    markers: Mapping[str, str] = field(default_factory=dict)
    """Each marker's text afterwards, cut at the output limit. Untrusted."""
