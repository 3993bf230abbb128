"""Which file an import names. Every name resolves inside its own project first."""

import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from amr.flow.projects import Layout
from amr.records.source import SourceFile

_SUFFIXES = (
    *(".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte", ".es6"),
    # These resolve where the file system ignores case.
    *(".TS", ".TSX", ".JS", ".JSX"),
)
_ROOT_ALIASES = ("@/", "~/", "src/")
_MAX_EXTENDS = 4


def stem_of(path: str) -> str:
    """The word that an import of this file ends with."""
    folder, _, name = path.rpartition("/")
    stem = name.rpartition(".")[0] or name
    return folder.rpartition("/")[2] if stem in ("index", "__init__") else stem


class Importer:
    def __init__(
        self, layout: Layout, exists: Callable[[str], bool], has_folder: Callable[[str], bool]
    ) -> None:
        self._layout = layout
        self._exists = exists
        self._has_folder = has_folder

    def python(self, file: SourceFile, name: str) -> str | None:
        """The module's path without a suffix: a file, a package or a bare folder."""
        folder = posixpath.dirname(file.path)
        dots = len(name) - len(name.lstrip("."))
        parts = name[dots:].split(".") if name[dots:] else []
        if dots:
            return _join(folder, *[".."] * (dots - 1), *parts)
        roots = list(self._python_roots(file, folder))
        for root in (*roots, *self._other_project(parts[0])):
            top = _join(root, parts[0])
            if self.python_file(top) not in (None, file.path) or self._exists(f"{top}/__init__.py"):
                return _join(root, *parts)
        for root in roots:
            # A bare folder is a package only if nothing installed has the name, so it must prove itself.
            if self.python_file(_join(root, *parts)) not in (None, file.path):
                return _join(root, *parts)
        return None

    def python_folder(self, file: SourceFile, name: str) -> str | None:
        """A folder with no `__init__.py` that the name could mean."""
        roots = self._python_roots(file, posixpath.dirname(file.path))
        return next((path for root in roots if self._has_folder(path := _join(root, *name.split(".")))), None)

    def python_file(self, module: str) -> str | None:
        return next(
            filter(self._exists, (_join(module, "__init__.py"), f"{module}.py", f"{module}.PY")), None
        )

    def is_python_module(self, module: str) -> bool:
        return bool(self.python_file(module)) or self._has_folder(module)

    def _python_roots(self, file: SourceFile, folder: str) -> Iterator[str]:
        while folder != file.project and folder:
            if not self._exists(f"{folder}/__init__.py"):
                yield folder
            folder = posixpath.dirname(folder)
        yield file.project
        yield _join(file.project, "src")
        if file.project and self._exists(f"{file.project}/__init__.py"):
            yield posixpath.dirname(file.project)

    def _other_project(self, top: str) -> list[str]:
        holders = self._layout.python_packages.get(top, [])
        return holders if len(holders) == 1 else []

    def javascript(self, file: SourceFile, name: str) -> str | None:
        folder = posixpath.dirname(file.path)
        if name.startswith("."):
            return self._script(_join(folder, name))
        for candidate in self._mapped(file, folder, name):
            if path := self._script(candidate):
                return path
        parts = name.split("/")
        length = 2 if name.startswith("@") else 1
        package = self._layout.packages.get("/".join(parts[:length]))
        if package is None:
            return None
        rest = parts[length:]
        return self._script(_join(package, *rest)) or self._script(_join(package, "src", *rest))

    def _script(self, target: str) -> str | None:
        for base in (target, *self._entries(target), _join(target, "index")):
            stem = base.rpartition(".")[0] if base.endswith(_SUFFIXES) else base
            candidates = [base] * (stem != base) + [stem + suffix for suffix in _SUFFIXES]
            if path := next(filter(self._exists, candidates), None):
                return path
        return None

    def _entries(self, folder: str) -> Iterator[str]:
        manifest = self._layout.manifest(folder) if folder in self._layout.projects else {}
        for key in ("source", "module", "main"):
            if isinstance(entry := manifest.get(key), str):
                yield _join(folder, entry)
                yield _join(folder, entry, "index")

    def _mapped(self, file: SourceFile, folder: str, name: str) -> Iterator[str]:
        """By the nearest TypeScript settings, then by the aliases that bundlers commonly set."""
        for holder, options in self._compiler_options(folder):
            base_url, paths = options.get("baseUrl"), options.get("paths")
            base = _join(holder, base_url) if isinstance(base_url, str) else holder
            for pattern, targets in paths.items() if isinstance(paths, dict) else ():
                prefix, star, _ = pattern.partition("*")
                if isinstance(targets, list) and (name.startswith(prefix) if star else name == pattern):
                    yield from (_join(base, str(t).replace("*", name[len(prefix) :])) for t in targets)
            if isinstance(base_url, str) and "/" in name:
                yield _join(base, name)
        if name.startswith(_ROOT_ALIASES):
            yield _join(file.project, "src", name.partition("/")[2])
            yield _join(file.project, name.partition("/")[2])

    def _compiler_options(self, folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
        files = self._layout.snapshot.files
        while not (
            found := [p for n in ("tsconfig.json", "jsconfig.json") if (p := _join(folder, n)) in files]
        ):
            if not folder:
                return
            folder = posixpath.dirname(folder)
        path = found[0]
        for _ in range(_MAX_EXTENDS):
            settings = self._layout.settings(path)
            if isinstance(options := settings.get("compilerOptions"), dict):
                yield posixpath.dirname(path), options
            if not isinstance(parent := settings.get("extends"), str):
                return
            path = _join(posixpath.dirname(path), parent.removesuffix(".json") + ".json")


def _join(*parts: str) -> str:
    path = posixpath.normpath("/".join(filter(None, parts)) or ".")
    return "" if path == "." else path
