"""Running drafts through the real select and flow stages, and keeping those that pass."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from amr.catalog.catalog import Catalog, LoadedPack, build_catalog
from amr.examples import run_examples
from amr.flow.stage import trace
from amr.lanes.context import Ground
from amr.lanes.probes.proposals import Draft
from amr.records.coverage import Gap
from amr.records.lanes import PROBES
from amr.records.signals import Signal
from amr.records.source import ByteRange
from amr.select.stage import select
from amr.snapshot.snapshot import Snapshot, mask

MAX_MATCHES = 200
"""Of one probe, in the whole tree."""


@dataclass(frozen=True, slots=True)
class Tried:
    draft: Draft
    signals: tuple[Signal, ...] = ()
    """Those that the scan lacked."""
    gaps: tuple[Gap, ...] = ()

    def rejected(self, reason: str) -> Tried:
        return Tried(replace(self.draft, rejection=reason))


@dataclass(frozen=True, slots=True)
class _Masked(Snapshot):
    """A model hears whether its pattern matched, so on the real text it could spell out a secret."""

    hidden: Mapping[str, Sequence[ByteRange]] = field(default_factory=dict)

    def read(self, path: str) -> bytes:
        return mask(Snapshot.read(self, path), self.hidden.get(path, ()))


class Trial:
    def __init__(self, ground: Ground) -> None:
        real = ground.snapshot
        self._ground = ground
        self._snapshot = _Masked(real.files, real.places, real.blocks, hidden=real.secrets)
        planned = [
            *ground.plan.harmless,
            *(signal for shard in ground.plan.shards for signal in shard.signals),
        ]
        self._covered = set(map(_place, planned))
        self._traced = {_place(signal) for signal in ground.signals if _is_traced(signal)}

    def run(self, drafts: Sequence[Draft]) -> list[Tried]:
        sound = [draft for draft in drafts if not draft.rejection]
        tried = self._selectors([draft for draft in sound if draft.pack.selectors])
        tried |= {draft.id: self._source(draft) for draft in sound if draft.pack.models}
        return [Tried(draft) if draft.rejection else tried[draft.id] for draft in drafts]

    def _selectors(self, drafts: Sequence[Draft]) -> dict[str, Tried]:
        if not drafts:
            return {}
        tried = {}
        for failure in run_examples(self._catalog(drafts), {draft.id for draft in drafts}):
            example = failure.example
            draft = next(draft for draft in drafts if draft.id == example.selector.id)
            tried[draft.id] = Tried(draft).rejected(
                f"{example.kind} example {example.number + 1}: {failure.problem}"
            )
        drafts = [draft for draft in drafts if draft.id not in tried]
        catalog, executor = self._catalog(drafts), self._ground.executor
        # Every file stays in the snapshot, since a flow may start in any of them.
        selection = select(self._snapshot, catalog, executor)
        matches: defaultdict[str, list[Signal]] = defaultdict(list)
        for signal in selection.signals:
            matches[signal.selector_id].append(signal)
        narrow = [signal for found in matches.values() if len(found) <= MAX_MATCHES for signal in found]
        traced = trace(narrow, selection.snapshot, catalog, executor)
        for draft in drafts:
            if len(matches[draft.id]) > MAX_MATCHES:
                tried[draft.id] = Tried(draft).rejected(f"too broad: more than {MAX_MATCHES} matches")
            elif not matches[draft.id]:
                tried[draft.id] = Tried(draft).rejected("it matches nothing in the repository")
            else:
                own = [signal for signal in traced.signals if signal.selector_id == draft.id]
                # A file that would not parse is the scan's gap already, or had nothing that needs a tree.
                gaps = [gap for gap in (*selection.gaps, *traced.gaps) if gap.kind == "worker_failure"]
                tried[draft.id] = self._yield(draft, own, gaps, draft.pack.selectors[0].why or "")
        return tried

    def _source(self, draft: Draft) -> Tried:
        ground = self._ground
        untraced = [s for s in ground.signals if s.flow and s.flow.outcome != "found" and s.role == "sink"]
        catalog = build_catalog(ground.catalog.profile, [*ground.catalog.packs, _loaded(draft)])
        traced = trace([replace(s, flow=None) for s in untraced], ground.snapshot, catalog, ground.executor)
        found = [replace(signal, selector_id=draft.id) for signal in traced.signals if _is_traced(signal)]
        if len(found) > MAX_MATCHES:
            return Tried(draft).rejected(f"too broad: it reaches more than {MAX_MATCHES} sinks")
        if not found:
            return Tried(draft).rejected("it reaches no sink that was not traced already")
        note = f"The flow assumes that {draft.pack.models[0].name[0]} gives remote input."
        return self._yield(draft, found, [gap for gap in traced.gaps if gap.kind == "worker_failure"], note)

    def _yield(self, draft: Draft, signals: Sequence[Signal], gaps: Sequence[Gap], note: str) -> Tried:
        new = []
        for signal in signals:
            known = self._traced if _is_traced(signal) else self._covered
            if _place(signal) not in known and not _is_harmless(signal):
                known.add(_place(signal))
                self._covered.add(_place(signal))
                new.append(replace(signal, lane=PROBES, note=note))
        if not new:
            return Tried(draft).rejected("each of its matches is harmless, or has a signal already")
        return Tried(draft, tuple(new), tuple(gaps))

    def _catalog(self, drafts: Sequence[Draft]) -> Catalog:
        """The scan's flow models, and no selectors but these."""
        base = self._ground.catalog
        models = (replace(each, pack=each.pack.model_copy(update={"selectors": ()})) for each in base.packs)
        return build_catalog(base.profile, [*models, *map(_loaded, drafts)])


def _loaded(draft: Draft) -> LoadedPack:
    return LoadedPack(Path(draft.id), draft.pack, built_in=False)


def _place(signal: Signal) -> tuple[str, int, str]:
    return signal.file, signal.line, signal.weakness


def _is_traced(signal: Signal) -> bool:
    return signal.flow is not None and signal.flow.outcome == "found"


def _is_harmless(signal: Signal) -> bool:
    return signal.constant or (signal.flow is not None and signal.flow.outcome == "harmless")
