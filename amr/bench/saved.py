"""Observations on disk, so that a stopped run resumes. A key names all that could change one."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import distributions
from pathlib import Path
from tempfile import NamedTemporaryFile

import orjson
from pydantic import BaseModel, TypeAdapter, ValidationError

from amr.bench.observation import Observation
from amr.bench.observe import Setup
from amr.engine import engine_digest
from amr.errors import ConfigError
from amr.records.source import digest
from amr.store.home import amr_home

_LIBRARIES = ("tree-sitter", "tree_sitter", "google-re2", "pathspec")
_KEEP_SECONDS = 7 * 24 * 3600
_FORMAT = TypeAdapter(Observation)


def _setup_digest(setup: Setup) -> str:
    libraries = sorted(f"{d.name} {d.version}" for d in distributions() if d.name.startswith(_LIBRARIES))
    return digest(
        engine_digest(),
        sys.version,
        *libraries,
        setup.catalog.digest,
        orjson.dumps(setup.catalog.profile, _as_json),
        str(setup.curve),
        repr(replace(setup.options, executor="auto", address=None, max_cost=None)),
    )


def _as_json(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump()
    # A set's order differs from one process to the next.
    return sorted(value) if isinstance(value, frozenset) else str(value)


class Saved:
    def __init__(self, setup: Setup) -> None:
        self._setup = _setup_digest(setup)
        home = amr_home()
        self._folder = home / "bench"
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise ConfigError(f"cannot write to {home}: {error.strerror}", "Set AMR_HOME.") from None
        self._prune()

    def _path(self, tree_key: str) -> Path:
        return self._folder / f"{digest(self._setup, tree_key)}.json"

    def load(self, tree_key: str) -> Observation | None:
        try:
            return _FORMAT.validate_json(self._path(tree_key).read_bytes())
        except OSError, ValidationError:
            return None

    def save(self, tree_key: str, observation: Observation) -> None:
        with NamedTemporaryFile(dir=self._folder, delete=False) as file:
            file.write(_FORMAT.dump_json(observation))
        os.replace(file.name, self._path(tree_key))

    def _prune(self) -> None:
        for path in self._folder.iterdir():
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    path.unlink()
