import json
import shutil
import subprocess

import pytest
import yaml

from amr.bench.manifest import read_manifest
from amr.bench.recall import measure_amr
from amr.catalog.data_files import DATA_ROOT
from amr.records.options import ScanOptions

PACK = r"""
languages: [python, javascript, go]
selectors:
  - {id: t.flaw, weakness: code-injection, role: flaw, risk: 90, regex: 'broken\(',
     examples: {match: ["broken(x)"], no_match: ["x"]}}
  - {id: t.hint, weakness: code-injection, role: hint, risk: 90, regex: 'doubtful\(',
     examples: {match: ["doubtful(x)"], no_match: ["x"]}}
"""


class Corpus:
    """Cases, their trees, and a profile with two selectors, so that the built-in packs change no figure."""

    def __init__(self, root, make_tree):
        self.checkouts = root / "checkouts"
        self.checkouts.mkdir()
        self.manifest = root / "cases.jsonl"
        self.profile = root / "profile"
        self._make_tree = make_tree
        shutil.copytree(DATA_ROOT / "profiles/security", self.profile)
        settings = yaml.safe_load((self.profile / "profile.yaml").read_text())
        (self.profile / "profile.yaml").write_text(yaml.safe_dump({**settings, "packs": []}))
        self.pack = self.profile / "selectors/own.yaml"
        self.pack.parent.mkdir(exist_ok=True)
        self.pack.write_text(PACK)

    @staticmethod
    def code(calls, length=400):
        """`length` lines of filler, with `{line: function}` called."""
        return "".join(f"{calls[n]}(x)\n" if n in calls else f"v{n} = 1\n" for n in range(1, length + 1))

    def add(self, name, files=None, line=100, file="app.py", **keys):
        if files:
            self._make_tree(files, f"checkouts/{name}")
        case = {"id": name, "repo": f"owner/{name}", "commit": "0" * 40, "language": "python", "class": "xss"}
        with self.manifest.open("a") as manifest:
            locations = [{"file": file, "start": line, "end": line}]
            print(json.dumps({**case, "locations": locations, **keys}), file=manifest)

    def options(self, **options):
        return ScanOptions((), profile=str(self.profile), **options)

    def measure(self, fresh=False, checkouts=None, **options):
        self.progress = []
        cases, folder = read_manifest(self.manifest), checkouts or self.checkouts
        return measure_amr(cases, folder, self.options(**options), 1, fresh, self.progress.append)

    @property
    def arguments(self):
        return "bench", "recall", self.manifest, "--checkouts", self.checkouts, "--profile", self.profile


@pytest.fixture
def corpus(tmp_path, make_tree):
    return Corpus(tmp_path, make_tree)


@pytest.fixture
def mixed(corpus):
    """One case for each way to pass or miss."""
    corpus.add("found", {"app.py": corpus.code({100: "broken"})})
    corpus.add("hinted", {"app.py": corpus.code({100: "doubtful"})}, **{"class": "ssrf"})
    corpus.add("far", {"app.js": corpus.code({300: "broken"})}, file="app.js", language="JavaScript")
    corpus.add("blind", {"app.go": corpus.code({})}, file="app.go", language="go")
    return corpus


@pytest.fixture
def git():
    def run(folder, *arguments, stdin=None):
        command = ["git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@example.invalid", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True, input=stdin).stdout.strip()

    return run


@pytest.fixture
def commit_all(git):
    def commit(folder):
        git(folder, "init", "-q")
        git(folder, "add", "-Af")
        git(folder, "commit", "-qm", "change")
        return git(folder, "rev-parse", "HEAD")

    return commit
