"""The projects in a tree: their names, which use which, and which are libraries."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from amr.catalog.languages import languages
from amr.snapshot.snapshot import Snapshot
from amr.text import compile_pattern

PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_MANIFESTS = (*PYTHON_MANIFESTS, "requirements.txt", "package.json")
_PACKAGE_NAMES = bytes(byte if chr(byte).isalnum() or chr(byte) in "_@/." else 32 for byte in range(256))
_JSON_EXTRAS = r'("(?:[^"\\]|\\.)*")|//.*|(?s:/\*.*?\*/)|,(\s*[}\]])'
_PUBLISHES = r"^\[(?:project|tool\.poetry|tool\.flit[\w.]*|metadata)\]|\bsetup\("
_NOT_PUBLISHED = r"^package(?:-mode)?\s*=\s*false|Private :: Do Not Upload"


@dataclass(slots=True)
class Project:
    folder: str
    files: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Paths, by the flow engine's language."""


class Layout:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.projects: dict[str, Project] = {}
        self._settings: dict[str, dict[str, Any]] = {}
        self._libraries: dict[tuple[str, str], bool] = {}
        families = {name: language.flow for name, language in languages().items()}
        for path, file in snapshot.files.items():
            if family := families[file.language]:
                if file.project not in self.projects:
                    self.projects[file.project] = Project(file.project)
                self.projects[file.project].files[family].append(path)

    def settings(self, path: str) -> dict[str, Any]:
        """A JSON file's object, comments and trailing commas allowed; empty if there is none."""
        if path not in self._settings:
            text = self.snapshot.read(path) if path in self.snapshot.files else b"{}"
            for _ in range(2):
                text = compile_pattern(_JSON_EXTRAS).sub(lambda m: m.group(1) or m.group(2) or b"", text)
            try:
                value = orjson.loads(text)
            except orjson.JSONDecodeError:
                value = None
            self._settings[path] = value if isinstance(value, dict) else {}
        return self._settings[path]

    def manifest(self, project: str) -> dict[str, Any]:
        return self.settings(posixpath.join(project, "package.json"))

    @cached_property
    def packages(self) -> dict[str, str]:
        """The folder of each JavaScript package, by its name."""
        named = ((self.manifest(folder).get("name"), folder) for folder in reversed(self.projects))
        return {name: folder for name, folder in named if isinstance(name, str)}

    @cached_property
    def python_packages(self) -> dict[str, list[str]]:
        """The folders that hold a top-level Python package, by its name."""
        holders: dict[str, list[str]] = defaultdict(list)
        for project in self.projects.values():
            for path in project.files.get("python", ()):
                package, _, name = path.rpartition("/")
                holder, _, top = package.rpartition("/")
                if name == "__init__.py" and holder in (
                    project.folder,
                    posixpath.join(project.folder, "src"),
                ):
                    if not self.snapshot.files[path].is_test:
                        holders[top].append(holder)
        return holders

    def users(self, project: str, family: str) -> list[str]:
        """The projects that may import this one: those whose manifests name it, and the one around it."""
        if family == "python":
            folders = project, posixpath.join(project, "src")
            names = [
                top
                for top, holders in self.python_packages.items()
                if holders[0] in folders and len(holders) == 1
            ]
        else:
            names = [str(self.manifest(project).get("name"))]
        users = {user for name in names for user in self._named_by.get(_plain(name.encode()), ())}
        around = project
        while around and (around := posixpath.dirname(around)) not in self.projects:
            pass
        return sorted(users.union([around] if around in self.projects else ()) - {project})

    @cached_property
    def _named_by(self) -> dict[bytes, set[str]]:
        named: dict[bytes, set[str]] = defaultdict(set)
        for folder in self.projects if len(self.projects) > 1 else ():
            for path in (posixpath.join(folder, name) for name in _MANIFESTS):
                if path in self.snapshot.files:
                    for word in _plain(self.snapshot.read(path)).translate(_PACKAGE_NAMES).split():
                        named[word].add(folder)
                        named[word.rpartition(b"/")[2]].add(folder)
        return named

    def is_library(self, project: str, family: str) -> bool:
        if (project, family) not in self._libraries:
            decide = self._is_python_library if family == "python" else self._is_javascript_library
            self._libraries[project, family] = decide(project)
        return self._libraries[project, family]

    def _is_python_library(self, project: str) -> bool:
        paths = (posixpath.join(project, name) for name in PYTHON_MANIFESTS)
        text = b"\n".join(self.snapshot.read(path) for path in paths if path in self.snapshot.files)
        return (
            bool(compile_pattern(_PUBLISHES).search(text))
            and not compile_pattern(_NOT_PUBLISHED).search(text)
            and posixpath.join(project, "manage.py") not in self.snapshot.files
        )

    def _is_javascript_library(self, project: str) -> bool:
        manifest = self.manifest(project)
        if not manifest or manifest.get("private") in (True, "true"):
            return False
        has_entry = any(key in manifest for key in ("main", "module", "exports", "browser", "types", "files"))
        return has_entry or posixpath.join(project, "index.js") in self.snapshot.files


def _plain(text: bytes) -> bytes:
    return text.lower().replace(b"-", b"_")


def is_settings(path: str) -> bool:
    """Whether the file can change how names resolve."""
    name = path.rpartition("/")[2]
    return name in (*_MANIFESTS, "manage.py") or (name.endswith(".json") and "config" in name)
