"""How a monorepo divides: into projects, and among its code owners."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class OwnerRule:
    pattern: str
    """A glob from the repository's root, with a leading `**/` if it matches at any depth."""
    owners: tuple[str, ...]
    section: str = ""
    """The last matching rule of each section counts."""
    excludes: bool = False
    """The section gives a matching file no owner, whatever follows."""


@dataclass(frozen=True, slots=True)
class Ownership:
    """Kept in the report, so that it can be divided without the checkout."""

    projects: tuple[str, ...] = ()
    """Folders with a package manifest, from the scanned root, which is the empty one."""
    rules: tuple[OwnerRule, ...] = ()
