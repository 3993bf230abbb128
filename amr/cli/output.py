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


listing_format_flag = click.option(
    "--format", "format_name", type=click.Choice(["terminal", "json"]), default="terminal", show_default=True
)


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]], empty: str = "") -> None:
    """Plain columns that are never cut or wrapped, so that an id can be copied and a row grepped."""
    from amr.report.escaping import visible

    if not rows:
        click.echo(empty, nl=bool(empty))
        return
    cells = [[visible("" if cell is None else str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in cells]
    click.secho(lines[0], bold=True)
    click.echo("\n".join(lines[1:]) + "\n")
