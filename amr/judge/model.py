"""The model judge: one conversation a shard. If the model fails, the shard fails."""

from amr.catalog.catalog import Catalog
from amr.gateway.conversation import Conversation, Model, converse
from amr.gateway.messages import ModelFailure
from amr.judge.answers import Answers, AnswerSheet
from amr.judge.pack import evidence_pack, holds_whole_flows, labelled, smaller
from amr.judge.quotes import QuoteChecker
from amr.judge.tools import ReadScope
from amr.records.coverage import Gap
from amr.records.findings import ShardOutcome
from amr.records.plan import Shard
from amr.snapshot.snapshot import Snapshot

STAGE = "map"
_REPLY_TOKENS = 4096
_REPLY_TOKENS_A_HINT = 48
_REPLY_TOKENS_A_SIGNAL = 192


def judge_with_model(context: tuple[Snapshot, Catalog, Model], shard: Shard) -> ShardOutcome:
    snapshot, catalog, model = context
    scope = ReadScope(snapshot, {place.file for place in shard.excerpts} | {s.file for s in shard.signals})
    sheet = AnswerSheet(
        labelled(shard), snapshot, catalog, QuoteChecker(snapshot, scope), shard.id, model.name
    )
    conversation = Conversation(
        stage=STAGE,
        unit=shard.id,
        system=catalog.profile.prompt(STAGE),
        prompt=evidence_pack(shard, snapshot, catalog),
        tools=() if holds_whole_flows(shard) else scope.tools(),
        max_tokens=_REPLY_TOKENS
        + sum(_REPLY_TOKENS_A_HINT if s.role == "hint" else _REPLY_TOKENS_A_SIGNAL for s in shard.signals),
    )
    result = converse(model, conversation, Answers, sheet.review)
    if not isinstance(result, ModelFailure):
        return ShardOutcome(shard.id, sheet.findings, sheet.dismissals)
    if result.kind == "overlong" and (parts := smaller(shard)):
        outcomes = [judge_with_model(context, part) for part in parts]
        return ShardOutcome(
            shard.id,
            tuple(finding for outcome in outcomes for finding in outcome.findings),
            tuple(dismissal for outcome in outcomes for dismissal in outcome.dismissals),
            tuple(gap for outcome in outcomes for gap in outcome.gaps),
        )
    return ShardOutcome(shard.id, sheet.findings, sheet.dismissals, _gaps(shard, sheet, result))


def _gaps(shard: Shard, sheet: AnswerSheet, failure: ModelFailure) -> tuple[Gap, ...]:
    """One for each file, over its signals that got no answer."""
    kind = failure.gap_kind("worker_failure")
    spans: dict[str, tuple[int, int]] = {}
    for signal in sheet.unanswered.values():
        first, last = spans.get(signal.file, (signal.line, signal.end_line))
        spans[signal.file] = min(first, signal.line), max(last, signal.end_line)
    gaps = tuple(Gap(kind, failure.detail, file, span, shard.id) for file, span in spans.items())
    return gaps or (Gap(kind, failure.detail, shard_id=shard.id),)
