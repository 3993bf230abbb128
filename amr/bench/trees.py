"""Finding each case's tree under `--checkouts`, and reading it."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from amr.bench.manifest import Case
from amr.catalog.languages import language_of, languages
from amr.catalog.profile import WalkRules
from amr.records.source import digest
from amr.snapshot.capture import MAX_FILE_BYTES, Capture, capture
from amr.text import decode
from amr.walk.files import printable, read_regular
from amr.walk.git import GitError
from amr.walk.git_tree import Commit, is_repository, read_commit
from amr.walk.walker import walk


@dataclass(frozen=True, slots=True)
class Folder:
    root: Path
    key: str
    """Equal for folders with the same files and content."""
    size: int
    paths: frozenset[str]

    def on_disk(self) -> AbstractContextManager[Path]:
        return nullcontext(self.root)


Tree = Folder | Commit


@dataclass(frozen=True, slots=True)
class Missing:
    reason: str


@dataclass(frozen=True, slots=True)
class Content:
    """All that a scan needs of a tree. It travels to a node that has no checkout."""

    captured: Capture
    source_lines: dict[str, int]


def locate(case: Case, checkouts: Path) -> Tree | Missing:
    tree = _find(case, checkouts)
    if isinstance(tree, Missing) or not tree.paths.isdisjoint(label.file for label in case.locations):
        return tree
    return Missing(f"its tree lacks the labelled file {case.locations[0].file}")


def _find(case: Case, checkouts: Path) -> Tree | Missing:
    own = checkouts / case.id
    missing = Missing(f"no folder named {case.id}, and no checkout or mirror of {case.repo}")
    for folder in filter(os.path.isdir, [own, *(checkouts / name for name in _folder_names(case.repo))]):
        if is_repository(folder):
            try:
                return read_commit(folder.resolve(), case.commit)
            except GitError as error:
                missing = Missing(error.message)
        elif folder == own:
            return _read_folder(own.resolve())
        else:
            missing = Missing(f"{folder} is not a git repository; name an exported tree {case.id}")
    return missing


def _folder_names(repo: str) -> list[str]:
    """The bare name comes last, since two owners can share it."""
    repo = repo.removesuffix(".git")
    names = [repo, repo.replace("/", "+"), repo.replace("/", "__"), repo.rpartition("/")[2]]
    return [
        spelt + end for name in names for spelt in dict.fromkeys([name, name.lower()]) for end in ("", ".git")
    ]


def _files(root: Path) -> Iterator[tuple[str, str]]:
    """The path and location of everything but folders, in a fixed order."""
    prefix = len(os.path.join(root, ""))
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if name != ".git")
        for name in sorted(names):
            location = os.path.join(folder, name)
            yield printable(location[prefix:]), location


def _read_folder(root: Path) -> Folder:
    hashes: dict[str, bytes] = {}
    size = 0
    for path, location in _files(root):
        with suppress(OSError):
            data = read_regular(location, MAX_FILE_BYTES + 1)
            hashes[path] = hashlib.sha256(data).digest()
            size += len(data)
    return Folder(root, digest("folder", *hashes, *hashes.values()), size, frozenset(hashes))


def count_source_lines(root: Path) -> dict[str, int]:
    """Of every file in a programming language. Skipping a file does not take it out of the count."""
    counts = {}
    for path, location in _files(root):
        if languages()[language_of(path)].programming:
            with suppress(OSError):
                text = decode(read_regular(location, MAX_FILE_BYTES))
                counts[path] = text.count("\n") + (bool(text) and not text.endswith("\n"))
    return counts


def read_content(tree: Tree, rules: WalkRules) -> Content:
    with tree.on_disk() as root:
        # Git tracks every file of an export, so a scan of the checkout would ignore none.
        listing = walk([str(root)], rules, gitignore=False)
        return Content(capture(listing, rules), count_source_lines(root))
