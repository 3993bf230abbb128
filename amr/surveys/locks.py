"""The packages that each kind of lock file pins. A reader raises on text that is not of its kind."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import orjson
import yaml
from packaging.requirements import InvalidRequirement, Requirement

ReaderName = Literal[
    "npm", "yarn", "pnpm", "toml", "pipfile", "requirements", "go", "bundler", "composer", "mix", "pub"
]


@dataclass(frozen=True, slots=True)
class Pin:
    name: str
    version: str
    """Empty if the file allows several."""
    anchor: str
    """Text at which the entry starts."""
    nested: bool = False
    """Another package's private copy, which the project's own imports do not reach."""
    modules: tuple[str, ...] = ()
    """What it is imported as, where the file says."""


def _npm(text: str) -> Iterator[Pin]:
    lock = orjson.loads(text)
    if "packages" not in lock:
        yield from _npm_tree(lock.get("dependencies", {}), nested=False)
        return
    for path, entry in lock["packages"].items():
        outer, installed, name = path.rpartition("node_modules/")
        if installed and "version" in entry:
            yield Pin(
                entry.get("name", name), entry["version"], f'"{path}"', "node_modules/" in outer, (name,)
            )


def _npm_tree(dependencies: dict[str, Any], nested: bool) -> Iterator[Pin]:
    for key, entry in dependencies.items():
        name, version = key, entry.get("version", "")
        if version.startswith("npm:"):
            name, _, version = version.removeprefix("npm:").rpartition("@")
        if version[:1].isdigit():
            yield Pin(name, version, f'"{key}": {{', nested, (key,))
        yield from _npm_tree(entry.get("dependencies", {}), nested=True)


def _yarn(text: str) -> Iterator[Pin]:
    header = ""
    for line in text.split("\n"):
        if line[:1] not in ("", " ", "#"):
            header = line
            if not line.rstrip().endswith(":"):
                raise ValueError("a line starts no entry")
        elif version := re.fullmatch(r'  version:? "?([^"\s]+)"? *', line):
            entry = re.match(r'"?(@?[^@"]+)@(?:npm:(@?[^@",]+)@)?([^",]*)', header)
            if entry and not entry[3].startswith(("workspace:", "link:", "portal:", "file:")):
                yield Pin(entry[2] or entry[1], version[1], f"\n{header}", modules=(entry[1],))


def _pnpm(text: str) -> Iterator[Pin]:
    for lock in yaml.load_all(text, yaml.CBaseLoader):
        separator = "/" if float(lock["lockfileVersion"]) < 6 else "@"
        for key in lock.get("packages", {}):
            if entry := re.match(rf"/?((?:@[^/@]+/)?[^/@]+){separator}(\d[^(_/]*)", key):
                yield Pin(entry[1], entry[2], key)


def _toml(text: str) -> Iterator[Pin]:
    """Poetry, uv, PDM, pylock.toml and Cargo."""
    lock = tomllib.loads(text)
    for entry in lock.get("package", lock.get("packages", ())):
        source = entry.get("source", {})
        is_local = isinstance(source, dict) and bool({"editable", "virtual", "directory"} & set(source))
        if "version" in entry and not is_local:
            yield Pin(entry["name"], entry["version"], f'\nname = "{entry["name"]}"')


def _pipfile(text: str) -> Iterator[Pin]:
    for group, entries in orjson.loads(text).items():
        for name, entry in entries.items() if group != "_meta" else ():
            if "version" in entry:
                yield Pin(name, entry["version"].lstrip("="), f'"{name}": {{')


def _requirements(text: str) -> Iterator[Pin]:
    for line in text.replace("\\\n", " ").split("\n"):
        written = re.split(r"(?:^|\s)(?:#|--)", line)[0].strip()
        if not written or written.startswith(("-", ".", "/")):
            continue
        try:
            wanted = Requirement(written)
        except InvalidRequirement:
            yield Pin("", "", "")
            continue
        exact = [s.version for s in wanted.specifier if s.operator in ("==", "===") and "*" not in s.version]
        yield Pin(wanted.name, exact[0] if exact else "", f"\n{written.split()[0]}")


def _go(text: str) -> Iterator[Pin]:
    required: list[Pin] = []
    replaced: dict[tuple[str, ...], list[str]] = {}
    block = ""
    for line in text.split("\n"):
        words = line.partition("//")[0].replace('"', "").replace("(", " ( ").split()
        if words[1:] == ["("] or words == [")"]:
            block = words[0] if words[1:] else ""
        elif words:
            verb, *rest = [block, *words] if block else words
            if verb == "require":
                name, version = rest
                required.append(Pin(name, version, f"{name} {version}"))
            elif verb == "replace":
                arrow = rest.index("=>")
                replaced[tuple(rest[:arrow])] = rest[arrow + 1 :]
    for pin in required:
        other = replaced.get((pin.name, pin.version)) or replaced.get((pin.name,))
        if other is None:
            yield pin
        elif len(other) == 2:
            yield Pin(other[0], other[1], " ".join(other), modules=(pin.name,))


def _bundler(text: str) -> Iterator[Pin]:
    for entry in re.finditer(r"\n    ([\w.-]+) \(([^-)\n]+)", text):
        yield Pin(entry[1], entry[2], entry[0])


def _composer(text: str) -> Iterator[Pin]:
    lock = orjson.loads(text)
    for entry in (*lock["packages"], *(lock.get("packages-dev") or ())):
        autoload = entry.get("autoload") or {}
        spaces = tuple(space.rstrip("\\") for key in ("psr-4", "psr-0") for space in autoload.get(key, ()))
        yield Pin(entry["name"], entry["version"], f'"name": "{entry["name"]}"', modules=spaces)


def _mix(text: str) -> Iterator[Pin]:
    for entry in re.finditer(r'\{:hex, :"?(\w+)"?, "([^"\n]+)"', text):
        yield Pin(entry[1], entry[2], entry[0])


def _pub(text: str) -> Iterator[Pin]:
    for name, entry in (yaml.load(text, yaml.CBaseLoader)["packages"] or {}).items():
        if entry["source"] == "hosted":
            yield Pin(name, entry["version"], f"\n  {name}:")


READERS: dict[ReaderName, Callable[[str], Iterator[Pin]]] = {
    "npm": _npm,
    "yarn": _yarn,
    "pnpm": _pnpm,
    "toml": _toml,
    "pipfile": _pipfile,
    "requirements": _requirements,
    "go": _go,
    "bundler": _bundler,
    "composer": _composer,
    "mix": _mix,
    "pub": _pub,
}
