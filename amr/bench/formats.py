"""The benchmark's output formats."""

from collections.abc import Collection

import orjson

from amr.bench import curve, terminal
from amr.bench.results import Results


def render(results: Results, format_name: str, sections: Collection[str]) -> str:
    if format_name == "json":
        return orjson.dumps(results, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()
    if format_name == "svg":
        return curve.svg(results.curves, results.tool)
    return terminal.render(results, sections)
