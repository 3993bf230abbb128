"""From a path to its owners and its project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import re2

from amr.records.findings import Finding
from amr.records.ownership import OwnerRule, Ownership
from amr.records.report import Report
from amr.text import Regex

_TOKEN = re2.compile(r"(?s)\\.|\*\*/|\*\*$|\*+|\?|[^\\*?]+")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "?": "[^/]"}
_MAX_PATTERN = 1024


class Lookup:
    """A path is tried only against the rules for the folders above it, since there can be thousands."""

    def __init__(self, ownership: Ownership, path_prefix: str = "") -> None:
        self._projects = frozenset(ownership.projects)
        self._prefix = path_prefix
        self._rules = ownership.rules
        self._by_folder: dict[str, list[int]] = defaultdict(list)
        for index, rule in enumerate(self._rules):
            if len(rule.pattern) <= _MAX_PATTERN:
                self._by_folder[_fixed_folder(rule.pattern)].append(index)
        self._compiled: dict[int, Regex] = {}
        self._known: dict[str, tuple[str, ...]] = {}

    def project(self, path: str) -> str:
        return next((folder for folder in _folders_above(path) if folder in self._projects), "")

    def owners(self, path: str) -> tuple[str, ...]:
        if path not in self._known:
            self._known[path] = _owners_by(self._matching(self._prefix + path))
        return self._known[path]

    def _matching(self, path: str) -> list[OwnerRule]:
        near = sorted(index for folder in _folders_above(path) for index in self._by_folder.get(folder, ()))
        for index in near:
            if index not in self._compiled:
                self._compiled[index] = re2.compile(_as_regex(self._rules[index].pattern))
        return [self._rules[index] for index in near if self._compiled[index].fullmatch(path)]


def with_owners(report: Report, ownership: Ownership) -> Report:
    lookup = Lookup(ownership, report.path_prefix)

    def owned(finding: Finding) -> Finding:
        owners = lookup.owners(finding.file)
        return finding if owners == finding.owners else replace(finding, owners=owners)

    return replace(
        report,
        findings=tuple(map(owned, report.findings)),
        uncertain=tuple(map(owned, report.uncertain)),
        fixed=tuple(map(owned, report.fixed)),
        suppressed=tuple(replace(entry, finding=owned(entry.finding)) for entry in report.suppressed),
        ownership=ownership,
    )


def _owners_by(rules: Sequence[OwnerRule]) -> tuple[str, ...]:
    excluded = {rule.section for rule in rules if rule.excludes}
    last = {rule.section: rule.owners for rule in rules if rule.section not in excluded}
    return tuple(dict.fromkeys(owner for owners in last.values() for owner in owners))


def _folders_above(path: str) -> Iterator[str]:
    """Nearest first, ending with the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def _fixed_folder(pattern: str) -> str:
    end = min((pattern.index(mark) for mark in "*?\\" if mark in pattern), default=len(pattern))
    return pattern[:end].rpartition("/")[0]


def _as_regex(pattern: str) -> str:
    def translate(token: str) -> str:
        if token.startswith("*") or token == "?":
            return _WILDCARDS.get(token, "[^/]*")
        return str(re2.escape(token.removeprefix("\\")))

    # Unlike in .gitignore, `docs/*` does not reach into subfolders.
    below = "" if f"/{pattern}".endswith("/*") else ".*" if f"/{pattern}".endswith("/") else "(?:/.*)?"
    return "(?s)" + "".join(map(translate, _TOKEN.findall(pattern))) + below
