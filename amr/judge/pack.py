"""The evidence pack: all that a model is told of a shard before it calls a tool."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import orjson

from amr.catalog.catalog import Catalog
from amr.judge.untrusted import json_lines, shortened, wrap
from amr.plan.spans import merge
from amr.records.plan import MAX_LINE_CHARACTERS, Shard
from amr.records.signals import Flow, Signal, Step
from amr.records.source import Excerpt, LineRange
from amr.snapshot.snapshot import Snapshot

_MAX_MATCH_CHARACTERS = 160
_MAX_NOTE_CHARACTERS = 600
_LINES_AROUND_A_LONE_SIGNAL = 20
_NUMBER_EVERY = 20
_LIKE_A_MARGIN = re.compile(r"\s*(\d[\d\sS]*\||\.\.\.\s*$)")
"""Such a line gets a real margin, so that code cannot forge a mark or a gap."""
_OUTCOMES = {"none": "no source found", "harmless": "looks harmless", "incomplete": "tracing stopped early"}


def labelled(shard: Shard) -> dict[str, Signal]:
    """A signal's own id holds its offset, and would change the prompt when code above it moves."""
    return {f"S{number}": signal for number, signal in enumerate(shard.signals, 1)}


def evidence_pack(shard: Shard, snapshot: Snapshot, catalog: Catalog) -> str:
    """Signals are marked in the code's margin, and those with the same description share it."""
    ranges: dict[str, list[LineRange]] = defaultdict(list)
    for excerpt in shard.excerpts:
        ranges[excerpt.file].append(excerpt.line_range)
    lines = {path: snapshot.lines(path) for path in ranges}
    margins: dict[str, dict[int, list[str]]] = defaultdict(dict)
    alike: dict[bytes, tuple[list[str], Mapping[str, object]]] = {}
    on_a_line = Counter((signal.file, signal.line, signal.selector_id) for signal in shard.signals)
    for label, signal in labelled(shard).items():
        for step in _steps(signal):
            margins[step.file].setdefault(step.line, [])
        margins[signal.file][signal.line].append(label)
        described = _described(signal, snapshot, catalog)
        if not _shows(shard.excerpts, signal.file, signal.line):
            described |= {"file": signal.file, "line": signal.line, "match": _match(signal)}
        elif len(lines[signal.file][signal.line - 1]) > MAX_LINE_CHARACTERS or (
            signal.role != "hint" and on_a_line[signal.file, signal.line, signal.selector_id] > 1
        ):
            described |= {"match": _match(signal)}
        alike.setdefault(orjson.dumps(described), ([], described))[0].append(label)
    records = ({"signal": " ".join(labels), **described} for labels, described in alike.values())
    code = (_code(path, lines[path], ranges[path], margins[path]) for path in sorted(ranges))
    return "\n".join([*code, json_lines("signals", records)])


def holds_whole_flows(shard: Shard) -> bool:
    """Every signal is a traced flow, on show, with no guess and no check in it: tools would add nothing."""
    return all(
        (flow := signal.flow) is not None
        and flow.outcome == "found"
        and not (flow.assumed or flow.weak_checks)
        and all(_shows(shard.excerpts, step.file, step.line) for step in flow.steps)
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
        if _shows([e], signal.file, signal.line)
    )
    return [replace(shard, excerpts=near)] if near != shard.excerpts else []


def _part(shard: Shard, signals: tuple[Signal, ...]) -> Shard:
    steps = [step for signal in signals for step in _steps(signal)]
    needed = tuple(e for e in shard.excerpts if any(_shows([e], step.file, step.line) for step in steps))
    return replace(shard, signals=signals, excerpts=needed)


def _steps(signal: Signal) -> list[Step]:
    """Every line that the signal's description refers to."""
    flow = signal.flow or Flow("none")
    return [Step(signal.file, signal.line, ""), *flow.steps, *flow.weak_checks]


def _shows(excerpts: Sequence[Excerpt], file: str, line: int) -> bool:
    return any(e.file == file and e.line_range[0] <= line <= e.line_range[1] for e in excerpts)


def _code(
    path: str, lines: Sequence[str], ranges: Sequence[LineRange], marks: Mapping[int, list[str]]
) -> str:
    """Few lines get a number: each costs tokens, and quotes are located by their text."""

    def shown(first: int, last: int) -> Iterator[str]:
        for number, line in enumerate(lines[first - 1 : last], first):
            text = shortened(line)
            if (
                number == first
                or number in marks
                or number % _NUMBER_EVERY == 0
                or _LIKE_A_MARGIN.match(text)
            ):
                text = f"{' '.join([str(number), *marks.get(number, ())])}|{text}"
            yield text

    return wrap("code", "\n...\n".join("\n".join(shown(*span)) for span in merge(ranges)), path)


def _match(signal: Signal) -> str:
    return signal.evidence[:_MAX_MATCH_CHARACTERS]


def _described(signal: Signal, snapshot: Snapshot, catalog: Catalog) -> dict[str, object]:
    usual = catalog.profile.classes[signal.weakness]
    own = catalog.describe(signal.weakness, signal.selector_id)
    # The class and the selector's own words would often say the same thing twice.
    title = own.title if own.title != usual.title else ""
    why = own.why if own.why != usual.why or signal.role == "flaw" else ""
    return {
        "kind": "" if signal.role == "hint" else signal.role,
        "class": "" if title and signal.role == "hint" else signal.weakness,
        "about": ". ".join(filter(None, (title, why))),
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
