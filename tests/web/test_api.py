import json

from amr.records.findings import Suppression
from tests.sample_reports import finding, full_report, report
from tests.stored_runs import store
from tests.support import flask_app, handler, wait_until


def ids(api, **filters):
    return [
        entry["id"] for entry in api.get("/api/runs/latest/candidates", params=filters).json()["candidates"]
    ]


def ended(api, run_id):
    wait_until(lambda: api.get(f"/api/runs/{run_id}").json()["status"] != "running")
    return api.get(f"/api/runs/{run_id}/report").json()


def test_each_filter_picks_its_candidates_and_pages_keep_the_order(serve):
    store(
        report(
            finding("a"),
            finding("b", severity="P1", owners=("@web", "@api")),
            finding("c", lane="probes", project="billing"),
            finding("d", weakness="xss", status="known", file="ui/Page.js"),
            uncertain=(finding("e", verdict="uncertain"),),
            suppressed=(Suppression(finding("f"), "comment", "admins only"),),
        )
    )
    api = serve().api
    for name, value, expected in (
        *(
            ("severity", "P1", "b"),
            ("owner", "@api", "b"),
            ("lane", "probes", "c"),
            ("project", "billing", "c"),
        ),
        *(
            ("project", ".", "abdef"),
            ("weakness", "xss", "d"),
            ("status", "known", "d"),
            ("search", "page", "d"),
        ),
        *(("verdict", "uncertain", "e"), ("review", "suppressed", "f"), ("review", "open", "abcde")),
    ):
        assert ids(api, **{name: value}) == list(expected)
    assert ids(api, severity="P0", after=0, limit=2) == ["c", "d"]
    assert api.get("/api/runs/latest/candidates", params={"severty": "P0"}).status_code == 422


def test_the_api_and_the_command_line_see_each_others_reviews(serve, amr):
    store(full_report())
    api = serve().api
    review = {"ids": ["f1", "f3"], "decision": "promoted", "reason": "real"}
    assert api.post("/api/runs/latest/reviews", json={**review, "ids": ["f1", "gone"]}).status_code == 404
    assert api.post("/api/runs/latest/reviews", json={**review, "reason": " "}).status_code == 400
    assert ids(api, review="promoted") == []

    batch = api.post("/api/runs/latest/reviews", json=review).json()["batch"]
    listed = json.loads(amr("triage", "list", "--owner", "@payments", "--format", "json").stdout)
    assert [(entry["id"], entry["state"], entry["reason"]) for entry in listed] == [
        ("f1", "promoted", "real")
    ]

    amr("triage", "reject", "f2", "-m", "a sample key")
    assert api.post(f"/api/reviews/{batch}/undo").is_success
    assert (ids(api, review="promoted"), ids(api, review="rejected")) == ([], ["f2"])


def test_a_launch_ignores_a_model_in_the_settings_and_a_failed_one_says_why(serve, make_tree, monkeypatch):
    monkeypatch.setenv("AMR_MODEL", "openai/from-settings")
    monkeypatch.setenv("AMR_API_BASE", "http://settings.invalid")
    root = make_tree({"a.py": flask_app(handler("a"))})
    api = serve(root).api
    missing = api.post("/api/runs", json={"path": f"{root}/missing"})
    assert (missing.status_code, "missing" in missing.json()["detail"]) == (400, True)
    scan = ended(api, api.post("/api/runs", json={"path": str(root)}).json()["run_id"])
    assert (scan["judge"], [entry["cwe"] for entry in scan["findings"]]) == ("static", ["CWE-78"])

    launch = {"kind": "retriage", "path": str(root), "source": scan["run_id"]}
    again = api.post("/api/runs", json=launch).json()["run_id"]
    assert [entry["line_range"] for entry in ended(api, again)["findings"]] == [
        scan["findings"][0]["line_range"]
    ]
    assert api.get(f"/api/runs/{again}").json()["kind"] == "retriage"


def test_a_rejection_lapses_with_its_code_and_a_promotion_stays(serve):
    store(report(finding("a", code_digest="1"), finding("b", code_digest="1"), finding("c", code_digest="1")))
    api = serve().api
    for names, decision in ((["a", "b"], "rejected"), (["c"], "promoted")):
        api.post("/api/runs/latest/reviews", json={"ids": names, "decision": decision, "reason": "seen"})
    store(report(finding("a", code_digest="1"), finding("b", code_digest="2"), finding("c", code_digest="2")))
    assert [ids(api, review=state) for state in ("rejected", "open", "promoted")] == [["a"], ["b"], ["c"]]
    assert "no longer holds" in api.get("/runs/latest/candidates/b").text
    store(report(finding("a", code_digest="1"), repo_root="/srv/another"))
    assert ids(api, review="open") == ["a"]
