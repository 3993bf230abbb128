"""The report formats, by name."""

from importlib import import_module
from io import TextIOWrapper
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from amr.records.findings import Severity
    from amr.records.report import Report

_RENDERERS = {
    "terminal": "amr.report.terminal",
    "json": "amr.report.json_text",
    "markdown": "amr.report.markdown",
    "sarif": "amr.report.sarif",
    "gitlab": "amr.report.gitlab",
    # The HTML report is the review page in one file.
    "html": "amr.web.export",
}
FORMATS = tuple(_RENDERERS)


def write_report(report: Report, format_name: str, threshold: Severity, stream: TextIO) -> None:
    if isinstance(stream, TextIOWrapper):
        # A terminal keeps its own encoding. Every other format is UTF-8, whatever the locale.
        stream.reconfigure(encoding=None if format_name == "terminal" else "utf-8", errors="backslashreplace")
    import_module(_RENDERERS[format_name]).write(report, threshold, stream)
