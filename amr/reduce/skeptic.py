"""A second, independent look that tries to refute each finding. Its view stands beside the verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from amr.catalog.profile import Profile
from amr.gateway.conversation import Conversation, Model, converse
from amr.gateway.messages import ModelFailure
from amr.gateway.replies import Prose, Shape
from amr.judge.tools import ReadScope
from amr.judge.untrusted import json_lines, shortened, wrap
from amr.plan.spans import merge
from amr.records.coverage import Gap
from amr.records.findings import Challenge, Finding
from amr.reduce.batches import card, in_parallel
from amr.snapshot.snapshot import Snapshot

STAGE = "skeptic"
_LINES_BEFORE = 12
_LINES_AFTER = 4
_MAX_STEPS = 12
_MAX_TURNS = 5


class Objection(Shape):
    refuted: bool
    reason: Prose


def challenge(
    findings: Sequence[Finding], model: Model, profile: Profile, snapshot: Snapshot
) -> tuple[list[Finding], list[Gap]]:
    system = profile.prompt(STAGE)

    def attack(finding: Finding) -> Objection | ModelFailure:
        marked = _marked_lines(finding)
        claim = json_lines("findings", [{**card(finding), "title": finding.title, "flow": ()}])
        prompt = "\n".join([*(_code(snapshot, path, lines) for path, lines in marked.items()), claim])
        tools = ReadScope(snapshot, marked).tools()
        return converse(model, Conversation(STAGE, finding.id, system, prompt, tools, _MAX_TURNS), Objection)

    gating = [finding for finding in findings if finding.gates]
    views: dict[str, Challenge] = {}
    gaps = []
    for finding, result in zip(gating, in_parallel(model, attack, gating), strict=True):
        if isinstance(result, ModelFailure):
            kind = result.gap_kind("reduce_failure")
            gaps.append(Gap(kind, f"{STAGE}: {result.detail}", finding.file, finding.line_range))
        else:
            views[finding.id] = Challenge(result.refuted, result.reason, model.name)
    return [replace(finding, skeptic=views.get(finding.id)) for finding in findings], gaps


def _marked_lines(finding: Finding) -> dict[str, set[int]]:
    marked: dict[str, set[int]] = defaultdict(set)
    for step in (*finding.flow, *finding.weak_checks)[:_MAX_STEPS]:
        marked[step.file].add(step.line)
    marked[finding.file].add(finding.line_range[0])
    return marked


def _code(snapshot: Snapshot, path: str, marked: set[int]) -> str:
    """Without line numbers, so that an edit elsewhere in the file does not repeat the call."""
    lines = snapshot.lines(path)

    def shown(first: int, last: int) -> Iterator[str]:
        for number, line in enumerate(lines[first - 1 : last], first):
            yield (">" if number in marked else "|") + shortened(line)

    spans = merge((max(1, line - _LINES_BEFORE), line + _LINES_AFTER) for line in marked)
    return wrap("code", "\n...\n".join("\n".join(shown(*span)) for span in spans), path)
