"""Printing for commands other than the reports."""

import sys
from collections.abc import Iterable, Sequence

import click

from amr.records.coverage import Gap


def print_json_lines(records: Iterable[object]) -> None:
    import orjson

    sys.stdout.buffer.writelines(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)


def warn_of_gaps(gaps: Sequence[Gap]) -> None:
    """Names each gap on stderr, since a list with holes must not look whole."""
    for gap in gaps:
        click.echo(f"gap: {gap.kind}: {gap.file!r}: {gap.detail}", err=True)
