"""The selectors and flow models that one scan runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from amr import __version__
from amr.catalog.data_files import DATA_ROOT, load_yaml, locate
from amr.catalog.flow_rows import ModelRow
from amr.catalog.languages import languages
from amr.catalog.packs import ANY_LANGUAGE, Pack, Selector
from amr.catalog.profile import Profile, Weakness
from amr.errors import ConfigError
from amr.records.source import digest

SELECTORS = DATA_ROOT / "selectors"
COMMON = "common"
SECRET_PACKS = f"{COMMON}/secrets*"


@dataclass(frozen=True, slots=True)
class LoadedPack:
    path: Path
    pack: Pack
    built_in: bool

    def applies_to(self, language: str) -> bool:
        return bool({ANY_LANGUAGE, language, languages()[language].like}.intersection(self.pack.languages))

    def where(self, selector: Selector, *keys: str | int) -> str:
        return locate(self.path, ("selectors", self.pack.selectors.index(selector), *keys))


@dataclass(frozen=True, slots=True)
class Catalog:
    profile: Profile
    packs: tuple[LoadedPack, ...]
    selectors: dict[str, Selector]
    digest: str
    """Changes with the engine's version and any pack's content."""

    def selectors_for(self, language: str) -> list[Selector]:
        return [s for loaded in self.packs if loaded.applies_to(language) for s in loaded.pack.selectors]

    def models_for(self, language: str) -> list[ModelRow]:
        return [row for loaded in self.packs if loaded.applies_to(language) for row in loaded.pack.models]

    def describe(self, weakness: str, selector_id: str = "") -> Weakness:
        """The class, in the selector's own words where it has any."""
        base = self.profile.classes[weakness]
        selector = self.selectors.get(selector_id)
        if selector is None or selector.weakness != weakness:
            return base
        return base.model_copy(
            update=selector.model_dump(include=set(Weakness.model_fields), exclude_none=True)
        )


def load_catalog(
    profile: Profile, present: Iterable[str] | None = None, selector_dirs: Sequence[str] = ()
) -> Catalog:
    """Loads the built-in packs for the languages `present` (all by default), and the user's own."""
    names = languages() if present is None else present
    folders = {COMMON, *(folder for name in names for folder in languages()[name].packs)}
    packs: list[LoadedPack] = []
    for path in sorted(path for folder in folders for path in (SELECTORS / folder).glob("*.yaml")):
        name = f"{path.parent.name}/{path.stem}"
        if any(fnmatchcase(name, glob) for glob in profile.packs):
            packs.append(LoadedPack(path, load_yaml(path, Pack), built_in=True))
        elif fnmatchcase(name, SECRET_PACKS):
            packs.append(LoadedPack(path, _masks_only(load_yaml(path, Pack)), built_in=True))
    own = _yaml_files(profile.folder / "selectors")
    for path in [*own, *(path for folder in selector_dirs for path in _pack_files(Path(folder)))]:
        packs.append(LoadedPack(path, load_yaml(path, Pack), built_in=False))
    return build_catalog(profile, packs)


def build_catalog(profile: Profile, packs: Sequence[LoadedPack]) -> Catalog:
    selectors: dict[str, Selector] = {}
    for loaded in packs:
        for name in loaded.pack.languages:
            if name != ANY_LANGUAGE and name not in languages():
                raise ConfigError(f"{locate(loaded.path, ['languages'])}: unknown language {name!r}")
        for selector in loaded.pack.selectors:
            if selector.id in selectors:
                raise ConfigError(f"{loaded.where(selector, 'id')}: the id {selector.id!r} is taken")
            if selector.role != "mask" and selector.weakness not in profile.classes:
                raise _unknown_class(loaded.where(selector, "weakness"), selector.weakness, profile)
            selectors[selector.id] = selector
        # Built-in models name the security profile's classes, and any profile may borrow them.
        if not loaded.built_in:
            _check_models(loaded, profile)
    content = digest(__version__, *(loaded.pack.model_dump_json() for loaded in packs))
    return Catalog(profile, tuple(packs), selectors, content)


def _check_models(loaded: LoadedPack, profile: Profile) -> None:
    for index, row in enumerate(loaded.pack.models):
        for key, names in (("weakness", row.weakness), ("sanitizes", row.sanitizes), ("checks", row.checks)):
            for name in names:
                if name not in profile.classes and (key, name) != ("checks", "all"):
                    raise _unknown_class(locate(loaded.path, ("models", index, key)), name, profile)


def _unknown_class(where: str, name: str, profile: Profile) -> ConfigError:
    return ConfigError(
        f"{where}: unknown class {name!r}", f"The {profile.name} profile has: {', '.join(profile.classes)}."
    )


def _yaml_files(folder: Path) -> list[Path]:
    """Hidden ones are an editor's or an archive's copies, or the CI settings of a repository of packs."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml") and "/." not in f"/{path.relative_to(folder)}"
    )


def _pack_files(folder: Path) -> list[Path]:
    paths = _yaml_files(folder.resolve())
    if not paths:
        raise ConfigError(f"no selector packs in {folder}", "Name a folder that holds .yaml files.")
    return paths


def _masks_only(pack: Pack) -> Pack:
    """A profile that does not report secrets must still hide them."""
    masks = tuple(selector.model_copy(update={"role": "mask"}) for selector in pack.selectors)
    return pack.model_copy(update={"selectors": masks})
