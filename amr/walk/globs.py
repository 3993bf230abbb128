"""Patterns in .gitignore syntax."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import re2
from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from amr.errors import ConfigError
from amr.text import RE2_OPTIONS


def _is_valid(line: str) -> bool:
    try:
        regex = GitIgnoreSpecPattern(line).regex
        if regex is not None:
            re2.compile(regex.pattern, RE2_OPTIONS)
    except ValueError, re.error, re2.error:
        return False
    return True


def lenient_globs(lines: Iterable[str]) -> GitIgnoreSpec:
    """Passes over invalid lines, as git does. RE2 keeps a crafted pattern from stalling the walk."""
    return GitIgnoreSpec.from_lines(filter(_is_valid, lines), backend="re2")


def strict_globs(patterns: Iterable[str]) -> GitIgnoreSpec:
    return _strict_globs(tuple(patterns))


@lru_cache(maxsize=64)
def _strict_globs(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    for pattern in patterns:
        if not _is_valid(pattern):
            raise ConfigError(f"{pattern!r} is not a valid pattern", "Patterns use .gitignore syntax.")
    return GitIgnoreSpec.from_lines(patterns, backend="re2")


@dataclass(frozen=True, slots=True)
class Ignores:
    """The .gitignore files above a folder, outermost first, each with its folder."""

    layers: tuple[tuple[str, GitIgnoreSpec], ...] = ()

    def within(self, folder: str, text: str) -> Ignores:
        return Ignores((*self.layers, (folder, lenient_globs(text.split("\n")))))

    def ignores(self, path: str) -> bool:
        for folder, spec in reversed(self.layers):
            answer = spec.check_file(path[len(folder) :]).include
            if answer is not None:
                return answer
        return False
