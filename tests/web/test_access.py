import signal
import subprocess

import httpx
import pytest

from amr.store.database import Database
from amr.store.reviews import decisions_for
from amr.store.runs import find_run, list_runs
from tests.sample_reports import finding, report
from tests.stored_runs import store
from tests.support import AMR

REJECTION = {"ids": ["f1"], "decision": "rejected", "reason": "no"}


def stranger(server):
    return httpx.Client(base_url=server.origin, trust_env=False, verify=False)


def decisions():
    database = Database()
    return decisions_for(database, find_run(database, "latest").root_key)


def test_every_address_needs_the_token(serve):
    store(report(finding()))
    server = serve()
    described = server.api.get("/openapi.json").json()["paths"]
    requests = [(method, path) for path, methods in described.items() for method in methods]
    assert ("post", "/api/runs/{run_id}/reviews") in requests
    requests += [
        ("get", path) for path in ("/", "/runs/latest/queue", "/app.js", "/openapi.json", "/nowhere")
    ]
    with stranger(server) as client:
        for method, path in requests:
            for offered in ({}, {"params": {"token": "é"}}, {"headers": {"authorization": "Bearer wrong"}}):
                assert (
                    client.request(method, path.replace("{run_id}", "latest"), **offered).status_code == 401
                )
        assert client.get("/api/runs/latest/candidates", params={"token": server.access.token}).is_success


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.invalid"},
        {"origin": "http://other.invalid"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site", "sec-fetch-mode": "no-cors"},
    ],
)
def test_the_token_does_not_excuse_another_host_or_origin(serve, headers):
    store(report(finding()))
    api = serve().api
    assert api.get("/api/runs", headers=headers).status_code == 403
    assert api.post("/api/runs/latest/reviews", json=REJECTION, headers=headers).status_code == 403
    assert decisions() == {}


def test_the_cookie_reads_and_cannot_change_anything(serve):
    store(report(finding()))
    server = serve()
    with stranger(server) as client:
        answer = client.get(server.url)
        assert "default-src 'none'; script-src 'self';" in answer.headers["content-security-policy"]
        assert server.access.token not in answer.headers["set-cookie"] + answer.text
        assert client.get("/api/runs").is_success
        same_origin = {"origin": server.origin}
        assert client.post("/api/runs/latest/reviews", json=REJECTION, headers=same_origin).status_code == 401
    assert decisions() == {}


def test_a_launch_stays_within_the_roots_models_and_cap(serve, make_tree):
    root, outside = make_tree({"a.py": "x = 1\n"}), make_tree({"r.sarif": "{}"}, "tree-beside")
    (root / "link").symlink_to(outside)
    api = serve(root, models=("openai/named",), api_base="http://named.invalid", max_cost=5).api
    for launch in (
        *({"path": path} for path in (str(outside), f"{root}/../tree-beside", f"{root}/link", "tree", "/\0")),
        {"path": str(root), "model": "openai/other"},
        {"path": str(root), "model": "openai/named", "max_cost": 6},
        {"path": str(root), "kind": "retriage", "source": f"{outside}/r.sarif"},
    ):
        for address in ("/api/estimates", "/api/runs"):
            assert api.post(address, json=launch).status_code == 403, launch
    assert api.post("/api/runs", json={"path": str(root), "api_base": "http://x.invalid"}).status_code == 422
    unestimated = api.post("/api/runs", json={"path": str(root), "model": "openai/named"})
    assert (unestimated.status_code, "estimate" in unestimated.text) == (403, True)
    assert list_runs(Database()) == []


def test_a_run_from_the_command_line_resumes_only_within_the_allowance(serve, make_tree):
    root, named = make_tree({}), {"map_model": "openai/named", "api_base": "http://named.invalid"}
    api = serve(root, models=("openai/named",), api_base=named["api_base"], max_cost=5).api
    for folder, options, cause in (
        (root.parent, named, "not under a root"),
        (root, {**named, "reduce_model": "openai/other"}, "may not call"),
        (root, {**named, "api_base": None}, "endpoint"),
        (root, {**named, "max_cost": 50}, "caps each run"),
    ):
        run_id = store(report(repo_root=str(folder)), **options).run_id
        Database().rows("UPDATE runs SET status = 'cancelled'")
        answer = api.post(f"/api/runs/{run_id}/resume")
        assert (answer.status_code, cause in answer.text) == (403, True)


def test_the_command_prints_a_loopback_address_and_stops_on_ctrl_c(amr):
    with subprocess.Popen([AMR, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            url = httpx.URL(process.stdout.readline().strip())
            assert url.host == "127.0.0.1"
            assert "No runs yet" in httpx.get(url, trust_env=False, verify=False, timeout=90).text
            second = amr("serve", "--port", url.port)
            assert (second.returncode, "--port 0" in second.stderr) == (1, True)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
