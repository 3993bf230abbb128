"""Asking git about a checkout without running anything that the checkout configures.

Only commands that read objects or the index belong here. `status` and working-tree `diff` run clean
filters whatever the flags.
"""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from amr.errors import AmrError

_SAFE_FLAGS = (
    *("--no-pager", "--no-optional-locks"),
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "safe.bareRepository=explicit"),
)
_SUBMODULE_MODE = b"160000"
_TIMEOUT_SECONDS = 60


class GitError(AmrError):
    """git is missing, or refused the checkout."""


@dataclass(frozen=True, slots=True)
class Index:
    files: frozenset[str]
    submodules: frozenset[str]


def repository_root(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if os.path.lexists(parent / ".git")), None)


def git_command(repository: Path) -> tuple[list[str], dict[str, str]]:
    """The start of a command line, and its environment. `repository` is a checkout or a git directory."""
    # A relative entry on PATH would find a `git` inside the scanned tree.
    search_path = os.pathsep.join(entry for entry in os.get_exec_path() if os.path.isabs(entry))
    program = shutil.which("git", path=search_path)
    if program is None:
        raise GitError("git is not installed")
    environment = {name: value for name, value in os.environ.items() if not _redirects_git(name)}
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "PATH": search_path}
    place = f"--work-tree={repository}" if os.path.lexists(repository / ".git") else "--git-dir=."
    return [program, *_SAFE_FLAGS, "-C", str(repository), place], environment


def run_git(repository: Path, *arguments: str) -> bytes:
    command, environment = git_command(repository)
    try:
        done = subprocess.run(
            [*command, *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise GitError(f"git {arguments[0]} did not answer in {_TIMEOUT_SECONDS} s") from None
    if done.returncode:
        raise GitError(f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _redirects_git(name: str) -> bool:
    """Hooks export these for their own repository, which may not be the one scanned."""
    return name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")


def read_index(repository: Path) -> Index:
    files: set[str] = set()
    submodules: set[str] = set()
    for entry in run_git(repository, "ls-files", "-z", "--stage").split(b"\0")[:-1]:
        details, _, path = entry.partition(b"\t")
        (submodules if details.startswith(_SUBMODULE_MODE) else files).add(os.fsdecode(path))
    return Index(frozenset(files), frozenset(submodules))


def head_commit(repository: Path) -> str | None:
    try:
        return run_git(repository, "rev-parse", "--verify", "HEAD").decode().strip()
    except GitError:
        return None
