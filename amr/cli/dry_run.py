"""Printing a dry run."""

from contextlib import redirect_stdout
from typing import TextIO

import orjson

from amr.cli.output import print_table
from amr.records.dry_run import DryRun


def write_dry_run(forecast: DryRun, format_name: str, stream: TextIO) -> None:
    if format_name == "json":
        print(orjson.dumps(forecast, option=orjson.OPT_INDENT_2).decode(), file=stream)
        return
    with redirect_stdout(stream):
        print(
            f"Dry run: {forecast.scanned_files:,} files, {forecast.signals:,} signals, "
            f"{forecast.shards:,} shards, {len(forecast.gaps):,} gaps. Nothing was judged.\n"
        )
        rows = [
            (s.stage, s.model, *_amounts(s.calls, s.input_tokens, s.output_tokens, s.cost_usd))
            for s in forecast.stages
        ]
        total = _amounts(forecast.calls, forecast.tokens.input, forecast.tokens.output, forecast.cost_usd)
        print_table(
            ("stage", "model", "calls", "input tokens", "output tokens", "cost"),
            [*rows, ("total", "", *total)] if rows else [],
            "No model is named, so the scan makes no calls and costs nothing.",
        )
        if forecast.cost_usd is None:
            print("The price is unknown. Give one with --price IN,OUT: US dollars a million tokens.")
        elif rows:
            print("These are estimates. --max-cost USD is a hard cap.")


def _amounts(calls: int, sent: int, received: int, cost: float | None) -> tuple[str, ...]:
    return f"{calls:,}", f"{sent:,}", f"{received:,}", "unknown" if cost is None else f"${cost:,.2f}"
