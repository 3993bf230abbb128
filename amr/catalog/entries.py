"""A catalog's selectors as a reader sees them: by id, and in their class's words where they have none."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase

from amr.catalog.catalog import Catalog, LoadedPack
from amr.catalog.packs import Selector
from amr.catalog.profile import Weakness
from amr.errors import ConfigError


@dataclass(frozen=True, slots=True)
class Entry:
    selector: Selector
    loaded: LoadedPack
    described: Weakness | None
    """None for a mask, which reports nothing."""


def entries_of(catalog: Catalog, patterns: Sequence[str] = ()) -> list[Entry]:
    """Those whose ids match a pattern, or all. A pattern that matches none is an error."""
    entries = {
        selector.id: Entry(
            selector,
            loaded,
            None if selector.role == "mask" else catalog.describe(selector.weakness, selector.id),
        )
        for loaded in catalog.packs
        for selector in loaded.pack.selectors
        # Other profiles borrow the secret selectors as masks, which their words and examples do not describe.
        if not loaded.built_in or selector.weakness in catalog.profile.classes
    }
    names = set() if patterns else set(entries)
    for pattern in patterns:
        matching = [name for name in entries if fnmatchcase(name, pattern)]
        if not matching:
            close = get_close_matches(pattern, entries, n=1, cutoff=0.8)
            advice = f"Did you mean {close[0]!r}?" if close else "`amr selectors list` shows the ids."
            raise ConfigError(
                f"no selector of the {catalog.profile.name} profile matches {pattern!r}", advice
            )
        names.update(matching)
    return [entries[name] for name in sorted(names)]
