"""The select stage: batches of files fanned out over the executor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from amr.catalog.catalog import Catalog
from amr.execute.guard import cpu_limit
from amr.execute.interface import Executor, Failure
from amr.execute.memo import NO_MEMO, Memo
from amr.execute.retry import run_in_batches
from amr.records.coverage import Gap
from amr.records.signals import Signal
from amr.records.source import SourceFile
from amr.select.one_file import FileSelection, select_in
from amr.snapshot.snapshot import Snapshot

FILE_CPU_SECONDS = 15
_BATCH_BYTES = 512 << 10
_BATCH_FILES = 200


@dataclass(frozen=True, slots=True)
class Selection:
    snapshot: Snapshot
    """With its secrets known, and without the files that kill a parser."""
    signals: tuple[Signal, ...]
    gaps: tuple[Gap, ...]
    dropped: frozenset[str]


def select(snapshot: Snapshot, catalog: Catalog, executor: Executor, memo: Memo = NO_MEMO) -> Selection:
    context = snapshot, catalog
    known = {path: memo.get(*_memo_key(file)) for path, file in snapshot.files.items()}
    results: dict[str, FileSelection] = {path: result for path, result in known.items() if result}
    failures: dict[str, Failure] = {}
    batches = list(batches_of(file for path, file in snapshot.files.items() if path not in results))
    for path, result in run_in_batches(executor, _select_file, context, batches):
        if isinstance(result, Failure):
            failures[path] = result
        else:
            results[path] = result
            memo.put(*_memo_key(snapshot.files[path]), result)
    files = dict(snapshot.files)
    for path, result in run_in_batches(executor, _select_lexically, context, [[path] for path in failures]):
        failure = failures[path]
        if isinstance(result, Failure):
            # Its secrets are unknown, so nothing may show it.
            del files[path]
            results[path] = FileSelection(gaps=(Gap("worker_failure", failure.detail, path),))
        else:
            # As plain text, no later stage hands it to the parser again.
            files[path] = replace(files[path], language="text")
            gap = Gap("parse_failure" if failure.crashed else "worker_failure", failure.detail, path)
            results[path] = replace(result, gaps=(*result.gaps, gap), dropped=False)
    ordered = sorted(results.items())
    return Selection(
        snapshot=replace(snapshot, files=files, secrets={p: r.secrets for p, r in ordered if r.secrets}),
        signals=tuple(signal for _, result in ordered for signal in result.signals),
        gaps=tuple(gap for _, result in ordered for gap in result.gaps),
        dropped=frozenset(path for path, result in ordered if result.dropped),
    )


def _memo_key(file: SourceFile) -> tuple[str, str]:
    return f"select/{file.path}", f"{file.digest}/{file.is_test}"


def batches_of(files: Iterable[SourceFile]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for file in files:
        batch.append(file.path)
        size += file.size
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _select_file(context: tuple[Snapshot, Catalog], path: str, use_parser: bool = True) -> FileSelection:
    snapshot, catalog = context
    text = snapshot.read(path)
    with cpu_limit(FILE_CPU_SECONDS):
        return select_in(snapshot.files[path], text, catalog, use_parser)


def _select_lexically(context: tuple[Snapshot, Catalog], path: str) -> FileSelection:
    return _select_file(context, path, use_parser=False)
