"""The connection to the store, and its migrations."""

import hashlib
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from amr.errors import StoreError
from amr.store.home import amr_home
from amr.store.schema import MIGRATIONS

_BUSY_SECONDS = 120


class Database:
    """Thread-safe. A pickled copy opens its own connection."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or amr_home()
        self.path = self.home / "store.sqlite"
        self._lock = threading.RLock()
        with self._errors():
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the mode of this one. Closing a descriptor of a file that is in
            # use would drop this process's locks on it, so an existing one is left alone.
            if not self.path.exists():
                os.close(os.open(self.path, os.O_CREAT | os.O_RDONLY, 0o600))
            self._connection = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA synchronous = NORMAL")
            if self._version() != len(MIGRATIONS):
                self._migrate()

    def __reduce__(self) -> tuple[type[Database], tuple[Path]]:
        return Database, (self.home,)

    def rows(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        with self._lock, self._errors():
            return self._connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self.transaction():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep it short: other scans wait to write. Transactions nest."""
        with self._lock, self._errors():
            if self._connection.in_transaction:
                yield
                return
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield

    def put_blob(self, data: bytes) -> str:
        """Call it in the transaction that refers to the blob, or a prune may take it."""
        digest = hashlib.sha256(data).hexdigest()
        if not self.value("SELECT 1 FROM blobs WHERE digest = ?", digest):
            self.rows("INSERT OR IGNORE INTO blobs VALUES (?, ?)", digest, zlib.compress(data, 1))
        return digest

    def blob(self, digest: str) -> bytes:
        return zlib.decompress(self.value("SELECT data FROM blobs WHERE digest = ?", digest))

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _version(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def _migrate(self) -> None:
        if self._version() > len(MIGRATIONS):
            raise StoreError(
                f"{self.path} has format {self._version()}, and this amr reads up to {len(MIGRATIONS)}",
                "Upgrade amr, or set AMR_HOME to another folder.",
            )
        self._use_write_ahead_log()
        with self.transaction():
            for migration in MIGRATIONS[self._version() :]:
                for statement in migration.split(";"):
                    self._connection.execute(statement)
            self._connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _use_write_ahead_log(self) -> None:
        """SQLite does not wait on a busy file for this switch, and two first scans can race for it."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError, sqlite3.IntegrityError:
            raise
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"cannot use the run store {self.path}: {error}",
                "Free some space or set AMR_HOME to a folder that you can write. "
                "`amr runs list` shows a stopped scan, and `amr resume RUN` goes on with it.",
            ) from None
