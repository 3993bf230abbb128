"""Helpers that several test folders share."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

import pytest

AMR = str(Path(sys.executable).with_name("amr"))


def git(root, *arguments):
    identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "init.defaultBranch=main",
    ]
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", *identity, "-C", str(root), *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout.strip()


def commit_all(root):
    if not (root / ".git").exists():
        git(root, "init")
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "change")
    return git(root, "rev-parse", "HEAD")


def need_programs(*names):
    """Skips a test that lacks a system program. CI installs them, so there it fails."""
    if missing := [name for name in names if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {' and '.join(missing)}")


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)


def handler(name, body='os.system("ping " + request.args["host"])', guard=""):
    return f'\n\n@app.route("/{name}")\n{guard}def {name}():\n    {body}\n    return "ok"\n'


def flask_app(*handlers):
    return "import os\nfrom flask import Flask, request\n\napp = Flask(__name__)\n" + "".join(handlers)


def without_run_details(report):
    """A JSON report, less what may differ between two runs on the same tree."""
    varying = ("run_id", "duration_ms", "executor", "incremental", "cost_usd", "tokens")
    return {key: value for key, value in report.items() if key not in varying}


DEBUG_SERVER = 'from flask import Flask\n\napp = Flask(__name__)\napp.run(host="0.0.0.0", debug=True)\n'
"""One finding that needs no flow analysis."""


def results_of(report):
    """The same for a `Report`."""
    return without_run_details(asdict(report))
