import io
from dataclasses import replace

from amr.report.formats import write_report
from tests.sample_reports import finding, report
from tests.stored_runs import store


def html(value):
    stream = io.StringIO()
    write_report(value, "html", "P1", stream)
    return stream.getvalue()


def test_one_teams_part_holds_none_of_the_other_code():
    whole = store(report(finding()), ["billing/rates.py"], reply="code of another team")
    for text in ("billing/rates.py", "code of another team"):
        assert text in html(whole)
        assert text not in html(replace(whole, part="owner=@web"))
