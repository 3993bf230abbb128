import json
import multiprocessing
import os
import random
import signal
import subprocess
import threading
from collections import Counter
from dataclasses import replace

import pytest

from amr.errors import StoreError
from amr.gate import Exit, gate
from amr.pipeline import resume, scan
from amr.progress import QUIET
from amr.records.options import ScanOptions
from amr.store.database import Database
from amr.store.journal import Journal
from amr.store.ledger import list_calls, transcript
from amr.store.runs import find_run, steps
from tests.scripted_model import ScriptedModel, call_tool, http_error, response
from tests.support import AMR, flask_app, handler, results_of, wait_until

FILES = {f"service{number}/app.py": flask_app(handler(f"ping{number}")) for number in range(5)}


def reading_first(seen):
    if seen.tools and not seen.tool_results:
        return call_tool("Glob", pattern="**/*.py")
    return None


def options_for(root, server, **more):
    return ScanOptions((str(root),), executor="inline", batch_size=1, **server.options, **more)


def resumed(run_id):
    run = find_run(Database(), run_id)
    return resume(run, run.options)


def said(messages):
    return json.dumps([message.get("content") or "" for message in messages])


def finished_calls(run_id):
    database = Database()
    calls = [call for call in list_calls(database, run_id) if call.status == "ok"]
    return {said(json.loads(transcript(database, call.id)[0])["messages"]) for call in calls}


def test_a_scan_killed_at_any_call_resumes_to_the_same_report_and_pays_for_nothing_twice(make_tree):
    # The server process has litellm loaded, so each scan starts at once.
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["amr.pipeline", "amr.gateway.provider", "pytest"])
    with ScriptedModel(reading_first) as server:
        options = options_for(make_tree(FILES), server, max_concurrency=2)
        whole = scan(options)
        asked = Counter(said(seen.messages) for seen in server.requests)
        assert len(whole.findings) == 5
        for point in sorted({1, asked.total(), *random.Random(5).sample(range(2, asked.total()), 8)}):
            child = processes.Process(target=scan, args=(options, QUIET, f"killed-{point}"))

            def kill_at_point(seen, child=child, point=point):
                if len(server.requests) >= point and child.is_alive():
                    child.kill()
                return reading_first(seen)

            server.requests, server.script = [], kill_at_point
            child.start()
            child.join()
            assert find_run(Database(), f"killed-{point}").status == "interrupted"
            finished = finished_calls(f"killed-{point}")
            assert len(finished) >= point - 2
            server.requests, server.script = [], reading_first
            assert results_of(resumed(f"killed-{point}")) == results_of(whole)
            assert finished.isdisjoint(said(seen.messages) for seen in server.requests)


def test_only_failed_shards_are_retried(make_tree):
    def break_one(seen):
        return "not JSON" if seen.stage == "map" and "service3/" in seen.prompt else None

    with ScriptedModel(break_one) as server:
        first = scan(options_for(make_tree(FILES), server))
        assert ({gap.file for gap in first.coverage.gaps}, len(first.findings)) == ({"service3/app.py"}, 4)
        server.requests, server.script = [], None
        second = resumed(first.run_id)
    assert (second.coverage.complete, len(second.findings)) == (True, 5)
    assert all("service3/" in seen.prompt for seen in server.of_stage("map"))


def test_a_resumed_run_reuses_nothing_stale(make_tree):
    with ScriptedModel(lambda seen: http_error(400) if seen.stage == "rank" else None) as server:
        options = options_for(make_tree(FILES), server)
        first = scan(options)
        make_tree({"service0/app.py": flask_app(handler("ping0", 'os.system("uptime")'))})
        server.script = None
        second = resumed(first.run_id)
        assert (len(first.findings), len(second.findings)) == (5, 4)
        assert results_of(second) == results_of(scan(options))


def test_a_full_disk_is_named_and_loses_no_paid_call(make_tree, monkeypatch):
    save_step = Journal.save_step

    def fill_up(journal, stage, *arguments, **keywords):
        if stage == "reduce":
            # SQLite then fails as it does with no space left.
            journal.database.rows("PRAGMA max_page_count = 1")
            journal.database.put_blob(random.randbytes(1 << 20))
        save_step(journal, stage, *arguments, **keywords)

    with ScriptedModel() as server:
        options = options_for(make_tree(FILES), server)
        with monkeypatch.context() as patch, pytest.raises(StoreError, match="disk is full"):
            patch.setattr(Journal, "save_step", fill_up)
            scan(options, run_id="full")
        server.requests = []
        report = resumed("full")
    assert (server.requests, report.coverage.complete, len(report.findings)) == ([], True, 5)


def test_a_spent_budget_is_a_gap_that_a_larger_one_closes(make_tree):
    with ScriptedModel() as server:
        first = scan(options_for(make_tree(FILES), server, price=(1, 1), max_cost=0.000001))
        assert ({gap.kind for gap in first.coverage.gaps}, server.requests) == ({"budget"}, [])
        assert gate(first, "P1") == Exit.INCOMPLETE
        run = find_run(Database(), first.run_id)
        assert resume(run, replace(run.options, max_cost=1)).coverage.complete


@pytest.mark.parametrize(("executor", "stop"), [("inline", "ctrl-c"), ("ray", "cancel")])
def test_stopping_leaves_a_partial_report_that_resumes(make_tree, amr, executor, stop):
    held = threading.Event()

    def hold_one(seen):
        if seen.stage == "map" and "service3/" in seen.prompt:
            held.set()
            return response("too late", delay=600)
        return None

    with ScriptedModel(hold_one) as server:
        flags = ["--executor", executor, "--batch-size", "1", "--run-id", "long", "--format", "json"]
        command = [AMR, "scan", make_tree(FILES), *server.arguments, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as child:
            assert held.wait(120)
            database = Database()
            planned = int(database.value("SELECT detail FROM events WHERE kind = 'shards'"))
            waiting = lambda: sum("service3/" in seen.prompt for seen in server.requests)  # noqa: E731
            wait_until(lambda: sum(s.stage == "map" for s in steps(database, "long")) + waiting() == planned)
            if stop == "cancel":
                assert amr("cancel", "long").returncode == 0
            else:
                os.killpg(child.pid, signal.SIGINT)
            report = json.loads(child.communicate(timeout=120)[0])
        assert (child.returncode, report["coverage"]["complete"], len(report["findings"])) == (2, False, 4)
        gaps = {(gap["kind"], gap["file"]) for gap in report["coverage"]["gaps"]}
        assert gaps == {("cancelled", None), ("cancelled", "service3/app.py")}
        server.script = None
        run = find_run(database, "long")
        assert run.status == "cancelled"
        assert len(resume(run, replace(run.options, executor="inline")).findings) == 5
