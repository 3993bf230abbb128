"""Findings that one fix would close, by a model's comparison with anchors. None is ever removed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from amr.catalog.profile import Profile
from amr.gateway.conversation import Model
from amr.gateway.replies import Shape, Upper
from amr.records.coverage import Gap
from amr.records.findings import Finding
from amr.reduce.batches import Batch, ask_in_batches, by_place, by_severity

STAGE = "cluster"
MAX_LISTED = 50
"""Of a larger cluster, each member lists only the strongest."""
_ANCHORS_A_TRAIT = 3
_ALONE = "NONE"


class SameCause(Shape):
    same_cause: dict[Annotated[str, Upper], Annotated[str, Upper]]


def cluster(findings: Sequence[Finding], model: Model, profile: Profile) -> tuple[list[Finding], list[Gap]]:
    if len(findings) < 2:
        return list(findings), []
    strongest = sorted(findings, key=by_severity)
    holders: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for finding in strongest:
        for trait in _traits(finding):
            holders[trait].append(finding)

    def anchors_for(members: Sequence[Finding]) -> list[Finding]:
        own = {member.id for member in members}
        traits = {trait for member in members for trait in _traits(member)}
        shared = [f for trait in sorted(traits) for f in holders[trait][:_ANCHORS_A_TRAIT] if f.id not in own]
        counts = Counter(finding.id for finding in shared)
        return sorted(shared, key=lambda finding: (-counts[finding.id], by_severity(finding)))

    ordered = sorted(findings, key=lambda finding: (finding.weakness, by_place(finding)))
    asked = ask_in_batches(model, profile, STAGE, ordered, SameCause, _problems, anchors_for)
    groups = {finding.id: [finding.id] for finding in findings}
    for batch, reply in asked.answers:
        shown = batch.shown
        for label, member in batch.members.items():
            if (other := reply.same_cause[label]) != _ALONE:
                _unite(groups, member.id, shown[other].id)
    listed: dict[str, list[str]] = defaultdict(list)
    for finding in strongest:
        listed[groups[finding.id][0]].append(finding.id)
    return [_with_others(finding, listed[groups[finding.id][0]]) for finding in findings], asked.gaps


def _traits(finding: Finding) -> set[tuple[str, ...]]:
    """Findings with one root cause tend to share a line of their flows, or at least a class."""
    return {(finding.project, finding.weakness), *(("", step.file, step.code) for step in finding.flow)}


def _problems(batch: Batch, reply: SameCause) -> list[str]:
    known = {_ALONE, *batch.shown}
    unknown = sorted({other[:20] for other in reply.same_cause.values() if other not in known})
    return batch.unaccounted(reply.same_cause) + [f"there is no {other}" for other in unknown]


def _unite(groups: dict[str, list[str]], first: str, second: str) -> None:
    small, large = sorted((groups[first], groups[second]), key=len)
    if small is not large:
        large += small
        groups.update(dict.fromkeys(small, large))


def _with_others(finding: Finding, group: list[str]) -> Finding:
    others = [other for other in group[: MAX_LISTED + 1] if other != finding.id]
    return replace(finding, same_root_cause=tuple(others[:MAX_LISTED]))
