import io
import json
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from amr.records.coverage import Coverage, Gap
from amr.records.findings import Snippet
from amr.report.formats import FORMATS, write_report
from amr.report.terminal import print_finding
from tests.sample_reports import HOSTILE, MARKUP, finding, full_report, hostile_report, report


def render(value, format_name):
    stream = io.StringIO()
    write_report(value, format_name, "P1", stream)
    return stream.getvalue()


@pytest.mark.parametrize("format_name", FORMATS)
def test_every_format_shows_all_that_the_report_holds(format_name):
    text = render(full_report(), format_name).replace("\\", "")
    for expected in (
        *("app/views.py", "app/api.py", "strips quotes only", "Bind the values.", "can reach /search"),
        *("8.1", "An allowlist guards it.", "@payments", "known", "carried", "The key forges a login."),
        *("app/maybe.py", "app/mended.py", "The value is a number.", "One decision matches nothing."),
        *("parse_failure", "app/broken.py", "timed out", "data/huge.js", "too-large", "needs-model"),
        *("app/gone.py", "The file is gone.", "it matches its safe example"),
    ):
        assert expected in text
    assert ("Only admins reach it." in text) == (format_name != "sarif")


@pytest.mark.parametrize("format_name", FORMATS)
def test_no_control_character_survives(format_name):
    text = render(hostile_report(), format_name)
    assert not re.search("[\x00-\x08\x0b-\x1f\x80-\x9f\u202e]", text)
    assert not re.search(r"(?m)^\s*::error", text)


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_stream_that_is_not_utf8_gets_the_report(format_name):
    raw = io.BytesIO()
    stream = io.TextIOWrapper(raw, encoding="ascii")
    write_report(report(finding(title="数据")), format_name, "P1", stream)
    stream.flush()
    assert re.search(r"数据|\\u6570\\u636e", raw.getvalue().decode())


def test_json_keeps_text_exactly():
    assert (
        json.loads(render(hostile_report(HOSTILE + "😀"), "json"))["findings"][0]["title"] == HOSTILE + "😀"
    )


@pytest.mark.parametrize("format_name", ["terminal", "markdown"])
def test_the_headline_never_calls_an_incomplete_scan_passed(format_name):
    incomplete = Coverage(False, gaps=(Gap("budget", "out of money"),))
    assert "Passed" in render(report(finding(severity="P2")), format_name)
    assert "Incomplete: 1 gap" in render(report(coverage=incomplete), format_name)
    assert "Passed" not in render(report(coverage=incomplete), format_name)
    assert "Coverage is incomplete" in render(report(finding(), coverage=incomplete), format_name)


def test_terminal_prints_rich_markup_as_it_is():
    assert MARKUP in render(report(finding(title=MARKUP)), "terminal")


def test_terminal_carets_sit_under_the_sink_after_tabs_and_wide_text():
    stream = io.StringIO()
    print_finding(finding(snippet=Snippet(12, ("\t数 = run(x)",)), columns=(6, 12)), stream)
    code, carets = stream.getvalue().splitlines()[3:5]
    assert carets.index("^") == code.index("run") + 1
    assert carets.count("^") == len("run(x)")


def test_terminal_counts_what_a_long_list_leaves_out():
    gaps = tuple(Gap("unjudged", "needs a model", f"{n}.go") for n in range(100))
    assert "and 60 more" in render(report(coverage=Coverage(False, gaps=gaps)), "terminal")


def test_a_long_report_counts_its_findings_by_kind_worst_first():
    many = report(
        *(finding(f"x{n}", severity="P2", title="Debug mode", file=f"s{n}.py") for n in range(3)),
        finding(file="deep/" * 30 + "db.py"),
    )
    assert re.search(
        r"P0  1  SQL injection  \.\.\.\S+db\.py:12\n. P2  3  Debug mode     s0", render(many, "terminal")
    )
    markdown = render(many, "markdown")
    assert markdown.index("- **P2** Debug mode: `s0.py:12` and 2 more") < markdown.index("## Coverage")


def markdown_structure(text):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    flat = [part for token in tokens for part in token.children or [token]]
    return [token.type for token in flat if token.type not in ("text", "code_inline")]


PIECES = [*"`*_[]()<>!#\\|~-+=&@\n\t ", "```", "1.", "1)", "<b>", "](u)", "---", "http://a.b", "x"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip))
@example(HOSTILE)
def test_no_text_changes_the_structure_of_markdown(text):
    assert markdown_structure(render(hostile_report(text), "markdown")) == markdown_structure(
        render(hostile_report("plain"), "markdown")
    )


def test_markdown_neither_mentions_nor_links():
    text = render(report(finding(root_cause="Tell @admin, see https://example.invalid and #12")), "markdown")
    assert "Tell `@admin,` see `https://example.invalid` and `#12`" in text


def test_gitlab_report_has_the_required_fields():
    document = json.loads(render(full_report(), "gitlab"))
    scan = document["scan"]
    assert (document["version"], scan["type"], scan["status"]) == ("15.2.1", "sast", "failure")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", scan["start_time"])
    assert scan["scanner"]["vendor"]["name"] and scan["analyzer"]["version"]
    assert sum(message["level"] == "warn" for message in scan["messages"]) == 2
    assert [v["severity"] for v in document["vulnerabilities"]] == ["High", "Medium", "Critical", "Critical"]
    assert len({v["id"] for v in document["vulnerabilities"]}) == 4


def test_gitlab_report_keeps_to_the_limits_and_the_repository_root():
    document = json.loads(
        render(report(finding(title="t" * 900, fix="*" * 9000), path_prefix="svc/"), "gitlab")
    )
    (entry,) = document["vulnerabilities"]
    assert document["scan"]["status"] == "success"
    assert len(entry["name"]) <= 255 and len(entry["solution"]) <= 7000
    assert entry["location"] == {"file": "svc/app/db.py", "start_line": 12, "end_line": 12}
