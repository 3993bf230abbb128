"""The profile's rules for leaving a path out."""

import os
from collections.abc import Sequence
from functools import cached_property

from pathspec import GitIgnoreSpec

from amr.catalog.profile import SkipRule, WalkRules
from amr.text import compile_pattern
from amr.walk.globs import strict_globs

_HEADER_BYTES = 1024
_MINIFIED_BYTES_A_LINE = 250


class SkipRules:
    def __init__(self, rules: WalkRules, exclude: Sequence[str] = ()) -> None:
        self._hidden = rules.hidden
        self._excluded = strict_globs(exclude) if exclude else None
        self._skip = rules.skip
        self._any_rule = strict_globs(pattern for rule in rules.skip for pattern in rule.paths)

    @cached_property
    def _rules(self) -> list[tuple[SkipRule, GitIgnoreSpec]]:
        return [(rule, strict_globs(rule.paths)) for rule in self._skip]

    def by_path(self, path: str, location: str) -> str | None:
        """The reason to skip a file, or a folder if `path` ends in `/`."""
        if self._excluded and self._excluded.match_file(path):
            return "excluded"
        if (path.startswith(".") or "/." in path) and not self._is_listed(path):
            return "hidden"
        for rule, globs in self._rules_for(path):
            if rule.header or rule.long_lines or not globs.match_file(path):
                continue
            if not rule.holds or any(os.path.lexists(os.path.join(location, name)) for name in rule.holds):
                return rule.reason
        return None

    def by_content(self, path: str, text: bytes, lines: int) -> str | None:
        for rule, globs in self._rules_for(path):
            if not (rule.header or rule.long_lines):
                continue
            if rule.long_lines and len(text) <= _MINIFIED_BYTES_A_LINE * lines:
                continue
            if globs.match_file(path) and (
                not rule.header or compile_pattern(rule.header).search(text[:_HEADER_BYTES])
            ):
                return rule.reason
        return None

    def _rules_for(self, path: str) -> Sequence[tuple[SkipRule, GitIgnoreSpec]]:
        """Few paths match any rule, and one search shows that."""
        return () if self._any_rule.check_file(path).include is None else self._rules

    def _is_listed(self, path: str) -> bool:
        """Whether a path leads to, or lies plainly within, a hidden path that the profile scans."""
        hidden_part = path if path.startswith(".") else path[path.index("/.") + 1 :]
        return any(
            (listed.startswith(hidden_part) and path.endswith("/"))
            or (f"{hidden_part}/".startswith(f"{listed}/") and "/." not in hidden_part[len(listed) :])
            for listed in self._hidden
        )
