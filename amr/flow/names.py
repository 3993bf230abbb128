"""Matching qualified names, such as `sqlite3.connect().execute`, against the patterns in presets."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

UNRESOLVED = "?"
"""Starts a name that is only what the code calls a value."""
_MAX_REMEMBERED = 50_000


def expand_all(globs: Iterable[str]) -> Iterator[str]:
    return (choice for glob in globs for choice in expand(glob))


def expand(glob: str) -> Iterator[str]:
    """Each choice of the alternatives in braces."""
    head, brace, rest = glob.partition("{")
    if not brace:
        yield glob
        return
    options, _, tail = rest.partition("}")
    for option in options.split(","):
        for ending in expand(tail):
            yield head + option.strip() + ending


def last_part(name: str) -> str:
    return name.rpartition(".")[2]


@cache
def _compiled(glob: str) -> re.Pattern[str]:
    parts = []
    for part in glob.removeprefix("*.").split("."):
        text = ".*" if part == "**" else re.escape(part).replace(r"\*", "[^.]*")
        parts.append(f"(?i:{text})" if "*" in part else text)
    return re.compile((r"(?:.*\.)?" if glob.startswith("*.") else "") + r"\.".join(parts))


class NameTable[Entry]:
    def __init__(self, entries: Iterable[tuple[Iterable[str], Entry]] = ()) -> None:
        self._exact: dict[str, list[Entry]] = {}
        self._by_ending: dict[str, list[tuple[str, Entry]]] = {}
        self._open_ended: list[tuple[str, Entry]] = []
        self._found: dict[str, list[Entry]] = {}
        for globs, entry in entries:
            for glob in expand_all(globs):
                if "*" not in glob:
                    self._exact.setdefault(glob, []).append(entry)
                elif "*" in last_part(glob):
                    self._open_ended.append((glob, entry))
                else:
                    self._by_ending.setdefault(last_part(glob), []).append((glob, entry))

    def find(self, name: str) -> list[Entry]:
        """The most specific come first."""
        if name not in self._found:
            if len(self._found) > _MAX_REMEMBERED:
                self._found.clear()
            patterns = (*self._by_ending.get(last_part(name), ()), *self._open_ended)
            matched = [(glob, entry) for glob, entry in patterns if _matches(glob, name)]
            matched.sort(key=lambda match: match[0].startswith("*."))
            self._found[name] = [*self._exact.get(name, ()), *(entry for _, entry in matched)]
        return self._found[name]


def _matches(glob: str, name: str) -> bool:
    # A bare name is a builtin, which `*.name` must not claim.
    if glob.startswith("*.") and "." not in name:
        return False
    return _longest_literal(glob) in name.lower() and bool(_compiled(glob).fullmatch(name))


@cache
def _longest_literal(glob: str) -> str:
    return max(glob.lower().split("*"), key=len)


def matches_any(globs: Iterable[str], name: str) -> bool:
    return any(_matches(glob, name) for glob in expand_all(globs))
