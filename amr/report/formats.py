"""The report formats, by name."""

from typing import TextIO

import orjson

from amr.records.findings import Severity
from amr.records.report import Report


def write_report(report: Report, format_name: str, threshold: Severity, stream: TextIO) -> None:
    stream.write(orjson.dumps(report, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode())
