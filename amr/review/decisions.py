"""The file of review decisions that a team keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import orjson

from amr.errors import ConfigError
from amr.store.codec import read_json_file
from amr.store.reviews import Decision


@dataclass(frozen=True, slots=True)
class _DecisionsFile:
    format_version: Literal[1]
    decisions: tuple[Decision, ...]


def dump_decisions(decisions: Iterable[Decision]) -> bytes:
    ordered = tuple(sorted(decisions, key=lambda decision: (decision.file, decision.finding_id)))
    return orjson.dumps(_DecisionsFile(1, ordered), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def read_decisions(path: Path) -> dict[str, Decision]:
    decisions = read_json_file(
        path, _DecisionsFile, "a decisions file", "`amr triage export` writes one."
    ).decisions
    for decision in decisions:
        if not decision.reason.strip():
            raise ConfigError(f"{path}: the decision on {decision.finding_id} has no reason")
    return {decision.finding_id: decision for decision in decisions}
