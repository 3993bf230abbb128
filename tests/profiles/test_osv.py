import json
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest

from amr.errors import ConfigError
from amr.surveys.export import read_export
from amr.surveys.osv import RATINGS, Advisory
from amr.surveys.versions import version_key
from tests.profiles.osv_records import advisory

FLASK = "PyPI", "flask"


@pytest.mark.parametrize(
    ("ecosystem", "ascending"),
    [
        ("npm", "1.0.0-2 1.0.0-10 1.0.0-alpha 1.0.0-alpha.1 1.0.0-beta.2 1.0.0-beta.11 1.0.0 1.9.0 1.10.0"),
        ("Go", "v0.0.0-20200101000000-abc v0.0.0-20210101000000-aaa 0.1.0 v2.0.0+incompatible"),
        ("PyPI", "1.0.dev1 1.0rc1 1.0 1.0.post1 1!0.1"),
        ("RubyGems", "7.0.0.beta2 7.0.0.rc2 7.0.0.rc10 7.0.0 7.0.0.1"),
        ("Packagist", "v2.4.6-beta1 2.4.6-RC1 v2.4.6 2.4.6-p1 2.4.7"),
    ],
)
def test_versions_sort(ecosystem, ascending):
    assert all(a < b for a, b in pairwise(version_key(ecosystem, each) for each in ascending.split()))


@pytest.mark.parametrize(
    ("events", "inside", "outside"),
    [
        ("introduced=0 fixed=2", "0.dev1 2.0rc1", "2.0 3"),
        ("introduced=1 last_affected=2", "1 2.0", "0.9 2.0.1"),
        ("last_affected=1 introduced=1", "1", "0.9 1.1"),
        ("fixed=4 introduced=3 fixed=2 introduced=1", "1 3.5", "0.5 2 4"),
        ("introduced=1 introduced=2 fixed=2 fixed=3", "1 2", "3"),
        ("introduced=1 limit=2", "1.5", "2"),
        ("introduced=1 limit=*", "99", "0.1"),
    ],
)
def test_ranges_follow_the_schema(events, inside, outside):
    record = Advisory.model_validate(advisory(events=[dict([each.split("=")]) for each in events.split()]))
    affected = [version for version in f"{inside} {outside}".split() if record.affects(FLASK, version)]
    assert affected == inside.split()


def test_listed_versions_match_however_they_are_spelt():
    record = Advisory.model_validate(advisory("Flask", events=[], versions=["odd one", "1.0"]))
    assert record.affects(FLASK, "1.0.0")
    assert not record.affects(FLASK, "1.1")


def test_a_rating_comes_from_cvss_where_the_database_gives_none():
    scores = [
        {"type": "CVSS_V3", "score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"},
        {"type": "CVSS_V4", "score": "damaged"},
        {"type": "Ubuntu", "score": "low"},
    ]
    assert RATINGS[Advisory.model_validate(advisory(severity=scores)).rating(FLASK)] == "critical"


def test_a_folder_may_hold_zip_and_yaml_files(make_tree):
    record = "id: TEST-2\naffected:\n- package: {ecosystem: PyPI, name: flask}\n  versions: [1.10]\n"
    folder = make_tree({"a/TEST-2.yaml": record, "index.json": "[]", ".git/x.json": "{"})
    with zipfile.ZipFile(folder / "all.zip", "w") as archive:
        archive.writestr("1.json", json.dumps(advisory()))
        archive.writestr("3.json", json.dumps(advisory(id="TEST-3", withdrawn="2024-02-01T00:00:00Z")))
    found = read_export(folder, {FLASK}).advisories[FLASK]
    assert sorted(found) == ["TEST-1", "TEST-2"]
    assert found["TEST-2"].affects(FLASK, "1.10")
    assert list(read_export(folder / "all.zip", {FLASK}).advisories[FLASK]) == ["TEST-1"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.json": "{"}, r"a\.json is not an OSV record"),
        ({"a.json": '{"id": "A", "affected": [3]}'}, r"a\.json is not an OSV record"),
        ({"a.json": json.dumps(advisory(versions=3))}, r"affected\.0\.versions"),
        ({"all.zip": "cut short"}, r"all\.zip: File is not a zip file"),
        ({"notes.txt": "none"}, "no OSV advisories"),
    ],
)
def test_a_damaged_export_is_an_error(make_tree, files, message):
    with pytest.raises(ConfigError, match=message):
        read_export(Path(make_tree(files)), {FLASK})
