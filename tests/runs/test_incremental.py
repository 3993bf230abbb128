import random
from dataclasses import replace

import pytest

from amr.pipeline import scan
from amr.records.options import ScanOptions
from tests.scripted_model import ScriptedModel, call_tool
from tests.support import commit_all, flask_app, handler, results_of

MODULES = ["alpha", "beta", "gamma", "pkg/delta"]


def python_module(dice):
    other = dice.choice(MODULES).replace("/", ".")
    body = dice.choice(
        ["os.system(value)", "return value", "return int(value)", "return other(value)", "pass"]
    )
    argument = dice.choice(['request.args["q"]', '"fixed"', 'other(request.args["q"])'])
    return (
        "\n" * dice.randrange(3)
        + f"from {other} import work as other\n"
        + flask_app(handler("view", dice.choice([f"other({argument})", f"os.system({argument})", "pass"])))
        + f"\n\ndef work(value):\n    {body}\n"
    )


def javascript_module(dice):
    body = dice.choice(
        ["return eval(value)", "return value", "return Number(value)", "return other.work(value)"]
    )
    argument = dice.choice(["req.query.q", "'fixed'"])
    return (
        f"const other = require('./{dice.choice(MODULES)}');\nconst app = require('express')();\n"
        f"app.get('/', (req, res) => {{ {dice.choice(['other.work', 'eval', 'void'])}({argument}); }});\n"
        f"exports.work = function (value) {{ {body}; }};\n"
    )


def edit(root, dice):
    suffix, write = dice.choice([(".py", python_module), (".js", javascript_module)])
    path = root / (dice.choice(MODULES) + suffix)
    path.parent.mkdir(exist_ok=True)
    match dice.choice(["write"] * 5 + ["delete", "rename", "break", "manifest"]):
        case "delete" if path.exists():
            path.unlink()
        case "rename" if path.exists():
            path.replace(root / (dice.choice(MODULES[:3]) + suffix))
        case "break":
            path.write_text(write(dice) + "def (:\n")
        case "manifest":
            manifest = path.with_name("pyproject.toml" if suffix == ".py" else "package.json")
            manifest.unlink() if manifest.exists() else manifest.write_text("" if suffix == ".py" else "{}")
        case _:
            path.write_text(write(dice))


@pytest.mark.parametrize("seed", range(3))
def test_incremental_equals_full_after_any_edit(make_tree, monkeypatch, tmp_path, seed):
    dice = random.Random(seed)
    root = make_tree({"README.md": "A tree.\n"})
    for _ in range(12):
        edit(root, dice)
    options = ScanOptions((str(root),), executor="inline")
    seen = set()
    for _ in range(15):
        edit(root, dice)
        # Apart, or the full scan would refresh the memo that is under test.
        monkeypatch.setenv("AMR_HOME", str(tmp_path / "full"))
        full = scan(options)
        monkeypatch.setenv("AMR_HOME", str(tmp_path / "incremental"))
        assert results_of(scan(replace(options, incremental=True))) == results_of(full)
        seen.add(frozenset(finding.id for finding in full.findings))
    assert len(seen) > 1


def test_a_changed_caller_exposes_an_unchanged_sink_in_a_dirty_subdirectory(make_tree):
    sink = "import os\n\n\ndef _run(command):\n    os.system(command)\n"
    caller = "from tools import _run\n" + flask_app(handler("a", "_run(VALUE)"))
    root = make_tree({"api/tools.py": sink, "api/app.py": caller.replace("VALUE", '"uptime"')})
    commit_all(root)
    options = ScanOptions((str(root / "api"),), executor="inline", incremental=True)
    assert scan(options).findings == ()
    make_tree({"api/app.py": caller.replace("VALUE", 'request.args["c"]')})
    assert [finding.file for finding in scan(options).findings] == ["tools.py"]


def test_a_model_is_asked_again_only_about_what_changed_or_what_it_read(make_tree):
    def read_policy(seen):
        wanted = seen.stage == "skeptic" and "a.py" in seen.prompt and not seen.tool_results
        return call_tool("FileRead", path="policy.txt") if wanted else None

    root = make_tree(
        {"a.py": flask_app(handler("a")), "b.py": flask_app(handler("b")), "policy.txt": "one\n"}
    )
    with ScriptedModel(read_policy) as server:
        options = ScanOptions(
            (str(root),), executor="inline", batch_size=1, incremental=True, **server.options
        )
        first = scan(options)
        server.requests = []
        assert (results_of(scan(options)), server.requests) == (results_of(first), [])

        make_tree({"policy.txt": "two\n"})
        scan(options)
        (again,) = server.requests
        assert "two" in again.tool_results[0]

        server.requests = []
        make_tree({"b.py": flask_app(handler("b", 'os.system("dig " + request.args["name"])'))})
        scan(options)
        assert {signal["file"] for seen in server.of_stage("map") for signal in seen.signals} == {"b.py"}

        server.requests = []
        scan(replace(options, map_model="openai/another"))
        assert {signal["file"] for seen in server.of_stage("map") for signal in seen.signals} == {
            "a.py",
            "b.py",
        }


def test_a_failed_shard_is_never_cached(scan_files):
    files = {"a.py": flask_app(handler("a"))}
    with ScriptedModel(lambda seen: "nonsense") as server:
        assert not scan_files(files, incremental=True, **server.options).coverage.complete
        server.script = None
        assert scan_files(files, incremental=True, **server.options).coverage.complete
