"""Putting findings to a model in bounded batches, cut so that one edit changes few requests."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from amr.catalog.profile import Profile
from amr.execute.inline import InlineExecutor
from amr.execute.interface import Failure
from amr.gateway.conversation import Conversation, Model, converse
from amr.gateway.messages import ModelFailure
from amr.judge.untrusted import json_lines
from amr.records.coverage import Gap
from amr.records.findings import Finding
from amr.records.source import digest

MAX_BATCH = 32
MAX_ANCHORS = 12
_MAX_CODE = 160
_MAX_PROSE = 400
_MAX_STEPS = 6
_REPLY_TOKENS = 6144
_LINE_REFERENCE = re.compile(r"(\.\w+):\d+(-\d+)?")


@dataclass(frozen=True, slots=True)
class Batch:
    members: dict[str, Finding]
    """By label. A reply must account for each."""
    anchors: dict[str, Finding]
    """Findings of other batches that a reply may refer to."""

    @property
    def shown(self) -> dict[str, Finding]:
        return self.members | self.anchors

    def unaccounted(self, labels: Iterable[str]) -> list[str]:
        """What is wrong with a reply that speaks of these labels."""
        named = set(labels)
        missing = [label for label in self.members if label not in named]
        unknown = sorted(label[:20] for label in named - self.shown.keys())[:10]
        return [
            f"{problem} {', '.join(found)}"
            for problem, found in (("nothing is said of", missing), ("there is no", unknown))
            if found
        ]


@dataclass(frozen=True, slots=True)
class Asked[Answer]:
    answers: list[tuple[Batch, Answer]]
    gaps: list[Gap]


def cut(findings: Sequence[Finding], limit: int = MAX_BATCH) -> list[Sequence[Finding]]:
    """Cuts before the lowest id, again and again. Ids are hashes, so a new finding moves no distant cut."""
    batches = []
    pending = [findings] if findings else []
    while pending:
        run = pending.pop()
        if len(run) <= limit:
            batches.append(run)
        else:
            at = min(range(1, len(run)), key=lambda index: run[index].id)
            pending += [run[at:], run[:at]]
    return batches


def by_place(finding: Finding) -> tuple[str, str, str]:
    """An order that keeps neighbours together and that moved lines do not change."""
    return finding.project, finding.file, finding.id


def by_severity(finding: Finding) -> tuple[str, str]:
    return finding.severity, finding.id


def ask_in_batches[ShapeT: BaseModel](
    model: Model,
    profile: Profile,
    stage: str,
    findings: Sequence[Finding],
    shape: type[ShapeT],
    problems: Callable[[Batch, ShapeT], Sequence[str]],
    anchors_for: Callable[[Sequence[Finding]], Iterable[Finding]] = lambda _: (),
) -> Asked[ShapeT]:
    system = profile.prompt(stage)

    def ask(members: Sequence[Finding]) -> list[tuple[Batch, ShapeT | ModelFailure]]:
        batch = _batch(members, anchors_for(members))
        prompt = json_lines("findings", ({"id": label, **card(f)} for label, f in batch.shown.items()))
        unit = digest(*(finding.id for finding in members))[:12]
        conversation = Conversation(stage, unit, system, prompt, max_tokens=_REPLY_TOKENS)
        result = converse(model, conversation, shape, lambda reply: problems(batch, reply))
        if isinstance(result, ModelFailure) and result.kind == "overlong" and len(members) > 1:
            return ask(members[: len(members) // 2]) + ask(members[len(members) // 2 :])
        return [(batch, result)]

    asked: Asked[ShapeT] = Asked([], [])
    batches = cut(findings)
    for members, results in zip(batches, in_parallel(model, ask, batches), strict=True):
        for batch, result in (
            [(_batch(members, ()), results)] if isinstance(results, ModelFailure) else results
        ):
            if isinstance(result, ModelFailure):
                first = next(iter(batch.members.values()))
                detail = f"{stage}, for {len(batch.members)} findings from {first.id}: {result.detail}"
                asked.gaps.append(Gap(result.gap_kind("reduce_failure"), detail))
            else:
                asked.answers.append((batch, result))
    return asked


def in_parallel[Item, Result](
    model: Model, step: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result | ModelFailure]:
    """Results in the order of the items."""
    ended = dict(InlineExecutor().run(lambda _, item: step(item), None, items, model.threads))
    results = (ended[index] for index in range(len(items)))
    return [
        ModelFailure("provider", result.detail) if isinstance(result, Failure) else result
        for result in results
    ]


def card(finding: Finding) -> Mapping[str, object]:
    """A finding's conclusions. It has no line numbers, so that it stays the same when code moves."""
    steps = (
        finding.flow
        if len(finding.flow) <= _MAX_STEPS
        else finding.flow[: _MAX_STEPS - 2] + finding.flow[-2:]
    )
    return {
        "class": finding.weakness,
        "severity": finding.severity,
        "file": finding.file,
        "code": finding.evidence[:_MAX_CODE],
        "cause": _LINE_REFERENCE.sub(r"\1", finding.root_cause)[:_MAX_PROSE],
        "preconditions": " ".join(finding.exploit_preconditions)[:_MAX_PROSE],
        "flow": [("" if s.file == finding.file else f"{s.file}: ") + s.code[:_MAX_CODE] for s in steps[:-1]],
        "grants": finding.grants,
        "requires": finding.requires,
        "in_test": finding.in_test,
    }


def _batch(members: Sequence[Finding], candidates: Iterable[Finding]) -> Batch:
    own = {finding.id for finding in members}
    others = list({finding.id: finding for finding in candidates if finding.id not in own}.values())
    return Batch(
        {f"F{number}": finding for number, finding in enumerate(members, 1)},
        {f"A{number}": finding for number, finding in enumerate(others[:MAX_ANCHORS], 1)},
    )
