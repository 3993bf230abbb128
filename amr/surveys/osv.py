"""Advisories in the OSV format, and the schema's rule for whether one affects a version."""

from contextlib import suppress
from typing import Any

from cvss import CVSS3, CVSS4
from cvss.exceptions import CVSSError
from packaging.utils import canonicalize_name
from pydantic import BaseModel, ConfigDict, model_validator

from amr.surveys.versions import version_key

Package = tuple[str, str]
"""An ecosystem and a name."""

RATINGS = ("unrated", "low", "moderate", "high", "critical")
_SCORERS = {"CVSS_V3": CVSS3, "CVSS_V4": CVSS4}


def package_of(ecosystem: str, name: str) -> Package:
    ecosystem = ecosystem.partition(":")[0]
    if ecosystem == "PyPI":
        return ecosystem, canonicalize_name(name)
    return ecosystem, name.lower() if ecosystem == "Packagist" else name


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        """The schema allows null for a list."""
        return {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given


class _Score(_Part):
    type: str
    score: str


class _Range(_Part):
    type: str
    events: tuple[dict[str, str], ...]

    def holds(self, ecosystem: str, key: Any) -> bool:
        events = [pair for event in self.events for pair in event.items()]
        limits = [at for kind, at in events if kind == "limit"]
        if limits and not any("*" in at or key < version_key(ecosystem, at) for at in limits):
            return False
        affected = ("introduced", "0") in events
        # Where two events share a version, a fix ends the old span before a new one starts.
        order = ("fixed", "introduced", "last_affected")
        timeline = (
            (version_key(ecosystem, at), order.index(kind))
            for kind, at in events
            if kind in order and (kind, at) != ("introduced", "0")
        )
        for at, step in sorted(timeline):
            if key > at or (key == at and order[step] != "last_affected"):
                affected = order[step] == "introduced"
        return affected


class _Name(_Part):
    ecosystem: str = ""
    name: str = ""


class _Affected(_Part):
    package: _Name = _Name()
    versions: tuple[str, ...] = ()
    ranges: tuple[_Range, ...] = ()
    severity: tuple[_Score, ...] = ()


class Advisory(_Part):
    id: str
    aliases: tuple[str, ...] = ()
    summary: str = ""
    severity: tuple[_Score, ...] = ()
    affected: tuple[_Affected, ...] = ()
    database_specific: dict[str, Any] = {}

    def affects(self, package: Package, version: str) -> bool:
        """Raises ValueError if the answer rests on a version that has no order, or on commits alone."""
        ecosystem, doubt = package[0], None
        for entry in self._entries(package):
            if version.removeprefix("v") in (each.removeprefix("v") for each in entry.versions):
                return True
            key = version_key(ecosystem, version)
            for each in entry.versions:
                with suppress(ValueError):
                    if version_key(ecosystem, each) == key:
                        return True
            ranges = [each for each in entry.ranges if each.type != "GIT"]
            if not (ranges or entry.versions):
                doubt = ValueError("it names no versions")
            for span in ranges:
                try:
                    if span.holds(ecosystem, key):
                        return True
                except ValueError as error:
                    # A list of versions is the database's own reading of the range.
                    doubt = doubt if entry.versions else error
        if doubt:
            raise doubt
        return False

    def fix_for(self, package: Package, version: str) -> str | None:
        """The lowest fixed version above this one."""
        fixes = []
        for span in (each for entry in self._entries(package) for each in entry.ranges if each.type != "GIT"):
            for fixed in (event["fixed"] for event in span.events if "fixed" in event):
                with suppress(ValueError):
                    if (key := version_key(package[0], fixed)) > version_key(package[0], version):
                        fixes.append((key, fixed))
        return min(fixes)[1] if fixes else None

    def rating(self, package: Package) -> int:
        """An index into RATINGS: the database's own word, or else the worst CVSS score's."""
        words = [str(self.database_specific.get("severity", ""))]
        if not _rating_of(words[0]):
            for score in (*self.severity, *(s for entry in self._entries(package) for s in entry.severity)):
                with suppress(CVSSError, KeyError):
                    words.append(_SCORERS[score.type](score.score).severities()[0])
        return max(map(_rating_of, words))

    def _entries(self, package: Package) -> list[_Affected]:
        return [e for e in self.affected if package_of(e.package.ecosystem, e.package.name) == package]


def _rating_of(word: str) -> int:
    word = word.lower().replace("medium", "moderate")
    return RATINGS.index(word) if word in RATINGS else 0
