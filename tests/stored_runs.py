"""Putting a made-up report into the store, as if a scan had ended with it."""

import json
from dataclasses import replace
from pathlib import Path

from amr.gate import gate
from amr.records.calls import ModelCall
from amr.records.options import ScanOptions
from amr.records.work import FileSummary, Work
from amr.store.database import Database
from amr.store.journal import begin_run
from amr.store.ledger import StoreLedger


def store(report, files=(), reply=None, **options):
    """Returns the report under its new run id. `reply` is a model's answer for the shard `s1`."""
    database, root = Database(), Path(report.repo_root)
    with begin_run(database, root, ScanOptions((str(root),), **options), "scan") as journal:
        report = replace(report, run_id=journal.run_id)
        summaries = tuple(FileSummary(path, 100, 4000, False) for path in files)
        journal.save_step("plan", None, Work(str(root), "inline", files=summaries))
        if reply is not None:
            request = json.dumps({"messages": [{"role": "user", "content": reply}]})
            response = json.dumps({"text": reply, "tool_calls": []})
            call = ModelCall("key", "map", "s1", "openai", "scripted", request, response, True, 9, 3, 0.0, 5)
            StoreLedger(database, report.run_id).record(call)
        journal.finish(report, gate(report, "P1"))
    return report
