"""Profiles: what a scan looks for, and how it words and combines what it finds."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import RootModel

from amr.catalog.data_files import DATA_ROOT, Pattern, Row, load_yaml
from amr.catalog.packs import Cwe
from amr.errors import ConfigError
from amr.records.findings import Severity
from amr.text import read_user_file

PROFILES = DATA_ROOT / "profiles"


class Weakness(Row):
    title: str
    cwe: Cwe
    why: str
    fix: str
    severity: Severity = "P0"
    """The worst that one finding of this class can be."""
    grants: tuple[str, ...] = ()


class ChainRule(Row):
    """Links a finding that grants something to one that it unlocks."""

    id: str
    grants: str
    requires: str | None = None
    """The second finding needs this..."""
    then: tuple[str, ...] = ()
    """...and is of one of these classes, if any are named."""
    severity: Severity
    narrative: str
    """With `{first}` and `{second}` for the two findings."""


class SkipRule(Row):
    reason: str
    paths: tuple[str, ...]
    """In .gitignore syntax. Every other key that is set must hold as well."""
    holds: tuple[str, ...] = ()
    """The folder has one of these entries."""
    header: Pattern | None = None
    long_lines: bool = False


class WalkRules(Row):
    hidden: tuple[str, ...]
    """Hidden paths to scan all the same."""
    skip: tuple[SkipRule, ...]
    tests: Pattern
    manifests: frozenset[str]
    """Files that mark the folder of a project."""


class _ProfileFile(Row):
    description: str
    packs: tuple[str, ...] = ("*",)
    """Globs for the built-in packs to run, as `folder/name`."""
    severities: dict[Severity, str]
    chains: tuple[ChainRule, ...] = ()


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    folder: Path
    description: str
    packs: tuple[str, ...]
    severities: dict[Severity, str]
    chains: tuple[ChainRule, ...]
    classes: dict[str, Weakness]
    walk: WalkRules
    prompts: dict[str, str]


def load_profile(name: str) -> Profile:
    """A bare name is always a built-in profile, so that a folder of the scanned tree cannot shadow it."""
    folder = Path(name).resolve() if "/" in name else PROFILES / name
    if not (folder / "profile.yaml").is_file():
        known = ", ".join(sorted(path.parent.name for path in PROFILES.glob("*/profile.yaml")))
        raise ConfigError(f"no profile {name!r}", f"Use one of {known}, or a path such as ./my-profile.")
    settings = load_yaml(folder / "profile.yaml", _ProfileFile)
    walk = folder / "walk.yaml" if (folder / "walk.yaml").is_file() else PROFILES / "walk.yaml"
    prompts = [*sorted(PROFILES.glob("prompts/*.md")), *sorted(folder.glob("prompts/*.md"))]
    return Profile(
        name=folder.name,
        folder=folder,
        description=settings.description,
        packs=settings.packs,
        severities=settings.severities,
        chains=settings.chains,
        classes=load_yaml(folder / "classes.yaml", RootModel[dict[str, Weakness]]).root,
        walk=load_yaml(walk, WalkRules),
        prompts={path.stem: read_user_file(path) for path in prompts},
    )
