"""The walk: every path under the root ends as an entry to read, a skip or a gap."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from amr.catalog.profile import WalkRules
from amr.errors import TargetError
from amr.records.coverage import Gap, Skip
from amr.text import decode
from amr.walk.files import printable, read_regular
from amr.walk.git import GitError, head_commit, read_index, repository_root
from amr.walk.globs import Ignores
from amr.walk.skipping import SkipRules

_MAX_IGNORE_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    location: str
    size: int
    project: str


@dataclass(slots=True)
class Listing:
    root: Path
    path_prefix: str
    base_commit: str | None
    entries: list[Entry] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Folder:
    location: str
    """Absolute, ending in `/`."""
    ignores: Ignores = field(default_factory=Ignores)
    ignored: bool = False
    """Entered only for the tracked files in it."""
    index_known: bool = True
    project: str = ""


def walk(
    paths: Sequence[str],
    rules: WalkRules,
    exclude: Sequence[str] = (),
    gitignore: bool = True,
    root: str | None = None,
) -> Listing:
    """Lists one folder, or several files and folders from `root` or the folder that they share.

    Turn `gitignore` off for the export of a commit, where every file is a tracked one.
    """
    listing = _Walker(root_of(paths, root), list(map(_resolve, paths)), rules, exclude).run(gitignore)
    listing.entries.sort(key=lambda entry: entry.path)
    return listing


def root_of(paths: Sequence[str], named: str | None = None) -> Path:
    targets = map(_resolve, paths)
    shared = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in targets]))
    root = _resolve(named) if named else shared
    if not shared.is_relative_to(root):
        raise TargetError(f"--root {printable(str(root))} does not hold all the paths to scan")
    return root


def _resolve(path: str) -> Path:
    try:
        target = Path(os.path.realpath(path, strict=True))
    except OSError as error:
        raise TargetError(f"cannot scan {printable(path)}: {error.strerror}") from None
    if not (target.is_dir() or target.is_file()):
        raise TargetError(f"cannot scan {printable(path)}: not a file or a folder")
    return target


def _with_parents(locations: Sequence[str]) -> set[str]:
    found = set(locations)
    for location in locations:
        while (location := location.rpartition("/")[0]) and location not in found:
            found.add(location)
    return found


class _Walker:
    def __init__(self, root: Path, targets: Sequence[Path], rules: WalkRules, exclude: Sequence[str]) -> None:
        self._root = os.path.join(root, "")
        self._manifests = rules.manifests
        self._rules = SkipRules(rules, exclude)
        self._targets = {str(target) for target in targets}
        self._towards_targets = _with_parents(list(self._targets))
        self._tracked: set[str] = set()
        self._submodules: set[str] = set()
        self._repository = repository_root(root)
        prefix = printable(self._root[len(os.path.join(self._repository or root, "")) :])
        self._listing = Listing(root, prefix, head_commit(self._repository) if self._repository else None)

    def run(self, gitignore: bool) -> Listing:
        root = self._listing.root
        folder = _Folder(self._root, index_known=gitignore)
        if gitignore and self._repository and self._repository != root:
            for parent in reversed(root.parents):
                if parent.is_relative_to(self._repository):
                    folder = self._enter(replace(folder, location=os.path.join(parent, "")))
            # Whoever names an ignored folder wants it scanned.
            if folder.ignores.ignores(printable(self._root)):
                folder = replace(folder, ignores=Ignores())
        pending = [(replace(folder, location=self._root), str(root) in self._targets)]
        while pending:
            pending += self._list(*pending.pop())
        return self._listing

    def _enter(self, folder: _Folder) -> _Folder:
        """Takes in the folder's git index and .gitignore."""
        if os.path.lexists(folder.location + ".git"):
            folder = replace(folder, ignores=Ignores(), index_known=self._read_index(folder.location))
        # Without the index a tracked file cannot be told from an ignored one, so nothing is ignored.
        if not folder.index_known:
            return folder
        try:
            text = decode(read_regular(folder.location + ".gitignore", _MAX_IGNORE_BYTES))
        except OSError:
            return folder
        return replace(folder, ignores=folder.ignores.within(printable(folder.location), text))

    def _read_index(self, location: str) -> bool:
        try:
            index = read_index(Path(location))
        except GitError:
            return False
        self._submodules.update(location + path for path in index.submodules)
        self._tracked |= _with_parents([location + path for path in index.files | index.submodules])
        return True

    def _list(self, folder: _Folder, wanted: bool) -> list[tuple[_Folder, bool]]:
        prefix = printable(folder.location[len(self._root) :])
        try:
            with os.scandir(folder.location) as scan:
                children = list(scan)
        except OSError as error:
            self._listing.gaps.append(Gap("unreadable", f"cannot list it: {error.strerror}", prefix or "."))
            return []
        names = {child.name for child in children}
        if not names and folder.location[:-1] in self._submodules:
            self._listing.skips.append(Skip(prefix, "submodule-not-checked-out"))
        if ".git" in names or ".gitignore" in names:
            folder = self._enter(folder)
        if not names.isdisjoint(self._manifests):
            folder = replace(folder, project=prefix[:-1])
        subfolders = []
        for child in children:
            if not wanted and child.path not in self._towards_targets:
                continue
            is_folder = child.is_dir(follow_symlinks=False)
            slash = "/" if is_folder else ""
            path = prefix + printable(child.name) + slash
            named = child.path in self._towards_targets
            tracked = child.path in self._tracked
            ignored = (
                not named
                and (is_folder or not tracked)
                and (folder.ignored or folder.ignores.ignores(printable(child.path) + slash))
            )
            reason = None if named else self._rules.by_path(path, child.path)
            if reason or (ignored and not tracked):
                self._listing.skips.append(Skip(path, reason or "gitignored"))
            elif is_folder:
                subfolder = replace(folder, location=child.path + "/", ignored=ignored)
                subfolders.append((subfolder, wanted or child.path in self._targets))
            else:
                self._add_file(child, path, folder.project)
        return subfolders

    def _add_file(self, child: os.DirEntry[str], path: str, project: str) -> None:
        if not child.is_file(follow_symlinks=False):
            self._listing.skips.append(Skip(path, "symlink" if child.is_symlink() else "special-file"))
            return
        try:
            self._listing.entries.append(
                Entry(path, child.path, child.stat(follow_symlinks=False).st_size, project)
            )
        except OSError as error:
            self._listing.gaps.append(Gap("unreadable", f"cannot read it: {error.strerror}", path))
