"""The part of a report that belongs to some projects or owners."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Literal
from urllib.parse import quote

from amr.errors import ConfigError
from amr.owners.lookup import Lookup
from amr.records.coverage import Coverage
from amr.records.report import Report
from amr.records.source import digest

Axis = Literal["project", "owner"]

ROOT_PROJECT = "."
NO_OWNER = "unowned"
_MAX_STEM = 200
_WHOLE_COUNTS = "Counts of files, signals and cost are those of the whole scan."


class Division:
    """A report along one axis. Every path has one project, and one owner or more."""

    def __init__(self, report: Report, axis: Axis) -> None:
        self._report = report
        self._axis = axis
        self._lookup = Lookup(report.ownership, report.path_prefix)
        self._names: dict[str, frozenset[str]] = {}

    def names(self) -> list[str]:
        """Those with nothing to report too: a host closes old alerts only when it gets an empty report."""
        ownership = self._report.ownership
        if self._axis == "project":
            return sorted({ROOT_PROJECT, *filter(None, ownership.projects)})
        return sorted({NO_OWNER, *(owner.lower() for rule in ownership.rules for owner in rule.owners)})

    def only(self, written: Sequence[str]) -> Report:
        known = self.names()
        return self._part(sorted({self._resolve(name, known) for name in written}))

    def split(self) -> Iterator[tuple[str, Report]]:
        return ((name, self._part([name])) for name in self.names())

    def _resolve(self, written: str, known: list[str]) -> str:
        """A misspelt name must not give an empty report, which would pass."""
        if self._axis == "project":
            spellings = [written.removeprefix("./").rstrip("/") or ROOT_PROJECT]
        else:
            spellings = [written.lower(), f"@{written.lower()}"]
        if name := next((name for name in spellings if name in known), None):
            return name
        close = get_close_matches(spellings[0], known, n=5) or known[:5]
        raise ConfigError(f"this report has no {self._axis} {written!r}", f"It has: {', '.join(close)}.")

    def _names_of(self, path: str) -> frozenset[str]:
        if path not in self._names:
            if self._axis == "project":
                names = [self._lookup.project(path) or ROOT_PROJECT]
            else:
                names = [owner.lower() for owner in self._lookup.owners(path)] or [NO_OWNER]
            self._names[path] = frozenset(names)
        return self._names[path]

    def _part(self, names: Sequence[str]) -> Report:
        label = f"{self._axis} {', '.join(names)}"
        part = _restrict(self._report, lambda path: not self._names_of(path).isdisjoint(names))
        notes = (f"This is the part for {label}. {_WHOLE_COUNTS}", *part.notes)
        return replace(part, part=f"{part.part}{self._axis}={','.join(names)}/", notes=notes)


def _restrict(report: Report, holds: Callable[[str], bool]) -> Report:
    own = {finding.id for finding in report.findings if holds(finding.file)}
    chains = tuple(chain for chain in report.chains if not own.isdisjoint(chain.member_finding_ids))
    # A chain is shown whole, so its members from other parts come along.
    kept = own.union(*(chain.member_finding_ids for chain in chains))
    # A gap in no one file, such as a folder that could not be listed, may hide anybody's findings.
    gaps = tuple(
        gap
        for gap in report.coverage.gaps
        if gap.file is None or gap.file == "." or gap.file.endswith("/") or holds(gap.file)
    )
    skips = tuple(skip for skip in report.coverage.skipped_paths if holds(skip.path))
    skipped = dict(sorted(Counter(skip.reason for skip in skips).items()))
    return replace(
        report,
        findings=tuple(finding for finding in report.findings if finding.id in kept),
        uncertain=tuple(finding for finding in report.uncertain if holds(finding.file)),
        fixed=tuple(finding for finding in report.fixed if holds(finding.file)),
        suppressed=tuple(entry for entry in report.suppressed if holds(entry.finding.file)),
        dismissed=tuple(dismissal for dismissal in report.dismissed if holds(dismissal.file)),
        chains=chains,
        coverage=Coverage(not gaps, skipped, report.coverage.deferred, gaps, skips),
    )


def file_stem(name: str) -> str:
    """A name comes from the scanned tree. No two get the same stem, and none leaves its folder."""
    stem = "+root" if name == ROOT_PROJECT else quote(name, safe="@/").replace("/", "+")
    stem = f"%2E{stem[1:]}" if stem.startswith(".") else stem
    return stem if len(stem) <= _MAX_STEM else f"{stem[:_MAX_STEM]}-{digest(name)[:12]}"
