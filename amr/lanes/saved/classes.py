"""From another tool's labels to the profile's classes."""

from collections import defaultdict

from pydantic import Field

from amr.catalog.data_files import Row, load_yaml
from amr.catalog.packs import Cwe
from amr.catalog.profile import Profile
from amr.errors import ConfigError
from amr.lanes.saved.reading import SavedResult


class _File(Row):
    otherwise: str | None = None
    """The class of a result that fits no other."""
    traced: frozenset[str] = frozenset()
    """Classes that are flaws only if untrusted data arrives."""
    also: dict[str, tuple[Cwe, ...]] = Field(default_factory=dict)
    """Further CWEs under which tools file each class."""


class Classifier:
    def __init__(self, profile: Profile) -> None:
        path = profile.folder / "retriage.yaml"
        table = load_yaml(path, _File) if path.is_file() else _File()
        self.otherwise = table.otherwise or next(reversed(profile.classes))
        self.traced = table.traced
        if unknown := {self.otherwise, *table.traced, *table.also} - profile.classes.keys():
            raise ConfigError(f"{path}: unknown class {min(unknown)!r}")
        self._names = list(profile.classes)
        self._own: defaultdict[str, list[str]] = defaultdict(list)
        self._also: defaultdict[str, list[str]] = defaultdict(list)
        for name, weakness in profile.classes.items():
            self._own[weakness.cwe].append(name)
            for cwe in table.also.get(name, ()):
                self._also[cwe].append(name)

    def classes_of(self, result: SavedResult) -> list[str]:
        """Those that it may be, the likeliest first."""
        if result.weakness in self._names:
            return [result.weakness]
        rule = f"-{''.join(c if c.isalnum() else '-' for c in result.rule.lower())}-"
        named = [name for name in self._names if f"-{name}-" in rule and name != self.otherwise]
        by_cwe = [
            name for table in (self._own, self._also) for cwe in result.cwes for name in table.get(cwe, ())
        ]
        return list(dict.fromkeys([*named, *by_cwe]))
