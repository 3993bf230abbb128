"""Model scans through the whole pipeline."""

import pytest

from amr.errors import ProviderError
from amr.gate import gate
from amr.judge.stage import map_shards
from amr.records.plan import Plan
from tests.model_setup import catalog, connected, shard, signal, snapshot
from tests.scripted_model import Response, ScriptedModel, call_tool, default_reply, http_error, response

SECRET = "q8Zr4Tn1Vb7Kx2Lm9Pw3Hs6D"
FETCH = "import requests\n\n\ndef fetch(url):\n    return requests.get(url, verify=False)\n"
FILES = {"settings.py": f'SECRET_KEY = "{SECRET}"\n# was {SECRET}\n', "good.py": FETCH}


def test_every_stage_runs_on_ray_and_each_bad_shard_is_its_own_gap(scan_files, shared_ray):
    bad = {
        "refused.py": Response(refusal="No."),
        "cut.py": Response('{"answers": [', finish_reason="length"),
        "malformed.py": "All clear.",
        "endless.py": call_tool("Grep", pattern="SECRET|was"),
        "error.py": http_error(400),
    }

    def script(seen):
        if seen.stage == "map":
            return bad.get(seen.signals[0]["file"])
        if seen.stage == "skeptic" and not seen.tool_results:
            return call_tool("FileRead", path="settings.py")
        if seen.stage == "chain":
            chain = {
                "members": ["F1", "F2"],
                "severity": "P0",
                "narrative": "So.",
                "preconditions": ["None."],
            }
            return {"chains": [chain], "unchained": seen.labels}
        return None

    with ScriptedModel(script) as server:
        report = scan_files(FILES | dict.fromkeys(bad, FETCH), executor="ray", batch_size=1, **server.options)
    assert report.executor == "ray"
    assert {seen.stage for seen in server.requests} == {"map", "chain", "cluster", "skeptic", "rank"}
    assert {(gap.kind, gap.file) for gap in report.coverage.gaps} == {
        ("worker_failure", name) for name in bad
    }
    assert {finding.file for finding in report.findings} == FILES.keys()
    assert all(finding.skeptic and finding.cvss and finding.rank for finding in report.findings)
    assert [chain.combined_severity for chain in report.chains] == ["P0"]
    assert min(finding.severity for finding in report.findings) == "P1"
    assert gate(report, "P0") == 2
    assert any('SECRET_KEY = "****' in str(seen.tool_results) for seen in server.requests)
    assert SECRET not in str([seen.body for seen in server.requests])


def test_the_budget_holds_across_ray_workers_and_a_killed_gateway(shared_ray):
    import ray

    from amr.execute.ray_executor import RayExecutor
    from amr.gateway.conversation import Model
    from amr.gateway.gateway import Gateway

    tree = snapshot({f"m{number}.py": "run(x)\n" for number in range(40)})
    plan = Plan(tuple(shard(tree, signal(tree, path, 1)) for path in tree.files))

    def script(seen):
        if seen is link.server.requests[2]:
            ray.kill(gateway.actor, no_restart=False)
        # The most that the provider may bill: about a dollar.
        return response(default_reply(seen), usage=(1, seen.body["max_tokens"]))

    with connected(script, delay=0.1, price=(0, 233), max_cost=10, max_concurrency=4) as link:
        executor = RayExecutor()
        gateway = executor.service(Gateway, link.settings, link.ledger)
        model = Model(gateway, link.model.name, threads=40)
        outcomes = list(map_shards(plan, tree, catalog(), executor, model))
        assert link.ledger.unsettled_usd() > 0
    billed = sum(seen.body["max_tokens"] * 233 / 1e6 for seen in link.server.requests)
    # Each of the four calls in flight at the kill keeps its reservation, sent or not.
    assert 5 < billed <= 10
    assert {gap.kind for outcome in outcomes for gap in outcome.gaps} == {"budget"}
    assert sum(len(outcome.gaps + outcome.dismissals) for outcome in outcomes) == 40


def test_a_refused_key_stops_the_scan(scan_files):
    with ScriptedModel(http_error(401)) as server, pytest.raises(ProviderError, match="refused the key"):
        scan_files(FILES, **server.options)


def test_an_incremental_scan_asks_only_about_the_edited_file(scan_files):
    with ScriptedModel() as server:
        full = scan_files(FILES, batch_size=1, **server.options)
        server.requests.clear()
        again = scan_files(
            {"settings.py": "# moved\n" + FILES["settings.py"]},
            batch_size=1,
            incremental=True,
            **server.options,
        )
    assert [finding.id for finding in again.findings] == [finding.id for finding in full.findings]
    assert server.requests
    assert not any("good.py" in seen.prompt for seen in server.requests)
