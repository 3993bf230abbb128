import json

import pytest

from amr.bench.manifest import filter_cases, read_manifest
from amr.errors import ConfigError


def line(**keys):
    case = {"id": "A", "repo": "o/n", "commit": "abc", "language": "python", "class": "xss", "cwe": "CWE-79"}
    return json.dumps({**case, "locations": [{"file": "./a.py", "start": 1, "end": 2}], **keys})


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "cases.jsonl").write_bytes(text.encode(encoding))
        return read_manifest(tmp_path / "cases.jsonl")

    return run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_as_people_save_it_reads_like_a_clean_one(read, encoding):
    clean = read(f"{line()}\n{line(id='B')}\n")
    assert [(case.id, case.locations[0].file) for case in clean] == [("A", "a.py"), ("B", "a.py")]
    assert read(f"\r\n{line()}\r\n  \r\n{line(id='B')}", encoding) == clean


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": ', "Invalid JSON"),
        ("[]", "object"),
        ('{"id": "B"}', "repo: Field required"),
        (line(), "the id 'A' is taken"),
        (line(id="../B"), "plain name"),
        (line(id="B", repo="/etc"), "plain name"),
        (line(id="B", locations=[]), "locations"),
        (line(id="B", locations=[{"file": "a", "start": 0, "end": 1}]), "locations.0.start"),
        (line(id="B", locations=[{"file": "a", "start": 3, "end": 1}]), "end is before start"),
    ],
)
def test_a_bad_line_is_an_error_with_its_number(read, bad, cause):
    with pytest.raises(ConfigError, match=f"cases.jsonl:3: .*{cause}"):
        read(f"{line()}\n\n{bad}\n")


def test_an_empty_manifest_is_an_error(read):
    with pytest.raises(ConfigError, match="lists no cases"):
        read("\n")


def test_filters_combine_and_a_typo_is_an_error(read):
    cases = read("\n".join([line(), line(id="B", language="typescript"), line(id="C", **{"class": "ssrf"})]))

    def kept(languages=(), classes=(), ids=()):
        return "".join(case.id for case in filter_cases(cases, languages, classes, ids))

    assert (kept(), kept(["js/ts"]), kept(["Python"], ["xss"]), kept(ids=["a,c"])) == ("ABC", "B", "A", "AC")
    with pytest.raises(ConfigError, match="--language 'pyton'"):
        kept(["python", "pyton"])
    with pytest.raises(ConfigError, match="all the filters"):
        kept(["js/ts"], ["ssrf"])
