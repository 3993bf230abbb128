"""The command line that confines a command: what it sees, who it is and what it may use."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from amr.sandbox.records import SCRATCH, SOURCE, Limits, SandboxError

# Not all of /usr: container images keep the application, with its secrets, in /usr/src.
_CODE_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec")
_SYSTEM = (
    *(Path(root, name) for root in ("/", "/usr", "/usr/local") for name in _CODE_FOLDERS),
    *map(Path, ("/usr/share", "/usr/include", "/etc/alternatives", "/etc/ld.so.cache")),
)
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
_INTERPRETER_LINKS = "/interpreters"
_NOBODY = "65534"
_OPEN_FILES = 256


@dataclass(frozen=True, slots=True)
class Mount:
    outside: Path
    inside: str
    writable: bool = False

    def arguments(self, at: str) -> list[str]:
        # Left to itself, bubblewrap makes parent folders that only their owner can enter.
        parents = [part for parent in reversed(Path(at).parents[:-1]) for part in ("--dir", str(parent))]
        return [*parents, "--bind" if self.writable else "--ro-bind", str(self.outside), at]


def confined(
    command: Sequence[str],
    mounts: Sequence[Mount],
    environment: Mapping[str, str],
    limits: Limits,
    status_fd: int,
    start_fd: int,
) -> list[str]:
    """Bubblewrap reports on `status_fd`, and holds the command back until `start_fd` can be read."""
    interpreters = _interpreters()
    mounts = [*_runtime_mounts(interpreters), *mounts]
    variables = {
        "PATH": f"{_INTERPRETER_LINKS}:{_SYSTEM_PATH}",
        "HOME": SCRATCH,
        "LANG": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONUNBUFFERED": "1",
        **environment,
    }
    line = _leave_root(mounts) if os.getuid() == 0 else []
    line += [_program("bwrap", "bubblewrap"), "--unshare-all", "--unshare-user", "--disable-userns"]
    line += ["--uid", _NOBODY, "--gid", _NOBODY, "--cap-drop", "ALL", "--hostname", "sandbox"]
    line += ["--new-session", "--die-with-parent", "--clearenv", "--proc", "/proc", "--dev", "/dev"]
    line += ["--json-status-fd", str(status_fd), "--block-fd", str(start_fd)]
    for folder in (SCRATCH, "/dev/shm"):
        line += ["--size", str(limits.disk_bytes), "--tmpfs", folder]
    for mount in mounts:
        line += mount.arguments(mount.inside)
    for name, program in interpreters.items():
        line += ["--symlink", str(program), f"{_INTERPRETER_LINKS}/{name}"]
    line += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SOURCE, "--"]
    # RLIMIT_AS would stop Node and Go, which reserve far more address space than they use.
    line += [_program("prlimit", "util-linux", _SYSTEM_PATH), f"--data={limits.memory_bytes}", "--core=0"]
    line += [f"--nproc={limits.processes + 1}", f"--fsize={limits.disk_bytes}", f"--nofile={_OPEN_FILES}"]
    # Set last, so that a variable such as LD_PRELOAD cannot act before the limits do.
    line += ["--", _program("env", "coreutils", _SYSTEM_PATH), "--"]
    return [*line, *(f"{name}={value}" for name, value in variables.items()), *command]


def _leave_root(mounts: Sequence[Mount]) -> list[str]:
    """The kernel's process limit does not bind root, even inside a user namespace. So root first shows
    the mounts in a place that `nobody` can reach, and `nobody` makes the sandbox."""
    bwrap = Path(_program("bwrap", "bubblewrap"))
    line = [str(bwrap), "--die-with-parent", "--bind", "/proc", "/proc", "--dev", "/dev", "--dir", "/tmp"]
    for mount in (Mount(bwrap, str(bwrap)), *mounts):
        line += mount.arguments(str(mount.outside))
    line += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--"]
    setpriv = _program("setpriv", "util-linux", _SYSTEM_PATH)
    return [*line, setpriv, f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups", "--"]


def _program(name: str, package: str, search_path: str | None = None) -> str:
    if found := shutil.which(name, path=search_path):
        return found
    raise SandboxError(
        f"no sandbox is available: `{name}` was not found", f"The sandbox needs Linux and {package}."
    )


def _interpreters() -> dict[str, Path]:
    """The Python that runs amr, without its virtual environment, and the user's Node."""
    python = Path(sys.base_prefix, "bin", f"python3.{sys.version_info.minor}")
    found = {"python": python, "python3": python, "node": shutil.which("node")}
    return {name: Path(path).resolve() for name, path in found.items() if path and Path(path).exists()}


def _runtime_mounts(interpreters: Mapping[str, Path]) -> Iterator[Mount]:
    # Of a prefix, only the program and its libraries: the prefix may be a home directory.
    programs = sorted(set(interpreters.values()))
    own = [path for program in programs for path in (program, program.parent.parent / "lib")]
    own = [path for path in own if not any(path.is_relative_to(folder) for folder in _SYSTEM)]
    return (Mount(path, str(path)) for path in (*_SYSTEM, *own) if path.exists())
