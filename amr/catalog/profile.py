"""Profiles: what a scan looks for, and how it words and combines what it finds."""

from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Annotated, Literal

from pydantic import Field, RootModel

from amr.catalog.data_files import DATA_ROOT, Pattern, Row, load_yaml
from amr.catalog.packs import Cwe
from amr.errors import ConfigError
from amr.records.findings import Finding, Severity
from amr.text import read_user_file

PROFILES = DATA_ROOT / "profiles"

_METRIC = r"(AV:[NALP]|AC:[LH]|PR:[NLH]|UI:[NR]|S:[UC]|[CIA]:[NLH])"
_BASE_METRICS = r"^AV:[NALP]/AC:[LH]/PR:[NLH]/UI:[NR]/S:[UC]/C:[NLH]/I:[NLH]/A:[NLH]$"
Circumstance = Literal["authenticated", "library", "local", "test"]
SurveyName = Literal["unused-names", "advisories"]
SomeMetrics = Annotated[str, Field(pattern=rf"^{_METRIC}(/{_METRIC})*$")]


class Weakness(Row):
    title: str
    cwe: Cwe
    why: str
    fix: str
    severity: Severity = "P0"
    """The worst that one finding of this class can be."""
    grants: tuple[str, ...] = ()
    cvss: str | None = Field(default=None, pattern=_BASE_METRICS)
    """The usual CVSS 3.1 base metrics. Without them, findings of this class get no score."""


class ChainRule(Row):
    """Links a finding that grants something to one that it unlocks."""

    id: str
    grants: str
    requires: str | None = None
    """The second finding needs this..."""
    then: tuple[str, ...] = ()
    """...and is of one of these classes, if any are named."""
    on_flow: bool = False
    """The first finding lies on the second's flow. Otherwise it need only be in the same project."""
    severity: Severity
    narrative: str
    """With `{first}` and `{second}` for the two findings."""

    def leads_to(self, finding: Finding) -> bool:
        needs_it = self.requires is None or self.requires in finding.requires
        return needs_it and (not self.then or finding.weakness in self.then)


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

    def without(self, paths: frozenset[str]) -> WalkRules:
        skip = (
            rule.model_copy(update={"paths": kept})
            for rule in self.skip
            if (kept := tuple(path for path in rule.paths if path not in paths))
        )
        return self.model_copy(update={"skip": tuple(skip)})


class _ProfileFile(Row):
    description: str
    packs: tuple[str, ...] = ("*",)
    """Globs for the built-in packs to run, as `folder/name`."""
    survey: SurveyName | None = None
    """An analysis of the whole tree that adds or drops signals. `amr.surveys` holds the code."""
    unskip: frozenset[str] = frozenset()
    """Entries to take out of the `paths` of the walk's skip rules."""
    severities: dict[Severity, str]
    chains: tuple[ChainRule, ...] = ()
    cvss: dict[Circumstance, SomeMetrics] = Field(default_factory=dict)
    """The metrics that replace a class's in each circumstance."""
    anchors: tuple[str, ...] = ()
    """Example findings, most urgent first, for a model to rank against."""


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
    cvss: dict[Circumstance, str]
    anchors: tuple[str, ...]
    survey: SurveyName | None = None

    @property
    def abilities(self) -> tuple[str, ...]:
        """The words for what a finding grants or requires."""
        granted = {word for weakness in self.classes.values() for word in weakness.grants}
        linked = {word for rule in self.chains for word in (rule.grants, rule.requires) if word}
        return tuple(sorted(granted | linked))

    def prompt(self, name: str) -> str:
        """`$other` in a prompt stands for the prompt of that name, or for one of the profile's lists."""
        lists = {
            "description": self.description,
            "severities": "\n".join(f"- {name}: {meaning}" for name, meaning in self.severities.items()),
            "classes": ", ".join(self.classes),
            "abilities": ", ".join(self.abilities) or "(none)",
            "anchors": "\n".join(f"{level}. {text}" for level, text in enumerate(self.anchors, 1)),
        }
        parts = {part: Template(text.strip()).safe_substitute(lists) for part, text in self.prompts.items()}
        return Template(self.prompts[name]).safe_substitute(parts | lists).strip()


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
        walk=load_yaml(walk, WalkRules).without(settings.unskip),
        prompts={path.stem: read_user_file(path) for path in prompts},
        cvss=settings.cvss,
        anchors=settings.anchors or tuple(settings.severities.values()),
        survey=settings.survey,
    )
