import pickle
import sqlite3
import subprocess

import pytest

from amr.errors import StoreError
from amr.records.calls import ModelCall
from amr.records.options import ScanOptions
from amr.store import database as database_module
from amr.store.database import Database
from amr.store.journal import begin_run
from amr.store.ledger import StoreLedger
from amr.store.runs import find_run, list_runs, prune
from tests.support import AMR


def ledger_of(database, root, incremental=True):
    with begin_run(database, root, ScanOptions((str(root),)), "scan") as journal:
        journal.end("finished")
    return StoreLedger(database, journal.run_id, incremental)


def call(key="k", ok=True, cost=0.5):
    return ModelCall(key, "map", "shard", "openai", "m", "request", f"reply to {key}", ok, 10, 2, cost, 1)


def test_only_the_owner_can_read_the_store(tmp_path):
    database = Database(tmp_path / "state")
    ledger_of(database, tmp_path)
    assert {path.stat().st_mode & 0o077 for path in (database.home, *database.home.rglob("*"))} == {0}


def test_a_migration_keeps_what_is_stored_and_a_newer_store_is_refused(tmp_path, monkeypatch):
    run_id = ledger_of(Database(), tmp_path).run_id
    with monkeypatch.context() as patch:
        later = (*database_module.MIGRATIONS, "ALTER TABLE runs ADD COLUMN label TEXT")
        patch.setattr(database_module, "MIGRATIONS", later)
        assert [tuple(row) for row in Database().rows("SELECT id, label FROM runs")] == [(run_id, None)]
    with pytest.raises(StoreError, match="Upgrade amr"):
        Database()


def test_a_damaged_store_is_a_clear_error(amr_home):
    (amr_home / "store.sqlite").write_text("not a database, " * 100)
    with pytest.raises(StoreError, match="cannot use the run store"):
        Database()


def test_responses_are_reused_only_on_request_and_only_for_the_same_root(tmp_path):
    database = Database()
    first = ledger_of(database, tmp_path)
    first.record(call())
    first.record(call("failed", ok=False))
    assert pickle.loads(pickle.dumps(first)).recall("k", "map", "shard") == "reply to k"
    assert first.recall("failed", "map", "shard") is None
    assert ledger_of(database, tmp_path, incremental=False).recall("k", "map", "shard") is None
    assert ledger_of(database, tmp_path / "other").recall("k", "map", "shard") is None
    second = ledger_of(database, tmp_path)
    assert second.recall("k", "map", "shard") == "reply to k"
    assert (first.spend().cost_usd, second.spend().cost_usd) == (1.0, 0)
    second.discard("map", "shard")
    assert ledger_of(database, tmp_path).recall("k", "map", "shard") is None


def test_a_request_that_never_ended_stays_reserved(tmp_path):
    ledger = ledger_of(Database(), tmp_path)
    ledger.begin("k", 2.0)
    ledger.begin("lost", 3.0)
    ledger.record(call(cost=None))
    assert (ledger.unsettled_usd(), ledger.spend().cost_usd) == (3.0, None)


def test_pruning_keeps_what_newer_runs_reused(tmp_path):
    database = Database()
    old = ledger_of(database, tmp_path)
    old.record(call())
    old.record(call("unused"))
    new = ledger_of(database, tmp_path)
    new.recall("k", "map", "shard")
    assert prune(database, keep=1, older_than_days=1) == []
    assert [run.id for run in prune(database, keep=1)] == [old.run_id]
    assert new.recall("k", "map", "shard") == "reply to k"
    assert database.value("SELECT count(*) FROM blobs") == 2
    assert find_run(database, "latest").id == new.run_id


def test_scans_at_once_share_a_new_store(make_tree, amr_home):
    root = make_tree({"a.py": "x = 1\n"})
    scans = [subprocess.Popen([AMR, "scan", root], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [scan.wait() for scan in scans] == [0, 0, 0]
    assert [run.status for run in list_runs(Database())] == ["finished"] * 3
    assert sqlite3.connect(amr_home / "store.sqlite").execute("PRAGMA integrity_check").fetchone() == ("ok",)
