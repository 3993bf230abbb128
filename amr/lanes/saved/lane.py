"""Deciding who judges each saved result, and accounting for every one afterwards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from amr.catalog.languages import languages
from amr.flow.stage import trace
from amr.judge import static
from amr.judge.evidence import FindingBuilder
from amr.lanes.context import Ground
from amr.lanes.saved.placing import NO_SUCH_FILE, Placement, place_all
from amr.lanes.saved.reading import Saved
from amr.records.coverage import Gap, Skip
from amr.records.findings import Finding
from amr.records.lanes import SAVED, Fate, Leads, Placed, Retriaged
from amr.records.signals import Signal

_CONFIDENCE = 0.3
_MAX_NAME = 200
_MAX_NOTE = 600
_MAX_MESSAGES = 5


def retriage(saved: Saved, ground: Ground, root: str, skips: Sequence[Skip], gaps: Sequence[Gap]) -> Leads:
    """Of the scan's `gaps`, those in the results' files remain."""
    placements = place_all(saved.results, ground, root, skips)
    live = [placement for placement in placements if not placement.result.withdrawn]
    signals, trace_gaps = _traced(live, ground)
    doubts = {} if ground.options.map_model else _doubts(live, signals)
    judged = [signal for name, signal in signals.items() if name not in doubts]
    related = {signal.id: placement.steps for placement in live for signal in placement.signals}
    undecided = list(_undecided(ground, [(signals[name], doubt) for name, doubt in doubts.items()]))
    files = {placement.file for placement in live}
    return Leads(
        lane=SAVED,
        shards=ground.shards_of(judged, related),
        gaps=(
            *(gap for gap in (*gaps, *trace_gaps) if gap.file is None or _concerns(gap.file, files)),
            *_unjudged(undecided),
            *_doubts_about_input(saved, live),
        ),
        undecided=tuple(undecided),
        placed=tuple(_placed(number, placement) for number, placement in enumerate(placements, 1)),
    )


def _traced(placements: Sequence[Placement], ground: Ground) -> tuple[dict[str, Signal], Sequence[Gap]]:
    """Every signal by its id. One that amr's selectors lacked is traced now, where that is possible."""
    signals = {signal.id: signal for placement in reversed(placements) for signal in placement.signals}
    files = ground.snapshot.files
    new = {
        signal.id: signal
        for placement in placements
        for signal in placement.signals
        if not placement.is_own and signal.role == "sink" and languages()[files[signal.file].language].flow
    }
    ordered = sorted(new.values(), key=lambda signal: signal.order)
    traced = trace(ordered, ground.snapshot, ground.catalog, ground.executor)
    # That the code is a sink at all is only the tool's word: Semgrep, for one, flags `pickle.dumps`.
    signals |= {s.id: replace(s, flow=s.flow and replace(s.flow, assumed=True)) for s in traced.signals}
    notes = _notes(placements)
    return {
        name: replace(signal, note=notes[signal.file, signal.line, signal.weakness])
        for name, signal in signals.items()
    }, traced.gaps


def _notes(placements: Sequence[Placement]) -> dict[tuple[str, int, str], str]:
    """Results of one class on one line become one finding, which must give the message of each."""
    notes: defaultdict[tuple[str, int, str], dict[str, None]] = defaultdict(dict)
    for signal in (signal for placement in placements for signal in placement.signals):
        notes[signal.file, signal.line, signal.weakness][signal.note] = None
    return {key: " ".join(list(each)[:_MAX_MESSAGES]) for key, each in notes.items()}


def _doubts(placements: Sequence[Placement], signals: dict[str, Signal]) -> dict[str, str]:
    """The signals that the static judge cannot settle, and why."""
    doubts = {}
    for placement in placements:
        for signal in (signals[signal.id] for signal in placement.signals):
            flow = signal.flow
            if signal.constant:
                continue
            if flow is None and not placement.is_own:
                doubts[signal.id] = "amr has no rule of its own for this code"
            elif flow is None and signal.role == "sink":
                doubts[signal.id] = "this language has no flow analysis"
            elif flow and flow.outcome == "none" and (placement.steps or not placement.is_own):
                doubts[signal.id] = "amr traced no untrusted data to it, and could not show it harmless"
            elif flow and flow.outcome == "harmless" and placement.steps:
                doubts[signal.id] = f"the tool traced a flow to it, but amr found that {flow.reason}"
    return doubts


def _undecided(ground: Ground, doubted: Sequence[tuple[Signal, str]]) -> Iterator[Finding]:
    builder = FindingBuilder(ground.snapshot, ground.catalog, SAVED, static.NAME)
    for signal, doubt in doubted:
        yield builder.build(
            signal,
            severity=max(builder.usual_severity(signal), "P1"),
            verdict="uncertain",
            confidence=_CONFIDENCE,
            root_cause=f"It needs a model: {doubt}. {signal.note[:_MAX_NOTE]}",
            preconditions=["The tool's claim holds."],
        )


def _unjudged(undecided: Sequence[Finding]) -> Iterator[Gap]:
    lines: defaultdict[str, list[int]] = defaultdict(list)
    for finding in undecided:
        lines[finding.file].append(finding.line_range[0])
    for file, own in lines.items():
        yield Gap("unjudged", f"saved results that need a model: {len(own)}", file, (min(own), max(own)))


def _doubts_about_input(saved: Saved, placements: Sequence[Placement]) -> Iterator[Gap]:
    for tool in saved.unfinished:
        yield Gap(
            "unreadable", f"{tool[:_MAX_NAME]} says that its run did not finish, so results may be missing"
        )
    if len({each.file for each in placements}) > 1 and all(each.lost == NO_SUCH_FILE for each in placements):
        yield Gap("unreadable", "no file that the results name is in this tree: is PATH the right one?")


def _concerns(name: str, files: set[str]) -> bool:
    return name in files or (name.endswith("/") and any(file.startswith(name) for file in files))


def _placed(number: int, placement: Placement) -> Placed:
    result = placement.result

    def record(outcome: Fate, reason: str) -> Retriaged:
        tool, rule, file = result.tool[:_MAX_NAME], result.rule[:_MAX_NAME], placement.file[: 5 * _MAX_NAME]
        return Retriaged(number, tool, rule, file, placement.line, outcome, reason)

    if result.withdrawn:
        return Placed(record("dismissed", "the tool itself lists it as suppressed, passed or gone"))
    if placement.lost:
        return Placed(record("unlocatable", placement.lost))
    keys = tuple((s.file, s.line, s.weakness, s.selector_id) for s in placement.signals)
    return Placed(record("uncertain", "it was not judged: see the gaps in coverage"), keys, placement.own_cwe)
