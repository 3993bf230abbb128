"""The code that a trace may read: parsed on demand, searched by word, and noted as a dependency."""

import gc
import posixpath
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import accumulate

from amr.catalog.languages import languages
from amr.flow.imports import Importer
from amr.flow.ir import Module, words_of
from amr.flow.lowering import module_of
from amr.flow.projects import Layout
from amr.records.source import SourceFile
from amr.snapshot.snapshot import Snapshot
from amr.syntax.parsing import MAX_PARSE_BYTES, is_too_deep, parse
from amr.text import compile_pattern

_KEPT_SOURCE_BYTES = 12 << 20
"""Trees and terms take about forty times the space of their text. With less, a large project is reparsed."""
_KEPT_INDEX_BYTES = 128 << 20
_KEPT_WORDS = 1024
_NOT_SHIPPED = r"^/?(?:scripts|scripts-dev|dev|docs)/|(?:^|/)\d[^/]*\.py$"
"""A project's own tooling, and modules that no `import` can name, such as migrations."""

Group = tuple[str, str, bool]
"""A project, a language, and whether the files are tests."""


class WordIndex:
    """The distinct words of each file, in one string that `bytes.find` searches."""

    def __init__(self, snapshot: Snapshot, paths: list[str]) -> None:
        rows = [b" %s \n" % b" ".join(set(words_of(snapshot.read(path)))) for path in paths]
        self._paths = paths
        self._ends = list(accumulate(map(len, rows)))
        self.text = b"".join(rows)
        self.holding = lru_cache(_KEPT_WORDS)(self._holding)

    def _holding(self, word: bytes) -> list[str]:
        paths, offset, needle = [], 0, b" %s " % word
        while (offset := self.text.find(needle, offset)) >= 0:
            row = bisect_right(self._ends, offset)
            paths.append(self._paths[row])
            offset = self._ends[row]
        return paths


class Workspace:
    """What one worker keeps from one trace to the next. None of it can change a result."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.layout = Layout(snapshot)
        self._modules: OrderedDict[str, Module | None] = OrderedDict()
        self._indexes: OrderedDict[Group, WordIndex] = OrderedDict()
        self._dropped_bytes = 0
        self._users: dict[tuple[str, str], list[str]] = {}

    @cached_property
    def folders(self) -> frozenset[str]:
        folders: set[str] = set()
        for project in self.layout.projects.values():
            for path in project.files.get("python", ()):
                while (path := posixpath.dirname(path)) and path not in folders:
                    folders.add(path)
        return frozenset(folders)

    def module(self, path: str) -> Module | None:
        """None for a file that is too large or too deep to read."""
        if path not in self._modules:
            file, text = self.snapshot.files[path], self.snapshot.read(path)
            tree = parse(file.language, text) if file.size <= MAX_PARSE_BYTES else None
            self._modules[path] = module_of(file, text, tree) if tree and not is_too_deep(tree) else None
        self._modules.move_to_end(path)
        return self._modules[path]

    def holding(self, group: Group, word: bytes) -> list[str]:
        if group not in self._indexes:
            project, family, tests = group
            paths = self.layout.projects[project].files.get(family, [])
            chosen = [path for path in paths if self.snapshot.files[path].is_test == tests]
            self._indexes[group] = WordIndex(self.snapshot, chosen)
        self._indexes.move_to_end(group)
        return self._indexes[group].holding(word)

    def users(self, project: str, family: str) -> list[str]:
        """The other projects whose manifests name this one, and the project around it."""
        if (project, family) not in self._users:
            self._users[project, family] = self.layout.users(project, family)
        return self._users[project, family]

    def trim(self) -> None:
        files = self.snapshot.files
        excess = sum(files[path].size for path in self._modules) - _KEPT_SOURCE_BYTES
        while excess > 0:
            size = files[self._modules.popitem(last=False)[0]].size
            excess -= size
            self._dropped_bytes += size
        if self._dropped_bytes > _KEPT_SOURCE_BYTES // 2:
            # Scopes form cycles, and the collector cannot see how much memory their trees hold.
            gc.collect()
            self._dropped_bytes = 0
        excess = sum(len(index.text) for index in self._indexes.values()) - _KEPT_INDEX_BYTES
        while excess > 0 and len(self._indexes) > 1:
            excess -= len(self._indexes.popitem(last=False)[1].text)


class Program:
    """One file alone, as the select stage sees it: every import is a library's."""

    importer: Importer | None = None

    def __init__(self) -> None:
        self.unread: list[str] = []
        """Files that a trace needed and could not have, each time it asked."""

    def module(self, path: str) -> Module | None:
        return None

    def text(self, path: str) -> bytes:
        return b""

    def search(self, name: str, home: SourceFile) -> list[str]:
        return []

    def is_library(self, file: SourceFile) -> bool:
        return False


class WholeProgram(Program):
    def __init__(self, workspace: Workspace, excluded: Collection[str] = ()) -> None:
        super().__init__()
        self.paths: set[str] = set()
        """Files and folders whose content, presence or absence mattered."""
        self.words: set[tuple[str, bytes]] = set()
        """What was searched for, by project."""
        self.importer = Importer(workspace.layout, self._exists, self._has_folder)
        self._workspace = workspace
        self._files = workspace.snapshot.files
        self._excluded = excluded
        self._found: dict[tuple[str, Group], list[str]] = {}

    def _exists(self, path: str) -> bool:
        self.paths.add(path)
        return path in self._files

    def _has_folder(self, folder: str) -> bool:
        self.paths.add(f"{folder}/")
        return folder in self._workspace.folders

    def module(self, path: str) -> Module | None:
        self.paths.add(path)
        usable = path not in self._excluded and languages()[self._files[path].language].flow
        module = self._workspace.module(path) if usable else None
        if module is None:
            self.unread.append(path)
        return module

    def text(self, path: str) -> bytes:
        self.paths.add(path)
        return self._workspace.snapshot.read(path)

    def search(self, name: str, home: SourceFile) -> list[str]:
        """The files that hold the name and could use code in `home`. Tests are left to other tests."""
        family = languages()[home.language].flow or ""
        key = name, (home.project, family, home.is_test)
        if key not in self._found:
            word = max(words_of(name.encode(errors="replace")), key=len, default=b"")
            projects = [home.project, *([] if home.is_test else self._workspace.users(home.project, family))]
            self._found[key] = list(self._holding(word, projects, family, home.is_test)) if word else []
        return self._found[key]

    def _holding(self, word: bytes, projects: list[str], family: str, tests: bool) -> Iterable[str]:
        for project in projects:
            self.words.add((project, word))
            paths = self._workspace.holding((project, family, tests), word)
            self.paths.update(paths)
            yield from paths

    def is_library(self, file: SourceFile) -> bool:
        family = languages()[file.language].flow or ""
        if file.is_test or compile_pattern(_NOT_SHIPPED).search(file.path[len(file.project) :].encode()):
            return False
        return self._workspace.layout.is_library(file.project, family)
