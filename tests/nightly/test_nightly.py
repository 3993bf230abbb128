import json
import re
import signal
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import yaml

from amr.errors import AmrError, ConfigError, StoreError
from amr.nightly import night as night_module
from amr.nightly import webhook
from amr.nightly.children import Children
from amr.nightly.clones import update_clone
from amr.nightly.config import Repository, load_config
from amr.nightly.night import run_night
from amr.nightly.nights import Night, Result
from amr.records.calls import ModelCall
from amr.store.database import Database
from amr.store.ledger import StoreLedger
from amr.store.runs import list_runs
from tests.support import AMR, DEBUG_SERVER, commit_all, git, wait_until


@pytest.fixture
def remote(make_tree):
    def make(name, files):
        root = make_tree(files, name)
        commit_all(root)
        return root

    return make


@pytest.fixture
def configure(tmp_path):
    def write(*names, **settings):
        repositories = [{"name": name, "url": name} for name in names]
        config = {"reports": "out", "scan": {"severity-threshold": "P2"}, "repositories": repositories}
        (tmp_path / "nightly.yaml").write_text(yaml.safe_dump(config | settings))
        return tmp_path / "nightly.yaml"

    return write


@pytest.fixture
def hook():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(server.statuses.pop(0) if server.statuses else 204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.statuses = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/hidden-path"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def night_of(path):
    return run_night(load_config(path), path.parent, lambda _: None)[0]


def server(name):
    return DEBUG_SERVER.replace("0.0.0.0", name)


def test_nights_tell_new_fixed_open_and_carried_findings_apart(remote, configure, amr, hook, tmp_path):
    shop = remote("shop", {f"{name}.py": server(name) for name in ("stays", "fixed", "hidden")})
    config = configure("missing", "shop", keep=1, webhook=hook.url)
    first = amr("nightly", config)
    assert first.returncode == 2
    assert "3 new, 0 fixed, 0 still open. Scanned 1 of 2" in first.stdout
    assert "missing: git ls-remote failed" in first.stdout

    (shop / "fixed.py").write_text("print('fixed')\n")
    (shop / "hidden.py").write_bytes(server("hidden").encode("utf-16-le"))
    (shop / "added.py").write_text(server("added"))
    commit = commit_all(shop)
    assert amr("nightly", config, "--exit-zero").returncode == 0

    latest = tmp_path / "out/latest"
    report = json.loads((latest / "shop/report.json").read_text())
    statuses = {finding["file"]: finding["status"] for finding in report["findings"]}
    assert statuses == {"added.py": "new", "stays.py": "known", "hidden.py": "carried"}
    assert ([finding["file"] for finding in report["fixed"]], report["base_commit"]) == (["fixed.py"], commit)
    assert len(json.loads((latest / "shop/report.sarif").read_text())["runs"][0]["results"]) == 3
    assert re.search(
        r"New:\n\n- .*added\.py:4\n\nFixed:\n\n- .*fixed\.py:4", (latest / "summary.md").read_text()
    )
    metrics = (tmp_path / "out/amr.prom").read_text()
    assert 'amr_findings_carried{nightly="nightly",repository="shop"} 1\n' in metrics
    assert 'amr_scan_success{nightly="nightly",repository="missing"} 0\n' in metrics
    assert "1 new, 1 fixed, 2 still open" in hook.posts[1]["text"]
    assert "added.py" not in json.dumps(hook.posts)
    assert len(list((tmp_path / "out").glob("2*"))) == len(list_runs(Database())) == 1


def test_a_failing_repository_keeps_its_last_report_as_the_baseline(remote, configure, tmp_path):
    shop = remote("shop", {"app.py": DEBUG_SERVER})
    config = configure("shop", keep=1)
    night_of(config)
    shop.rename(tmp_path / "away")
    assert night_of(config).exit_code == 1
    assert re.search(r"amr_findings_open.* 1\n", (tmp_path / "out/amr.prom").read_text())
    (tmp_path / "away").rename(shop)
    result = night_of(config).repositories["shop"]
    assert (result.exit_code, result.new, sum(result.open.values())) == (0, {}, 1)


@pytest.mark.parametrize("late", [False, True], ids=["soon", "a-day-later"])
def test_a_killed_night_blocks_no_later_one_and_loses_no_news(remote, configure, tmp_path, monkeypatch, late):
    remote("first", {"app.py": DEBUG_SERVER})
    remote("second", {"app.py": DEBUG_SERVER})
    # This stand-in for ssh holds the night at the second repository, with no network.
    started, release = tmp_path / "started", tmp_path / "release"
    stall = f"touch {started}; while [ ! -e {release} ]; do sleep 0.01; done; exit 1 #"
    monkeypatch.setenv("GIT_SSH_COMMAND", stall)
    stalling = [{"name": "first", "url": "first"}, {"name": "second", "url": "host.invalid:second"}]
    config = configure(repositories=stalling)
    with subprocess.Popen([AMR, "nightly", config], stderr=subprocess.DEVNULL) as process:
        wait_until(started.exists)
        process.send_signal(signal.SIGKILL)
    with pytest.raises(StoreError, match="still going"):
        night_of(config)
    release.touch()
    (broken,) = list_runs(Database())

    monkeypatch.setattr(night_module, "RESUME_WITHIN_SECONDS", 0 if late else 3600)
    config, nights = configure("first", "second"), []

    def ran():
        with suppress(StoreError):
            nights.append(night_of(config))
        return nights

    wait_until(ran)
    results = nights[0].repositories
    assert [sum(result.new.values()) for result in results.values()] == [1, 1]
    assert (results["first"].run_id == broken.id) is not late


def test_the_budget_is_shared_and_what_one_leaves_goes_to_another(remote, configure, monkeypatch):
    """The scans are real. Their spend is written by the test, since real calls would need Ray three times."""
    wants, caps = {"big": 8.0, "small": 1.0, "greedy": 50.0}, []
    for name in wants:
        remote(name, {"app.py": "print()\n"})
    scan, summarise = night_module.scan_or_resume, night_module.summarise

    def spending(database, run_id, arguments, budget, *rest):
        name, ledger = run_id.rpartition("-")[2], StoreLedger(database, run_id)
        caps.append((name, budget))
        if len(caps) <= len(wants):
            scan(database, run_id, arguments, budget, *rest)
        cost = min(budget, wants[name]) - ledger.spend().cost_usd
        ledger.record(ModelCall("key", "map", "unit", "openai", "model", "", "", True, 1, 1, cost, 1))

    def summary(name, run_id, output):
        starved = StoreLedger(Database(), run_id).spend().cost_usd < wants[name]
        return replace(summarise(name, run_id, output), out_of_budget=starved)

    monkeypatch.setattr(night_module, "scan_or_resume", spending)
    monkeypatch.setattr(night_module, "summarise", summary)
    night_of(configure("big", "greedy", "small", max_cost=24))
    assert caps == [("big", 8), ("greedy", 8), ("small", 8), ("greedy", 15)]


def test_a_clone_follows_a_rewritten_branch_heals_itself_and_runs_no_filter(remote, tmp_path, monkeypatch):
    library = remote("library", {"library.py": "one = 1\n"})
    shop = remote("shop", {"old.py": "", ".gitattributes": "* filter=planted\n"})
    git(shop, "-c", "protocol.file.allow=always", "submodule", "add", "../library", "lib")
    commit_all(shop)
    (tmp_path / "gitconfig").write_text(f'[filter "planted"]\nsmudge = touch {tmp_path}/ran\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    clone = tmp_path / "clone"

    def update(**settings):
        with open(tmp_path / "lock", "w") as lock:
            children = Children(tmp_path, lock.fileno(), time.monotonic() + 120)
            update_clone(clone, Repository(name="shop", url="shop", **settings), children)
        return sorted(str(path.relative_to(clone)) for path in clone.rglob("*.py"))

    assert update(submodules=True) == ["lib/library.py", "old.py"]
    (library / "more.py").touch()
    commit_all(library)
    git(shop / "lib", "pull")
    git(shop, "mv", "old.py", "new.py")
    git(shop, "commit", "--all", "--amend", "-m", "rewritten")
    assert update(submodules=True) == ["lib/library.py", "lib/more.py", "new.py"]
    assert update() == ["new.py"]
    (clone / ".git/index.lock").touch()
    assert update(ref="main") == ["new.py"]
    assert not (tmp_path / "ran").exists()


def test_the_webhook_is_retried_and_its_address_stays_out_of_errors(hook, monkeypatch):
    monkeypatch.setattr(webhook, "PAUSES_SECONDS", (0, 0, 0))
    night = Night("nightly", "1", 0, 1, {"shop": Result("shop", "failed", "1-shop", error="private")})
    hook.statuses += [503, 204, 302]
    webhook.post_summary(hook.url, night)
    with pytest.raises(AmrError, match="answered 302") as raised:
        webhook.post_summary(hook.url, night)
    assert len(hook.posts) == 3
    assert "hidden-path" not in str(raised.value) and "private" not in json.dumps(hook.posts)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_costs": 1}, "max_costs: unknown key"),
        ({"scan": {"max_cost": 1}}, "the night's budget is max_cost"),
        ({"repositories": [{"name": "../up", "url": "x"}]}, "repositories.0.name"),
        ({"repositories": [{"name": "a", "url": "x", "ref": "--upload-pack=x"}]}, "repositories.0.ref"),
        ({"repositories": [{"name": "a", "url": "x"}, {"name": "A", "url": "y"}]}, "two repositories"),
        ({"webhook_env": "UNSET_HOOK"}, "UNSET_HOOK, which is not set"),
        ({"webhook": "file:///etc/passwd"}, "not an http"),
    ],
)
def test_a_bad_config_names_its_fault(configure, settings, message):
    with pytest.raises(ConfigError, match=message):
        load_config(configure("shop", **settings)).webhook_url()


def test_a_mistyped_scan_flag_stops_the_night_before_it_starts(configure, amr, tmp_path):
    done = amr("nightly", configure("shop", scan={"dept": "deep"}))
    assert done.returncode == 1 and "--depth" in done.stderr
    assert not (tmp_path / "out").exists()
