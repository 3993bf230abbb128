"""`amr selectors list`, `show` and `test`, and the errors in a pack."""

import json
import re
from pathlib import Path

import pytest

from amr.catalog.profile import PROFILES

REFERENCE = Path(__file__).parents[2] / "docs/selector-reference.md"
PACK = """\
languages: [python]
selectors:
  - id: acme.debug
    weakness: code-injection
    role: flaw
    title: Debug console | <b>left on</b>
    fix: Remove the call.
    trigger: open_console
    query: '((call function: (identifier) @name) @match (#eq? @name "open_console"))'
    examples:
      match: ["open_console()"]
      no_match: ["close_console(open_console)"]
models:
  - {name: acme.quote, sanitizes: command-injection}
"""


@pytest.fixture
def pack(make_tree):
    return lambda text=PACK: make_tree({"acme.yaml": text}, "packs")


def listed(amr, *arguments):
    result = amr("selectors", "list", "--format", "json", *arguments)
    assert result.returncode == 0, result.stderr
    return {record["id"]: record for record in json.loads(result.stdout)}


@pytest.mark.parametrize("profile", sorted(path.parent.name for path in PROFILES.glob("*/profile.yaml")))
def test_every_shipped_selector_passes_its_examples(amr, profile):
    result = amr("selectors", "test", "--profile", profile)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert result.stdout == f"{len(listed(amr, '--profile', profile))} selectors tested, 0 examples failed\n"


def test_the_reference_page_is_current(amr):
    page = amr("selectors", "list", "--format", "markdown").stdout
    is_current = page == REFERENCE.read_text()
    assert is_current, "Run: amr selectors list --format markdown > docs/selector-reference.md"
    reported = {name for name, record in listed(amr).items() if record["role"] != "mask"}
    assert set(re.findall(r"(?m)^\| `(\S+)` \|", page)) == reported


def test_list_takes_patterns_and_gives_each_selector_its_words(amr):
    header, *rows = amr("selectors", "list", "py.command.*", "go.shell").stdout.strip().split("\n")
    assert header.split() == ["id", "languages", "role", "cwe", "title"]
    assert rows[0].split() == ["go.shell", "go", "sink", "CWE-78", "Command", "injection"]
    assert rows[1:] and all(row.startswith("py.command.") for row in rows[1:])


def test_list_follows_the_profile_and_leaves_out_borrowed_masks(amr):
    records = listed(amr, "--profile", "dead-code")
    assert {record["weakness"] for record in records.values()} == {"unused-private", "unused-public"}
    assert listed(amr, "--profile", "dependency-audit") == {}


def test_a_users_pack_is_listed_by_flag_or_by_setting(amr, pack, monkeypatch):
    record = listed(amr, "--selectors", pack())["acme.debug"]
    assert (record["cwe"], record["fix"]) == ("CWE-94", "Remove the call.")
    monkeypatch.setenv("AMR_SELECTORS", str(pack()))
    page = amr("selectors", "list", "acme.*", "--format", "markdown").stdout
    assert r"| `acme.debug` | python | flaw | **Debug console \| &lt;b>left on&lt;/b>.** Fix: Remove" in page


def test_show_gives_the_words_the_place_the_rule_and_the_examples(amr, pack):
    folder = pack()
    shown = amr("selectors", "show", "acme.debug", "--selectors", folder).stdout
    assert "Class      code-injection, CWE-94, at worst P0\n" in shown
    assert f"Defined    {folder}/acme.yaml:3\n" in shown
    assert "    trigger: open_console\n" in shown
    assert shown.endswith("Matches\n    open_console()\n\nDoes not match\n    close_console(open_console)\n")


def test_show_spells_out_control_characters(amr, pack):
    folder = pack(PACK.replace("Remove the call.", r'"\e[2J"'))
    assert r"Fix        \x1b[2J" in amr("selectors", "show", "acme.debug", "--selectors", folder).stdout


@pytest.mark.parametrize("action", ["list", "show", "test"])
def test_an_id_that_matches_nothing_is_an_error(amr, action):
    result = amr("selectors", action, "py.comand.shell")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Did you mean 'py.command.shell'?" in result.stderr


def test_a_miss_and_a_false_alarm_are_told_apart(amr, pack):
    swapped = PACK.replace("  match:", "  was:").replace("no_match:", "match:").replace("was:", "no_match:")
    folder = pack(swapped)
    result = amr("selectors", "test", "acme.*", "--selectors", folder)
    assert result.returncode == 1
    assert f"{folder}/acme.yaml:11: acme.debug: false alarm" in result.stdout
    assert f"{folder}/acme.yaml:12: acme.debug: missed" in result.stdout


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("fix:", "fixx:", 7, "fixx: unknown key"),
        ("fix:", "title:", 7, "repeated key 'title'"),
        ("sanitizes:", "sanitises:", 14, "sanitises: unknown key"),
        ("#eq?", "#eqq?", 9, "unknown predicate #eqq?"),
        ("(identifier)", "(identifer)", 9, "identifer"),
        ("id: acme.debug", "id: Acme debug", 3, "id: String should match"),
        ("id: acme.debug", "id: py.command.shell", 3, "the id 'py.command.shell' is taken"),
        ("code-injection", "code-injecton", 4, "unknown class 'code-injecton'"),
        ("command-injection", "comand-injection", 14, "unknown class 'comand-injection'"),
        ("[python]", "[pyton]", 1, "unknown language 'pyton'"),
        ("trigger: open_console", "trigger: open(", 8, "not an RE2 pattern"),
    ],
)
def test_a_typo_is_an_error_with_its_file_and_line(amr, pack, make_tree, right, wrong, line, message):
    folder = pack(PACK.replace(right, wrong))
    for command in (("selectors", "list"), ("scan", make_tree({"app.py": "print(1)\n"}))):
        result = amr(*command, "--selectors", folder)
        assert (result.returncode, result.stdout) == (1, "")
        assert f"{folder}/acme.yaml:{line}: " in result.stderr
        assert message in result.stderr
