"""Reading one commit from a git directory, with no work tree and no fetch."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from amr.records.source import digest
from amr.walk.files import printable
from amr.walk.git import GitError, git_command, run_git


@dataclass(frozen=True, slots=True)
class Commit:
    repository: Path
    blobs: tuple[tuple[str, str], ...]
    """The path and object id of each regular file whose content the repository holds."""
    size: int
    absent: tuple[str, ...]
    """The files whose content it lacks, as a partial clone does."""

    @property
    def key(self) -> str:
        return digest("commit", *(part for blob in self.blobs for part in blob))

    @property
    def paths(self) -> frozenset[str]:
        return frozenset(printable(path) for path, _ in self.blobs)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """Exports the files to a private folder, so that the walk treats them as it treats any tree."""
        with TemporaryDirectory(prefix="amr-commit-") as root:
            with _cat_file(self.repository, "--batch", [name for _, name in self.blobs]) as stream:
                for path, _ in self.blobs:
                    size = _read_size(stream)
                    data = stream.read(size or 0)
                    if len(data) != size or stream.read(1) != b"\n":
                        raise GitError(f"git could not read {printable(path)}")
                    file = Path(root, path)
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(data)
            yield Path(root)


def is_repository(folder: Path) -> bool:
    """Whether it is the top of a checkout, or a git directory such as a mirror."""
    return os.path.lexists(folder / ".git") or ((folder / "HEAD").is_file() and (folder / "objects").is_dir())


def read_commit(repository: Path, revision: str, subfolder: str = "") -> Commit:
    """Lists a revision's files, or those below `subfolder` with paths that start there."""
    tree = revision
    try:
        for suffix in ("^{tree}", *([f":{subfolder}"] if subfolder else ())):
            found = run_git(repository, "rev-parse", "--verify", "--end-of-options", tree + suffix)
            tree = found.decode().strip()
    except GitError as error:
        raise GitError(f"cannot read {revision} in {repository}: {error.message}") from None
    # In a partial clone, cat-file stops at the first blob that it would have to fetch.
    objects = run_git(repository, "rev-list", "--objects", "--no-object-names", "--missing=print", tree)
    lacking = {name[1:] for name in objects.decode().split() if name.startswith("?")}
    files = []
    for entry in run_git(repository, "ls-tree", "-r", "-z", "--full-tree", tree).split(b"\0")[:-1]:
        details, _, path = os.fsdecode(entry).partition("\t")
        mode, _, name = details.split()
        # A tree object can hold names that git itself refuses to check out.
        if mode.startswith("100") and {"", ".", "..", ".git"}.isdisjoint(path.lower().split("/")):
            files.append((path, name))
    blobs = tuple((path, name) for path, name in files if name not in lacking)
    with _cat_file(repository, "--batch-check", [name for _, name in blobs]) as stream:
        size = sum(_read_size(stream) or 0 for _ in blobs)
    return Commit(repository, blobs, size, tuple(printable(path) for path, name in files if name in lacking))


def _read_size(stream: IO[bytes]) -> int | None:
    header = stream.readline().split()
    return int(header[2]) if len(header) == 3 else None


@contextmanager
def _cat_file(repository: Path, mode: str, names: Sequence[str]) -> Iterator[IO[bytes]]:
    command, environment = git_command(repository)
    # The names come from a file: with two pipes, git and this process would wait for each other.
    with TemporaryFile() as wanted:
        wanted.write("".join(f"{name}\n" for name in names).encode())
        wanted.seek(0)
        with subprocess.Popen(
            [*command, "cat-file", mode, "--buffer"],
            env=environment,
            stdin=wanted,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            assert process.stdout
            yield process.stdout
