"""The evidence pack: all that a model is told of a shard before it calls a tool."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from amr.catalog.catalog import Catalog
from amr.judge.untrusted import code, json_lines
from amr.records.plan import Shard
from amr.records.signals import Flow, Signal, Step
from amr.records.source import Excerpt, LineRange
from amr.snapshot.snapshot import Snapshot

_MAX_MATCH_CHARACTERS = 160
_MAX_NOTE_CHARACTERS = 600
_LINES_AROUND_A_LONE_SIGNAL = 20
_OUTCOMES = {"none": "no source found", "harmless": "looks harmless", "incomplete": "tracing stopped early"}


def labelled(shard: Shard) -> dict[str, Signal]:
    """A signal's own id holds its offset, and would change the prompt when code above it moves."""
    return {f"S{number}": signal for number, signal in enumerate(shard.signals, 1)}


def evidence_pack(shard: Shard, snapshot: Snapshot, catalog: Catalog) -> str:
    ranges: dict[str, list[LineRange]] = defaultdict(list)
    for excerpt in shard.excerpts:
        ranges[excerpt.file].append(excerpt.line_range)
    rules = {
        signal.selector_id: catalog.describe(signal.weakness, signal.selector_id) for signal in shard.signals
    }
    signals = (_described(label, signal, snapshot) for label, signal in labelled(shard).items())
    return "\n".join(
        [
            *(code(snapshot, path, ranges[path]) for path in sorted(ranges)),
            json_lines(
                "rules", ({"rule": name, "about": f"{w.title}. {w.why}"} for name, w in rules.items())
            ),
            json_lines("signals", signals),
        ]
    )


def holds_whole_flows(shard: Shard) -> bool:
    """Every signal is a traced flow with no guess in it and each step on show: tools would add nothing."""
    return all(
        (flow := signal.flow) is not None
        and flow.outcome == "found"
        and not flow.assumed
        and all(_shows(shard.excerpts, step) for step in (*flow.steps, *flow.weak_checks))
        for signal in shard.signals
    )


def smaller(shard: Shard) -> list[Shard]:
    """Parts to try when a shard is too long for the model. They keep its id. Empty if it cannot shrink."""
    if len(shard.signals) > 1:
        middle = len(shard.signals) // 2
        return [_part(shard, signals) for signals in (shard.signals[:middle], shard.signals[middle:])]
    signal = shard.signals[0]
    first, last = signal.line - _LINES_AROUND_A_LONE_SIGNAL, signal.line + _LINES_AROUND_A_LONE_SIGNAL
    near = tuple(
        Excerpt(signal.file, (max(first, e.line_range[0]), min(last, e.line_range[1])))
        for e in shard.excerpts
        if _shows([e], Step(signal.file, signal.line, ""))
    )
    return [replace(shard, excerpts=near)] if near != shard.excerpts else []


def _part(shard: Shard, signals: tuple[Signal, ...]) -> Shard:
    steps = [Step(signal.file, signal.line, "") for signal in signals]
    steps += [step for s in signals if s.flow for step in (*s.flow.steps, *s.flow.weak_checks)]
    needed = tuple(excerpt for excerpt in shard.excerpts if any(_shows([excerpt], step) for step in steps))
    return replace(shard, signals=signals, excerpts=needed)


def _shows(excerpts: Sequence[Excerpt], step: Step) -> bool:
    return any(e.file == step.file and e.line_range[0] <= step.line <= e.line_range[1] for e in excerpts)


def _described(label: str, signal: Signal, snapshot: Snapshot) -> Mapping[str, object]:
    return {
        "signal": label,
        "file": signal.file,
        "line": signal.line,
        "kind": signal.role,
        "class": signal.weakness,
        "rule": signal.selector_id,
        "match": signal.evidence[:_MAX_MATCH_CHARACTERS],
        "note": signal.note[:_MAX_NOTE_CHARACTERS],
        "in_test": snapshot.files[signal.file].is_test,
        **(_described_flow(signal.flow, signal.file) if signal.flow else {}),
    }


def _described_flow(flow: Flow, home: str) -> Mapping[str, object]:
    def places(steps: Sequence[Step]) -> list[str]:
        return [f"{'line ' if s.file == home else s.file + ':'}{s.line} {s.label}" for s in steps]

    if flow.outcome != "found":
        return {"flow": _OUTCOMES[flow.outcome] + (f": {flow.reason}" if flow.reason else "")}
    return {
        "flow": places(flow.steps),
        "source": flow.source_kind,
        "behind_login": flow.authenticated,
        "flow_is_guessed": flow.assumed,
        "checks_on_the_way": places(flow.weak_checks),
    }
