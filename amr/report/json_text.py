"""The JSON report, and the serializer of the other JSON formats."""

import json
import re
from typing import TextIO

import orjson

from amr.records.findings import Severity
from amr.records.report import Report

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


def write(report: Report, threshold: Severity, stream: TextIO) -> None:
    stream.write(ascii_json(report) + "\n")


def ascii_json(value: object, *, indent: bool = True) -> str:
    """ASCII, so that a bidirectional or C1 control stays inert when the JSON is printed."""
    text = orjson.dumps(value, option=orjson.OPT_INDENT_2 if indent else 0).decode()
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], text)
