"""The select and flow stages' results, kept for the next scan of the same root."""

import pickle
from copy import copy
from typing import Any

from amr.engine import engine_digest
from amr.records.source import digest
from amr.store.database import Database

_FLUSH_ENTRIES = 5000


class StoreMemo:
    """Pickle is safe here: only the owner can write the store, and a key ties each value to this code."""

    def __init__(self, database: Database, root_key: str, catalog_digest: str, reuse: bool) -> None:
        self._database = database
        self._root_key = root_key
        self._salt = digest(engine_digest(), catalog_digest)[:16]
        self._read_only = False
        self._unsaved: list[tuple[str, str, str, bytes]] = []
        rows = (
            database.rows("SELECT name, key, value FROM memo WHERE root_key = ?", root_key) if reuse else []
        )
        self._entries: dict[str, tuple[str, bytes]] = {name: (key, value) for name, key, value in rows}

    def get(self, name: str, key: str) -> Any:
        entry = self._entries.get(name)
        return pickle.loads(entry[1]) if entry and entry[0] == self._salt + key else None

    def put(self, name: str, key: str, value: object) -> None:
        if self._read_only:
            return
        self._entries[name] = self._salt + key, pickle.dumps(value)
        self._unsaved.append((self._root_key, name, *self._entries[name]))
        if len(self._unsaved) >= _FLUSH_ENTRIES:
            self.flush()

    def read_only(self) -> StoreMemo:
        """For another commit of the tree, which shares most files and must not displace this one's."""
        view = copy(self)
        view._read_only = True
        return view

    def flush(self) -> None:
        self._database.execute_many("INSERT OR REPLACE INTO memo VALUES (?, ?, ?, ?)", self._unsaved)
        self._unsaved = []
