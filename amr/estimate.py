"""What the model stages of a plan would cost, before any call is made."""

import math
from collections.abc import Iterable, Mapping

from amr.catalog.profile import Profile
from amr.errors import ConfigError
from amr.gateway.messages import BYTES_A_TOKEN
from amr.judge.pack import holds_whole_flows
from amr.records.calls import Price, StageEstimate, Usage
from amr.records.options import ScanOptions
from amr.records.plan import Plan
from amr.records.signals import Signal
from amr.reduce.batches import MAX_ANCHORS, MAX_BATCH

UNASKED_LIMIT_USD = 20
_UNPRICED_LIMIT_TOKENS = 2_000_000
"""What that sum buys of a dear model."""
PRICE_ADVICE = "Give its price with --price IN,OUT: US dollars for a million tokens, or 0,0 if it is free."

# Assumptions, not measurements: how a model behaves is not known until it runs.
_SHARE_OF_LEADS_CONFIRMED = 0.03
_MAP_TOOL_TURNS = 2
_SKEPTIC_TOOL_TURNS = 1
_TOOL_DECLARATION_TOKENS = 250
_TOOL_CALL_TOKENS = 80
_TOOL_RESULT_TOKENS = 1200
_DISMISSAL_TOKENS = 45
_FINDING_TOKENS = 220
_SKEPTIC_CODE_TOKENS = 500
_CARD_TOKENS = 160
_TOKENS_A_BATCH_ANSWER = 12

Totals = tuple[int, int, int]
"""Calls, input tokens and output tokens."""


def estimate(
    plan: Plan, profile: Profile, options: ScanOptions, prices: Mapping[str, Price | None]
) -> list[StageEstimate]:
    def system(stage: str) -> int:
        return prompt_tokens(profile.prompt(stage))

    stages: list[tuple[str, str, Totals]] = []
    if model := options.map_model:
        shared = system("map")
        conversations = (
            conversation_totals(
                shared + shard.tokens,
                round(len(shard.signals) * _DISMISSAL_TOKENS + _expected(shard.signals) * _FINDING_TOKENS),
                0 if holds_whole_flows(shard) else _MAP_TOOL_TURNS,
            )
            for shard in plan.shards
        )
        stages.append(("map", model, summed(conversations)))
    if model := options.reduce_model:
        signals = (signal for shard in plan.shards for signal in shard.signals)
        findings = math.ceil(_expected(signals, _SHARE_OF_LEADS_CONFIRMED if options.map_model else 0))
        prompt = system("skeptic") + _SKEPTIC_CODE_TOKENS + _CARD_TOKENS
        one = conversation_totals(prompt, 2 * _DISMISSAL_TOKENS, _SKEPTIC_TOOL_TURNS)
        stages.append(("skeptic", model, summed([one] * findings)))
        for stage, anchors in (("cluster", MAX_ANCHORS // 2), ("rank", 0), ("chain", MAX_ANCHORS)):
            stages.append((stage, model, _batches(system(stage), findings, anchors)))
    return [stage_estimate(stage, model, totals, prices.get(model)) for stage, model, totals in stages]


def prompt_tokens(text: str) -> int:
    return round(len(text) / BYTES_A_TOKEN)


def stage_estimate(stage: str, model: str, totals: Totals, price: Price | None) -> StageEstimate:
    return StageEstimate(stage, model, *totals, round(price.of(Usage(*totals[1:])), 6) if price else None)


def require_consent(estimates: Iterable[StageEstimate], options: ScanOptions) -> None:
    """An expensive scan runs only under a budget that the user chose."""
    stages = list(estimates)
    unpriced = sum(stage.input_tokens + stage.output_tokens for stage in stages if stage.cost_usd is None)
    # A server that the user named is most often their own. A hosted model that litellm does not list is new.
    if not options.api_base and unpriced > _UNPRICED_LIMIT_TOKENS:
        raise ConfigError(
            f"this scan is estimated at {unpriced:,} tokens at an unknown price. Nothing was spent",
            PRICE_ADVICE,
        )
    total = sum(stage.cost_usd or 0 for stage in stages)
    if options.max_cost is None and total > UNASKED_LIMIT_USD:
        raise ConfigError(
            f"this scan is estimated at ${total:,.2f}, which is over ${UNASKED_LIMIT_USD}. Nothing was spent",
            f"Allow it with --max-cost {math.ceil(total * 1.5)}, or see the stages with --dry-run.",
        )


def _expected(signals: Iterable[Signal], of_leads: float = _SHARE_OF_LEADS_CONFIRMED) -> float:
    """How many of these will become findings."""
    return sum(
        1 if (s.flow.outcome == "found" if s.flow else s.role == "flaw") else of_leads for s in signals
    )


def conversation_totals(prompt: int, reply: int, tool_turns: int) -> Totals:
    """Each turn sends the whole history again."""
    prompt += _TOOL_DECLARATION_TOKENS if tool_turns else 0
    sent = sum(prompt + turn * (_TOOL_CALL_TOKENS + _TOOL_RESULT_TOKENS) for turn in range(tool_turns + 1))
    return tool_turns + 1, sent, reply + tool_turns * _TOOL_CALL_TOKENS


def _batches(system: int, findings: int, anchors: int) -> Totals:
    if findings < 2:
        return 0, 0, 0
    # Cuts that depend on content leave batches half full on average.
    calls = 1 if findings <= MAX_BATCH else math.ceil(2 * findings / MAX_BATCH)
    cards = findings + (calls * anchors if calls > 1 else 0)
    return calls, calls * system + cards * _CARD_TOKENS, findings * _TOKENS_A_BATCH_ANSWER


def summed(parts: Iterable[Totals]) -> Totals:
    calls, sent, received = map(sum, zip((0, 0, 0), *parts, strict=True))
    return calls, sent, received
