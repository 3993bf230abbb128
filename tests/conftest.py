import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

from amr.execute.ray_runtime import ray_session
from amr.pipeline import scan
from amr.records.options import ScanOptions
from tests.support import AMR

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def amr_home(tmp_path_factory, monkeypatch):
    """Keeps each test away from the user's store, settings and keys."""
    for name in [name for name in os.environ if name.startswith("AMR_") or name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AMR_HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    return home


@pytest.fixture
def make_tree(tmp_path):
    """Writes `{path: text or bytes}` under a fresh root, and returns the root."""

    def make(files, name="tree"):
        root = tmp_path / name
        root.mkdir(exist_ok=True)
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
            (root / path).write_bytes(data)
        return root

    return make


@pytest.fixture
def scan_files(make_tree):
    """Scans `{path: text}` in this process and returns the `Report`."""

    def run(files, **options):
        return scan(ScanOptions((str(make_tree(files)),), **{"executor": "inline", **options}))

    return run


@pytest.fixture
def amr():
    """Runs the installed command as a user would."""

    def run(*arguments, **keywords):
        command = [AMR, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=240, **keywords)

    return run


@pytest.fixture(scope="session")
def shared_ray():
    """One private Ray for the suite. Scans in this process with `executor="ray"` join it."""
    stdout = sys.stdout
    with ray_session(None):
        sys.stdout = stdout
        yield
