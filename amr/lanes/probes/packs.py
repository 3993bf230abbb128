"""Saving the probes that passed as selector packs."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from amr.errors import ConfigError
from amr.lanes.probes.proposals import Draft
from amr.records.source import digest

_HEADER = "# Proposed by a model, and checked by `amr selectors author`. Read it before you rely on it.\n"


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def save_packs(drafts: Iterable[Draft], folder: Path) -> list[Path]:
    """One pack a language, named for its content, so that no earlier pack is overwritten."""
    packs: defaultdict[str, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for draft in (draft for draft in drafts if not draft.rejection):
        for key, rows in (draft.rows or {}).items():
            packs[draft.language][key] += rows
    paths = []
    for language, rows_by_key in packs.items():
        text = _HEADER + yaml.dump({"languages": [language], **rows_by_key}, Dumper=_Dumper, sort_keys=False)
        path = folder / f"{language}-{digest(text)[:8]}.yaml"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise ConfigError(
                f"cannot write {path}: {error.strerror}",
                "The replies are stored, so running it again is free.",
            ) from None
        paths.append(path)
    return paths
