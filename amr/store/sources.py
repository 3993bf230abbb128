"""A run's masked text: what its findings cite, for review, and all of a model scan's, for a replay."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from amr.execute.interface import LocalBlock
from amr.records.report import Report
from amr.records.source import ByteRange, SourceFile
from amr.snapshot.snapshot import Snapshot
from amr.store.database import Database
from amr.store.journal import Journal
from amr.store.runs import step_output

_FILES_A_TRANSACTION = 200


@dataclass(frozen=True, slots=True)
class _Manifest:
    files: list[SourceFile]
    secrets: dict[str, list[ByteRange]]
    marks: dict[str, list[str]]


def save_snapshot(journal: Journal, snapshot: Snapshot) -> None:
    journal.database.rows("DELETE FROM sources WHERE run_id = ?", journal.run_id)
    _save_texts(journal, snapshot, snapshot.files)
    secrets = {path: list(spans) for path, spans in snapshot.secrets.items() if path in snapshot.files}
    marks = {path: list(snapshot.marks(path)) for path in secrets}
    journal.save_step("snapshot", None, _Manifest(list(snapshot.files.values()), secrets, marks))


def load_snapshot(database: Database, run_id: str) -> Snapshot | None:
    manifest = step_output(database, run_id, "snapshot", _Manifest)
    if manifest is None:
        return None
    rows = database.rows("SELECT path, blob FROM sources WHERE run_id = ?", run_id)
    blobs = {row["path"]: row["blob"] for row in rows}
    return Snapshot(
        files={file.path: file for file in manifest.files},
        places={file.digest: (index, 0) for index, file in enumerate(manifest.files)},
        blocks=[LocalBlock(database.blob(blobs[file.path])) for file in manifest.files],
        secrets=manifest.secrets,
        secret_marks=manifest.marks,
    )


def save_cited_files(journal: Journal, snapshot: Snapshot, report: Report) -> None:
    cited = set()
    for finding in report.candidates:
        paths = (finding.flow, finding.weak_checks, *finding.other_paths)
        cited |= {finding.file, *(step.file for path in paths for step in path)}
    _save_texts(journal, snapshot, sorted(cited & snapshot.files.keys()))


def stored_lines(database: Database, run_id: str, path: str) -> list[str]:
    """Empty if the run did not keep the file."""
    blob = database.value("SELECT blob FROM sources WHERE run_id = ? AND path = ?", run_id, path)
    return database.blob(blob).decode(errors="replace").removesuffix("\n").split("\n") if blob else []


def _save_texts(journal: Journal, snapshot: Snapshot, paths: Iterable[str]) -> None:
    database, remaining = journal.database, iter(paths)
    while batch := list(islice(remaining, _FILES_A_TRANSACTION)):
        with database.transaction():
            rows = [(journal.run_id, path, database.put_blob(snapshot.masked(path))) for path in batch]
            database.execute_many("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", rows)
