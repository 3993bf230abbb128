"""What a tree locks and what it imports, as the profile's `ecosystems.yaml` describes them."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import yaml
from pydantic import Field, RootModel

from amr.catalog.data_files import Pattern, Row, load_yaml
from amr.catalog.languages import languages
from amr.execute.guard import cpu_limit
from amr.execute.interface import Failure
from amr.execute.retry import run_in_batches
from amr.records.coverage import Gap
from amr.records.signals import Step
from amr.select.stage import FILE_CPU_SECONDS, batches_of
from amr.snapshot.snapshot import Snapshot
from amr.surveys.interface import Site
from amr.surveys.locks import READERS, Pin, ReaderName
from amr.syntax.lines import LineIndex
from amr.text import compile_pattern


class Ecosystem(Row):
    locks: dict[ReaderName, Pattern] = Field(default_factory=dict)
    """The paths that each reader reads."""
    manifests: Pattern
    """Paths that declare dependencies. One with no lock file beside or above it is a gap."""
    languages: tuple[str, ...] = ()
    imports: Pattern | None = None
    """Its last group is a module, or several with commas."""
    separator: str = "/"
    """Between a module and its parts."""
    loose_names: bool = False
    """A module's name may differ from the package's in case, `-`, `_` and `.`."""
    affixes: Pattern | None = None
    """What a package's name may have that its module's lacks."""
    modules: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For packages whose modules follow no rule."""

    def key(self, module: str) -> str:
        return re.sub(r"[-_./]", "", module.lower()) if self.loose_names else module

    def modules_of(self, pin: Pin) -> set[str]:
        names = {*(pin.modules or self.modules.get(pin.name.lower()) or [pin.name])}
        if self.affixes:
            names.add(compile_pattern(self.affixes).sub(b"", pin.name.lower().encode()).decode())
        return {self.key(name) for name in names}


@dataclass(frozen=True, slots=True)
class Lock:
    path: str
    ecosystem: str
    pins: tuple[Pin, ...]

    @property
    def folder(self) -> str:
        """Of the code that it serves."""
        folder = posixpath.dirname(self.path)
        return posixpath.dirname(folder) if posixpath.basename(folder) == "requirements" else folder


@dataclass(slots=True)
class Inventory:
    ecosystems: Mapping[str, Ecosystem]
    locks: list[Lock] = field(default_factory=list)
    imports: dict[tuple[str, str], list[Step]] = field(default_factory=dict)
    """By ecosystem and module, outside tests."""
    gaps: list[Gap] = field(default_factory=list)

    def import_of(self, pin: Pin, lock: Lock) -> Step | None:
        ecosystem = lock.ecosystem
        modules = () if pin.nested else self.ecosystems[ecosystem].modules_of(pin)
        steps = (step for module in modules for step in self.imports.get((ecosystem, module), ()))
        return min((s for s in steps if _is_within(s.file, lock.folder)), key=_place, default=None)


_Imports = dict[tuple[str, str], int]
_Context = tuple[Snapshot, Mapping[str, Ecosystem]]


def take_inventory(site: Site) -> Inventory:
    ecosystems = load_yaml(site.profile.folder / "ecosystems.yaml", RootModel[dict[str, Ecosystem]]).root
    inventory, snapshot = Inventory(ecosystems), site.snapshot
    batches = list(batches_of(snapshot.files.values()))
    results = run_in_batches(site.executor, _read, (snapshot, ecosystems), batches)
    for path, result in sorted(results, key=lambda pair: pair[0]):
        if isinstance(result, Failure):
            inventory.gaps.append(Gap("worker_failure", result.detail, path))
        elif isinstance(result, Gap):
            inventory.gaps.append(result)
        elif isinstance(result, Lock):
            inventory.locks.append(result)
        else:
            for key, line in result.items():
                inventory.imports.setdefault(key, []).append(Step(path, line, "imports the package"))
    inventory.gaps += _unlocked(inventory, snapshot)
    return inventory


def _read(context: _Context, path: str) -> Lock | Gap | _Imports:
    snapshot, ecosystems = context
    file = snapshot.files[path]
    with cpu_limit(FILE_CPU_SECONDS):
        for name, ecosystem in ecosystems.items():
            for reader, paths in ecosystem.locks.items():
                if compile_pattern(paths).search(path.encode()):
                    return read_lock(path, name, reader, snapshot.read(path).decode())
            if not file.is_test and {file.language, languages()[file.language].like} & {*ecosystem.languages}:
                return _imports(name, ecosystem, snapshot.read(path))
    return {}


def read_lock(path: str, ecosystem: str, reader: ReaderName, text: str) -> Lock | Gap:
    try:
        pins = tuple(dict.fromkeys(READERS[reader](text)))
        if not all(isinstance(word, str) for pin in pins for word in (pin.name, pin.version, *pin.modules)):
            raise TypeError
    except ValueError, TypeError, KeyError, AttributeError, RecursionError, yaml.YAMLError:
        # The parser's own message may quote the file, secrets and all.
        return Gap("parse_failure", f"this is not a valid {ecosystem} lock file", path)
    return Lock(path, ecosystem, pins)


def _imports(name: str, ecosystem: Ecosystem, text: bytes) -> _Imports:
    found: _Imports = {}
    lines = LineIndex(text)
    for match in compile_pattern(ecosystem.imports).finditer(text) if ecosystem.imports else ():
        for module in match[match.lastindex].decode(errors="replace").split(","):
            parts = module.strip().partition(" ")[0].split(ecosystem.separator)[:8]
            for count in range(1, len(parts) + 1):
                key = ecosystem.key(ecosystem.separator.join(parts[:count]))
                found.setdefault((name, key), lines.line_at(match.start(match.lastindex)))
    return found


def _unlocked(inventory: Inventory, snapshot: Snapshot) -> Iterator[Gap]:
    """Dependencies whose versions nothing states. They must not pass as clean."""
    locked: dict[str, set[str]] = {name: set() for name in inventory.ecosystems}
    for lock in inventory.locks:
        if loose := sum(not pin.version for pin in lock.pins):
            yield Gap("unjudged", f"no exact version for {loose} of {len(lock.pins)} requirements", lock.path)
        locked[lock.ecosystem].add(lock.folder)
    for name, ecosystem in inventory.ecosystems.items():
        for path, file in snapshot.files.items():
            if not file.is_test and compile_pattern(ecosystem.manifests).search(path.encode()):
                if not any(_is_within(path, folder) for folder in locked[name]):
                    yield Gap("unjudged", f"no {name} lock file that amr can read covers it", path)


def _is_within(path: str, folder: str) -> bool:
    return path.startswith(posixpath.join(folder, ""))


def _place(step: Step) -> tuple[str, int]:
    return step.file, step.line
