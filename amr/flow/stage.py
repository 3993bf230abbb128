"""The flow stage: each file's sinks are one unit of work, and neighbours share a worker's parsed files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from amr.catalog.catalog import Catalog
from amr.catalog.languages import languages
from amr.execute.guard import cpu_limit
from amr.execute.interface import Executor, Failure
from amr.execute.memo import NO_MEMO, Memo
from amr.execute.retry import run_in_batches
from amr.flow.program import WholeProgram, Workspace
from amr.flow.reuse import FileTrace, remember, still_valid
from amr.flow.stack import deep_stack
from amr.flow.tracer import Tracer
from amr.records.coverage import Gap
from amr.records.signals import Flow, Signal
from amr.records.source import digest
from amr.snapshot.snapshot import Snapshot

UNIT_CPU_SECONDS = 120
"""A backstop behind the bounds in steps, for a parser that hangs."""
_PARSE_CPU_SECONDS = 15
_BATCH_FILES = 24
_MIN_BATCHES = 8
_PROBE_FILES = 200

Unit = tuple[str, tuple[Signal, ...]]


@dataclass(frozen=True, slots=True)
class Traced:
    signals: tuple[Signal, ...]
    gaps: tuple[Gap, ...]


@dataclass(frozen=True, slots=True)
class _Job:
    snapshot: Snapshot
    catalog: Catalog
    tree_digest: str
    excluded: frozenset[str] = frozenset()


def trace(
    signals: Sequence[Signal], snapshot: Snapshot, catalog: Catalog, executor: Executor, memo: Memo = NO_MEMO
) -> Traced:
    grouped: dict[str, list[Signal]] = defaultdict(list)
    for signal in signals:
        if _is_traceable(signal, snapshot, catalog):
            grouped[signal.file].append(signal)
    units = {path: tuple(found) for path, found in grouped.items()}
    done = still_valid(memo, snapshot, units)
    pending = [unit for unit in units.items() if unit[0] not in done]
    gaps: list[Gap] = []
    failures: Mapping[str, Failure] = {}
    if pending:
        tree = digest(
            *(f"{f.path}/{f.digest}/{f.language}/{f.project}/{f.is_test}" for f in snapshot.files.values())
        )
        job = _Job(snapshot, catalog, tree)
        failures = _run(job, pending, executor, done)
        if any(failure.crashed for failure in failures.values()):
            gaps = list(_find_killers(job, executor))
            job = replace(job, excluded=frozenset(gap.file or "" for gap in gaps))
            failures = _run(job, [(path, units[path]) for path in failures], executor, done)
    if not gaps:
        remember(memo, snapshot, done)
    gaps += (
        Gap("worker_failure", f"tracing failed: {failures[path].detail}", path) for path in sorted(failures)
    )
    flows = {
        id(s): flow
        for path, result in done.items()
        for s, flow in zip(units[path], result.flows, strict=True)
    }
    flows.update((id(s), Flow("none", "tracing failed")) for path in failures for s in units[path])
    traced = (replace(signal, flow=flow) if (flow := flows.get(id(signal))) else signal for signal in signals)
    return Traced(tuple(_once_a_flow(list(traced), catalog)), tuple(gaps))


def _once_a_flow(signals: Sequence[Signal], catalog: Catalog) -> Iterator[Signal]:
    """A value that is built or tested, and then used, is one flaw, which is reported where it is used."""
    minor = {name for name, s in catalog.selectors.items() if s.severity == "P2"}
    builders = {name for name, s in catalog.selectors.items() if any(row.builds for row in s.sinks)}
    found = [
        (s, s.flow) for s in signals if s.flow and s.flow.outcome == "found" and s.selector_id not in builders
    ]
    passed = {
        (signal.weakness, step.file, step.line): signal
        for signal, flow in found
        for steps in (flow.steps, *flow.other_paths)
        for step in steps
    }
    passed |= {(s.weakness, s.file, line): s for s, _ in found for line in range(s.line, s.end_line + 1)}
    fed = {
        (signal.weakness, step.file, step.line): signal
        for signal, flow in found
        for steps in (flow.steps, *flow.other_paths)
        for step in steps[:1]
        if signal.selector_id not in minor
    }
    for signal in signals:
        sink = None
        if signal.selector_id in builders:
            sink = passed.get((signal.weakness, signal.file, signal.line))
        elif signal.selector_id in minor and signal.flow and signal.flow.steps:
            sink = fed.get((signal.weakness, signal.flow.steps[0].file, signal.flow.steps[0].line))
        if sink:
            yield replace(signal, flow=Flow("none", f"reported where it is used, at {sink.file}:{sink.line}"))
        else:
            yield signal


def _is_traceable(signal: Signal, snapshot: Snapshot, catalog: Catalog) -> bool:
    if not languages()[snapshot.files[signal.file].language].flow:
        return False
    selector = catalog.selectors.get(signal.selector_id)
    return bool(selector and selector.sinks) or (signal.role == "sink" and not signal.constant)


def _run(
    job: _Job, units: Sequence[Unit], executor: Executor, done: dict[str, FileTrace]
) -> Mapping[str, Failure]:
    size = max(1, min(_BATCH_FILES, len(units) // _MIN_BATCHES))
    batches = [units[start : start + size] for start in range(0, len(units), size)]
    failures = {}
    for (path, _), result in run_in_batches(executor, _trace_file, job, batches):
        if isinstance(result, Failure):
            failures[path] = result
        else:
            done[path] = result
    return failures


def _find_killers(job: _Job, executor: Executor) -> Iterator[Gap]:
    """A trace reads files that no selector parsed, and any of them may be what killed its worker."""
    paths = [path for path, file in job.snapshot.files.items() if languages()[file.language].flow]
    batches = [paths[start : start + _PROBE_FILES] for start in range(0, len(paths), _PROBE_FILES)]
    for path, result in sorted(run_in_batches(executor, _probe, job, batches), key=lambda pair: pair[0]):
        if isinstance(result, Failure):
            yield Gap("parse_failure", result.detail, path)


_workspaces: dict[str, Workspace] = {}


def _workspace(job: _Job) -> Workspace:
    if job.tree_digest not in _workspaces:
        _workspaces.clear()
        _workspaces[job.tree_digest] = Workspace(job.snapshot)
    workspace = _workspaces[job.tree_digest]
    workspace.snapshot = job.snapshot
    workspace.trim()
    return workspace


def _probe(job: _Job, path: str) -> None:
    with cpu_limit(_PARSE_CPU_SECONDS):
        _workspace(job).module(path)


def _trace_file(job: _Job, unit: Unit) -> FileTrace:
    path, signals = unit
    program = WholeProgram(_workspace(job), job.excluded)
    with cpu_limit(UNIT_CPU_SECONDS), deep_stack():
        module = program.module(path)
        tracer = Tracer(program, job.catalog, module) if module else None
        flows = tuple(tracer.trace(signal) if tracer else None for signal in signals)
    return FileTrace.of(signals, flows, program)
