"""`FileRead`, `Grep` and `Glob`. They look paths up in the masked snapshot, and never touch a disk."""

import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import re2
from pydantic import Field

from amr.errors import ConfigError
from amr.gateway.conversation import MAX_TOOL_CHARACTERS, Tool, ToolError
from amr.gateway.replies import Shape
from amr.judge.untrusted import numbered, shortened, wrap
from amr.snapshot.snapshot import Snapshot
from amr.text import RE2_OPTIONS, Regex, multiline
from amr.walk.globs import strict_globs

MAX_READ_LINES = 200
MAX_MATCHES = 40
MAX_PATHS = 100
_MAX_PATTERN = 500
_MAX_PROGRAM = 3000
_MAX_ALTERNATIVES = 32
_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")


class ReadArguments(Shape):
    path: str
    start_line: int = 1
    end_line: int = 0


class GrepArguments(Shape):
    pattern: str = Field(max_length=_MAX_PATTERN)
    path: str = Field(default="", max_length=_MAX_PATTERN, description="A file, folder or glob")


class GlobArguments(Shape):
    pattern: str = Field(max_length=_MAX_PATTERN)


class ReadScope:
    """What one step may read. Of hidden files, such as CI definitions, only those that it is about."""

    def __init__(self, snapshot: Snapshot, subjects: Collection[str] = ()) -> None:
        self._snapshot = snapshot
        self._subjects = subjects

    def tools(self) -> list[Tool[Any]]:
        return [
            Tool("FileRead", f"Read up to {MAX_READ_LINES} lines of a file.", ReadArguments, self._read),
            Tool("Grep", "Find lines that match an RE2 pattern.", GrepArguments, self._grep),
            Tool("Glob", "List the files that match a glob.", GlobArguments, self._glob),
        ]

    def resolve(self, path: str) -> str | None:
        """The snapshot's name for a path that may be read."""
        for name in (path, posixpath.normpath(path.replace("\\", "/"))):
            if name in self._snapshot.files and self._allows(name):
                return name
        return None

    def paths(self, glob: str = "") -> list[str]:
        if exact := self.resolve(glob):
            return [exact]
        visible = filter(self._allows, self._snapshot.files)
        glob = glob.removeprefix("./")
        if glob in ("", ".", "/"):
            return list(visible)
        try:
            return list(filter(strict_globs(islice(_expanded(glob), _MAX_ALTERNATIVES)).match_file, visible))
        except ConfigError:
            raise ToolError("not a valid glob.") from None

    def _allows(self, path: str) -> bool:
        return "/." not in f"/{path}" or path in self._subjects

    def _read(self, arguments: ReadArguments) -> str:
        path = self.resolve(arguments.path)
        if path is None:
            raise ToolError("no such file. Paths are relative to the repository, and hidden ones are closed.")
        lines = self._snapshot.lines(path)
        first = max(1, arguments.start_line)
        if first > len(lines):
            raise ToolError(f"the file has {len(lines)} lines.")
        last = min(
            arguments.end_line if arguments.end_line >= first else len(lines), first + MAX_READ_LINES - 1
        )
        shown = _fitting(numbered(lines, (first, last)))
        # No count of lines, which would change with every edit to the file.
        more = f"\nThe file goes on at line {first + len(shown)}." if first + len(shown) <= len(lines) else ""
        return wrap("code", "\n".join(shown), path) + more

    def _grep(self, arguments: GrepArguments) -> str:
        try:
            regex = re2.compile(multiline(arguments.pattern), RE2_OPTIONS)
        except re2.error:
            raise ToolError("not an RE2 pattern. RE2 has no lookaround or backreferences.") from None
        # RE2's time is linear in the text, but also in the compiled pattern.
        if regex.programsize > _MAX_PROGRAM:
            raise ToolError("the pattern is too complex. Use smaller repeat counts.")
        matches = (match for path in self.paths(arguments.path) for match in self._matches(regex, path))
        return listing("matches", list(islice(matches, MAX_MATCHES + 1)), MAX_MATCHES)

    def _matches(self, regex: Regex, path: str) -> Iterator[str]:
        text = self._snapshot.masked(path)
        position, number = 0, 1
        while position < len(text) and (match := regex.search(text, position)) and match.start() < len(text):
            start = text.rfind(b"\n", 0, match.start()) + 1
            end = found if (found := text.find(b"\n", match.start())) >= 0 else len(text)
            number += text.count(b"\n", position, start)
            yield f"{path}:{number}|{shortened(text[start:end].decode(errors='replace').strip())}"
            position, number = end + 1, number + 1

    def _glob(self, arguments: GlobArguments) -> str:
        return listing("paths", self.paths(arguments.pattern), MAX_PATHS)


def _expanded(glob: str) -> Iterator[str]:
    """Models write `*.{js,ts}`, which .gitignore syntax lacks."""
    if braces := _BRACES.search(glob):
        for choice in braces[1].split(","):
            yield from _expanded(glob[: braces.start()] + choice + glob[braces.end() :])
    else:
        yield glob


def _fitting(lines: list[str]) -> list[str]:
    room = MAX_TOOL_CHARACTERS * 0.9
    for count, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return lines[:count]
    return lines


def listing(kind: str, lines: list[str], limit: int) -> str:
    if not lines:
        return f"No {kind}."
    shown = _fitting(lines[:limit])
    return wrap(kind, "\n".join(shown)) + ("\nThere are more: narrow the search." if shown != lines else "")
