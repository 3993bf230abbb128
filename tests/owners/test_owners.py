import json

import pytest

from amr.owners.codeowners import MAX_BYTES, parse, read_rules
from amr.owners.lookup import Lookup
from amr.owners.parts import file_stem
from amr.pipeline import scan
from amr.records.options import ScanOptions
from amr.records.ownership import Ownership
from tests.support import DEBUG_SERVER, commit_all

GITHUB = r"""
# A comment
*               @all
*.ts            @types  # @nobody
/build/logs/    @logs
guides/*        writers@example.com
apps/           @apps
/apps/free
**/cache        @cache
my\ files/      @spaces
/pages/[id].js  @pages
lib/**/gen?.py  @one @two
!*.ts           @never
"""
GITLAB = """
* @all
[Data][2] @data
models/orm/
*.sql @dba
!/legacy/
^[Docs] @docs
*.md
[DATA]
/models/orm/base.py @base
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            GITHUB,
            {
                "main.py": "@all",
                "a/b.ts": "@types",
                "build/logs/x/y.py": "@logs",
                "x/build/logs/y.py": "@all",
                "guides/a.py": "writers@example.com",
                "guides/deep/a.py": "@all",
                "x/guides/a.py": "@all",
                "x/apps/a.ts": "@apps",
                "apps/free/a.py": "",
                "apps/freedom.py": "@apps",
                "x/cache/y/z.py": "@cache",
                "my files/a\nb.py": "@spaces",
                "pages/[id].js": "@pages",
                "lib/gen1.py": "@one @two",
                "lib/a/b/gen2.py": "@one @two",
            },
        ),
        (
            GITLAB,
            {
                "x/models/orm/user.py": "@all @data",
                "models/orm/base.py": "@all @base",
                "models/orm/README.md": "@all @data @docs",
                "a.sql": "@all @dba",
                "legacy/a.sql": "@all",
            },
        ),
    ],
    ids=["github", "gitlab"],
)
def test_the_last_matching_rule_of_each_section_names_the_owners(text, expected):
    lookup = Lookup(Ownership(rules=tuple(parse(text))))
    assert {path: " ".join(lookup.owners(path)) for path in expected} == expected


def test_a_file_as_people_save_it_is_read_and_a_linked_or_huge_one_is_named(make_tree):
    root = make_tree({"docs/CODEOWNERS": "* @first\r\n*.py\t@second\r\n".encode("utf-16")})
    assert [rule.owners for rule in read_rules(root)[0]] == [("@first",), ("@second",)]
    (root / "CODEOWNERS").write_bytes(b"#" * (MAX_BYTES + 1))
    assert read_rules(root) == ((), ("CODEOWNERS is larger than 3 MiB, so findings have no owners.",))
    (root / ".github").symlink_to(make_tree({"CODEOWNERS": "* @outside\n"}, "outside"))
    assert "symbolic link" in read_rules(root)[1][0]


def test_names_from_the_tree_become_distinct_files_in_one_folder():
    names = [".", "+root", "root", "a/b", "a+b", "..", "../x", "@org/team", "é" * 300, "é" * 301]
    stems = [file_stem(name) for name in names]
    assert len(set(stems)) == len(names)
    assert not any("/" in stem or stem.startswith(".") or len(stem) > 240 for stem in stems)


@pytest.fixture
def monorepo(make_tree):
    root = make_tree(
        {
            ".github/CODEOWNERS": "/services/api/ @Org/API\n/services/web/ @org/web\n",
            "services/api/pyproject.toml": "",
            "services/api/client.py": DEBUG_SERVER,
            "services/web/package.json": "{}",
            "services/web/unreadable.py": "x = 1\n".encode("utf-16-le"),
            "services/idle/go.mod": "",
            "tool.py": DEBUG_SERVER,
        }
    )
    commit_all(root)
    return root


def test_a_scan_of_a_subfolder_uses_the_repository_s_owners(monorepo):
    (finding,) = scan(ScanOptions((str(monorepo / "services"),))).findings
    assert (finding.file, finding.project, finding.owners) == ("api/client.py", "api", ("@Org/API",))


def test_a_report_is_filtered_and_split_with_each_part_s_own_gaps(monorepo, amr, tmp_path):
    scan(ScanOptions((str(monorepo),), severity_threshold="P2"))
    done = amr("report", "latest", "--owner", "org/api", "--format", "json")
    part = json.loads(done.stdout)
    assert (done.returncode, part["coverage"]["complete"]) == (2, True)
    assert [finding["file"] for finding in part["findings"]] == ["services/api/client.py"]
    assert amr("report", "latest", "--project", "services/web/").returncode == 3
    misspelt = amr("report", "latest", "--project", "services/apy")
    assert misspelt.returncode == 1 and "services/api" in misspelt.stderr

    amr("report", "latest", "--split-by", "project", "--format", "sarif", "-o", tmp_path / "parts")
    runs = {path.stem: json.loads(path.read_text())["runs"][0] for path in (tmp_path / "parts").iterdir()}
    counts = {name: len(run["results"]) for name, run in runs.items()}
    assert counts == {"+root": 1, "services+api": 1, "services+web": 0, "services+idle": 0}
    assert len({run["automationDetails"]["id"] for run in runs.values()}) == 4
