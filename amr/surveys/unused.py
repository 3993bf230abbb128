"""The `unused-names` survey: selectors match the names of definitions, and this keeps the unmentioned."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from amr.execute.interface import Failure
from amr.execute.retry import run_in_batches
from amr.flow.ir import words_of
from amr.records.coverage import Gap
from amr.records.signals import Signal
from amr.select.stage import batches_of
from amr.snapshot.snapshot import Snapshot, mask
from amr.surveys.interface import Site, Surveyed
from amr.syntax.lines import LineIndex

_Unit = tuple[str, list[Signal]]


def keep_unused(signals: Sequence[Signal], site: Site) -> Surveyed:
    """Any word of any file is a mention, so that templates, settings and reflection keep code alive."""
    defined: defaultdict[str, list[Signal]] = defaultdict(list)
    for signal in signals:
        defined[signal.file].append(signal)
    # A name that is not one word of the index, or that is masked, cannot be looked up.
    names = frozenset(name for s in signals if words_of(name := s.evidence.encode()) == [name])
    batches = [
        [(path, defined[path]) for path in paths] for paths in batches_of(site.snapshot.files.values())
    ]
    unused, gaps = set(names), []
    for (path, _), found in run_in_batches(site.executor, _mentions, (site.snapshot, names), batches):
        if isinstance(found, Failure):
            gaps.append(Gap("worker_failure", f"its names were not indexed: {found.detail}", path))
        else:
            unused -= found
    kept = (
        replace(
            signal,
            title=f"{signal.evidence} is never used",
            note=f"No other line of the scanned files names {signal.evidence}.",
        )
        for signal in signals
        if signal.evidence.encode() in unused
    )
    return Surveyed(tuple(kept), tuple(sorted(gaps, key=lambda gap: gap.order)))


def _mentions(context: tuple[Snapshot, frozenset[bytes]], unit: _Unit) -> frozenset[bytes]:
    (snapshot, names), (path, definitions) = context, unit
    text = snapshot.read(path)
    spans = [signal.byte_range for signal in definitions]
    lines = LineIndex(text if definitions else b"")
    for signal in definitions:
        if signal.scope_name == signal.evidence:
            # Recursion is no use. The last line stays, since other code may share it.
            start, end = signal.byte_range[1], lines.bytes_of(signal.scope[1], signal.scope[1])[0]
            name = signal.evidence.encode()
            while (start := text.find(name, start, end)) >= 0:
                if words_of(text[start - 1 : start + len(name) + 1]) == [name]:
                    spans.append((start, start + len(name)))
                start += len(name)
    return names.intersection(words_of(mask(text, spans)))
