"""The planner, on generated trees of signals."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amr.catalog.profile import load_profile
from amr.plan.depth import BUDGETS
from amr.plan.planner import plan
from amr.records.plan import MAX_SHARD_TOKENS
from amr.records.signals import Flow, Signal, Step
from amr.snapshot.capture import snapshot_of

RULES = load_profile("security").walk
FUNCTION_LINES = 20
LINE_BYTES = 64
KINDS = ("hint", "hint", "hint", "flaw", "sink", "found", "none", "harmless", "incomplete")

seeds = st.integers(0, 1 << 32)
depths = st.sampled_from(list(BUDGETS))
batch_sizes = st.sampled_from([1, 3, 16, 96])
few = settings(max_examples=30)


def text_of(functions, width=LINE_BYTES):
    return ("x" * (width - 1) + "\n") * FUNCTION_LINES * functions


def signal_at(path, line, kind, risk=60, source=None):
    """`kind` is a role, or the outcome of a sink's trace."""
    function = (line - 1) // FUNCTION_LINES
    is_role = kind in ("hint", "flaw", "sink")
    steps = (Step(*(source or (path, line)), "read"), Step(path, line, "used")) if kind == "found" else ()
    return Signal(
        file=path,
        line=line,
        end_line=line,
        byte_range=((line - 1) * LINE_BYTES, line * LINE_BYTES - 1),
        selector_id=f"made.{kind}",
        evidence="x",
        role=kind if is_role else "sink",
        weakness="other",
        risk=risk,
        scope=(function * FUNCTION_LINES + 1, (function + 1) * FUNCTION_LINES),
        scope_name=f"f{function}",
        flow=None if is_role else Flow(kind, source_kind="remote" if steps else None, steps=steps),
    )


def generated(seed, kinds=KINDS, files=None):
    dice = random.Random(seed)
    sizes = {
        f"{dice.choice(['api', 'api/v2', 'core', 'tests'])}/m{number}.py": dice.randint(1, 30)
        for number in range(files or dice.randint(1, 20))
    }
    places = [(path, line + 1) for path, size in sizes.items() for line in range(size * FUNCTION_LINES)]
    signals = [
        signal_at(*place, dice.choice(kinds), dice.randint(5, 95), dice.choice(places))
        for place in dice.sample(places, len(places) // 40 + 1)
    ]
    return signals, {path: text_of(size) for path, size in sizes.items()}


def planned(signals, texts, depth="standard", batch_size=96):
    return plan(signals, snapshot_of(texts, RULES), depth, batch_size)


def signals_in(result):
    return [signal for shard in result.shards for signal in shard.signals]


def lines_in(shards):
    excerpts = (excerpt for shard in shards for excerpt in shard.excerpts)
    return {(e.file, line) for e in excerpts for line in range(e.line_range[0], e.line_range[1] + 1)}


@few
@given(seeds, depths, batch_sizes)
def test_each_signal_is_planned_once_in_order_or_is_accounted_for(seed, depth, batch_size):
    signals, texts = generated(seed)
    result = planned(signals, texts, depth, batch_size)
    places = [signal.order for signal in signals_in(result)]
    assert places == sorted(set(places))
    assert set(result.harmless) == {signal for signal in signals if signal.selector_id == "made.harmless"}
    assert len(places) + len(result.harmless) + sum(result.deferred.values()) == len(signals)


@few
@given(seeds, depths, batch_sizes)
def test_a_shard_keeps_to_its_bounds_and_shows_its_signals_and_their_flows(seed, depth, batch_size):
    signals, texts = generated(seed)
    shards = planned(signals, texts, depth, batch_size).shards
    assert len({shard.id for shard in shards}) == len(shards)
    for shard in shards:
        assert 1 <= len(shard.signals) <= batch_size
        assert shard.tokens <= MAX_SHARD_TOKENS
        steps = [step for signal in shard.signals if signal.flow for step in signal.flow.steps]
        assert {(place.file, place.line) for place in (*shard.signals, *steps)} <= lines_in([shard])
        for excerpt in shard.excerpts:
            assert 1 <= excerpt.line_range[0] <= excerpt.line_range[1] <= texts[excerpt.file].count("\n")


@few
@given(seeds, depths)
def test_the_order_in_which_signals_arrive_changes_nothing(seed, depth):
    signals, texts = generated(seed)
    shuffled = random.Random(seed).sample(signals, len(signals))
    assert planned(shuffled, texts, depth) == planned(signals, texts, depth)


@few
@given(seeds)
def test_depth_only_adds_lines_and_never_drops_what_the_static_judge_reports(seed):
    signals, texts = generated(seed)
    reported = {s.id for s in signals if s.selector_id[5:] in ("flaw", "sink", "found", "incomplete")}
    quick, standard, deep = (planned(signals, texts, depth) for depth in ("quick", "standard", "deep"))
    for result in (quick, standard, deep):
        assert reported <= {signal.id for signal in signals_in(result)}
    assert lines_in(quick.shards) <= lines_in(standard.shards) <= lines_in(deep.shards)


@few
@given(seeds, depths)
def test_hints_spend_no_more_than_the_depths_share_of_the_lines(seed, depth):
    signals, texts = generated(seed, kinds=["hint"], files=20)
    budget, total = BUDGETS[depth], sum(text.count("\n") for text in texts.values())
    spent = len(lines_in(planned(signals, texts, depth).shards))
    assert spent <= max(budget.share * total, budget.strong_lines)


@pytest.mark.parametrize("seed", range(6))
def test_a_new_signal_changes_few_shards(seed):
    signals, texts = generated(seed, kinds=["flaw", "flaw", "sink"], files=60)
    added = replace(signal_at(min(texts), 1, "flaw"), selector_id="made.new")
    before, after = (
        {s.id for s in planned(each, texts, batch_size=8).shards} for each in (signals, [added, *signals])
    )
    assert len(before) > 50
    assert 1 <= len(after - before) <= len(before) // 10


def test_a_shards_id_follows_the_code_that_it_shows():
    signals = [signal_at("a.py", 5, "flaw"), signal_at("b.py", 5, "flaw")]
    texts = {"a.py": text_of(20), "b.py": text_of(20)}

    def ids(line):
        lines = texts["b.py"].split("\n")
        lines[line - 1] = lines[line - 1].replace("x", "y")
        return [
            shard.id for shard in planned(signals, texts | {"b.py": "\n".join(lines)}, batch_size=1).shards
        ]

    first, second = (shard.id for shard in planned(signals, texts, batch_size=1).shards)
    assert ids(line=400) == [first, second]
    assert ids(line=6)[0] == first
    assert ids(line=6)[1] != second


def test_a_functions_signals_stay_together():
    signals = [
        signal_at("a.py", 20 * function + line, "flaw") for function in range(9) for line in (2, 10, 15)
    ]
    shards = planned(signals, {"a.py": text_of(9)}, "quick", batch_size=4).shards
    assert [{signal.scope_name for signal in shard.signals} for shard in shards] == [
        {f"f{n}"} for n in range(9)
    ]


def test_files_of_one_folder_share_a_shard():
    texts = dict.fromkeys(["api/a.py", "api/b.py", "core/c.py", "core/d.py"], text_of(1))
    shards = planned([signal_at(path, 1, "flaw") for path in texts], texts, batch_size=3).shards
    assert [[signal.file for signal in shard.signals] for shard in shards] == [
        list(texts)[:2],
        list(texts)[2:],
    ]


def test_wide_code_is_split_by_tokens():
    signals = [signal_at("a.py", line, "flaw") for line in range(1, 400, 5)]
    shards = planned(signals, {"a.py": text_of(20, width=1000)}).shards
    assert len(shards) > 1
    assert max(shard.tokens for shard in shards) <= MAX_SHARD_TOKENS


def test_a_traced_flow_outranks_an_untraced_sink_and_test_code():
    texts = dict.fromkeys(["a.py", "b.py", "tests/c.py"], text_of(1))
    signals = [
        signal_at("a.py", 1, "found"),
        signal_at("b.py", 1, "none"),
        signal_at("tests/c.py", 1, "found"),
    ]
    traced, untraced, in_test = (signal.risk for signal in signals_in(planned(signals, texts)))
    assert traced > max(untraced, in_test)
