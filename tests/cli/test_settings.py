import json

import pytest


@pytest.fixture
def root(make_tree):
    return make_tree({"a.py": "x = 1\n", "b.py": "y = 1\n"})


def test_a_flag_beats_a_variable_which_beats_the_file(amr, root, tmp_path, monkeypatch):
    (tmp_path / "config/amr").mkdir(parents=True)
    settings = 'format = "json"\r\ndepth = "quick"\r\nexclude = ["b.py"]\r\n'
    (tmp_path / "config/amr/config.toml").write_bytes(settings.encode("utf-16"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    report = json.loads(amr("scan", root).stdout)
    assert (report["depth"], report["coverage"]["skipped"]) == ("quick", {"excluded": 1})
    monkeypatch.setenv("AMR_DEPTH", "deep")
    assert json.loads(amr("scan", root).stdout)["depth"] == "deep"
    assert json.loads(amr("scan", root, "--depth", "standard").stdout)["depth"] == "standard"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max-cots = 5", "unknown key 'max-cots'\nDid you mean 'max-cost'?"),
        ('depth = "bottomless"', "amr.toml: depth: 'bottomless' is not one of"),
        ("max-cost = nan", "not a number of 0 or more"),
        ("depth = [1]", "expected a single value"),
        ("\ndepth = ", "amr.toml: Invalid value"),
    ],
)
def test_a_bad_file_is_an_error(amr, root, tmp_path, text, message):
    (tmp_path / "amr.toml").write_text(text)
    done = amr("scan", root, "--config", tmp_path / "amr.toml")
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_a_misspelt_variable_is_an_error(amr, root, monkeypatch):
    monkeypatch.setenv("AMR_SERVICE_HOST", "set by a platform")
    monkeypatch.setenv("AMR_MAXCOST", "5")
    done = amr("scan", root)
    assert done.returncode == 1
    assert "Did you mean AMR_MAX_COST?" in done.stderr
