"""The masked text of a model scan, kept so that a replay can check its replies after the tree changes."""

from dataclasses import dataclass
from itertools import islice

from amr.execute.interface import LocalBlock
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
    database = journal.database
    database.rows("DELETE FROM sources WHERE run_id = ?", journal.run_id)
    paths = iter(snapshot.files)
    while batch := list(islice(paths, _FILES_A_TRANSACTION)):
        with database.transaction():
            rows = [(journal.run_id, path, database.put_blob(snapshot.masked(path))) for path in batch]
            database.execute_many("INSERT INTO sources VALUES (?, ?, ?)", rows)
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
