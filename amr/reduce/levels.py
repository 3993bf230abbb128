"""Urgency by a model's comparison with the profile's anchors. They are fixed, so batches are independent."""

from collections.abc import Sequence
from typing import Annotated

from amr.catalog.profile import Profile
from amr.gateway.conversation import Model
from amr.gateway.replies import Shape, Upper
from amr.records.coverage import Gap
from amr.records.findings import Finding
from amr.reduce.batches import Batch, ask_in_batches, by_place

STAGE = "rank"


class Levels(Shape):
    levels: dict[Annotated[str, Upper], int]


def levels_of(
    findings: Sequence[Finding], model: Model, profile: Profile
) -> tuple[dict[str, int], list[Gap]]:
    """By finding id, the number of the nearest anchor."""
    gating = sorted((finding for finding in findings if finding.gates), key=by_place)
    if len(gating) < 2:
        return {}, []
    count = len(profile.anchors)

    def problems(batch: Batch, reply: Levels) -> list[str]:
        in_range = all(1 <= level <= count for level in reply.levels.values())
        return batch.unaccounted(reply.levels) + ([] if in_range else [f"levels go from 1 to {count}"])

    asked = ask_in_batches(model, profile, STAGE, gating, Levels, problems)
    levels = {
        f.id: reply.levels[label] for batch, reply in asked.answers for label, f in batch.members.items()
    }
    return levels, asked.gaps
