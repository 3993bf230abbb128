"""Flags that several commands share. Their names are the fields of `ScanOptions`."""

import math
from collections.abc import Callable
from typing import Any

import click

from amr.cli.settings import load_settings
from amr.records.lanes import PROBES, SELECTORS, SOURCE_AGENT
from amr.records.options import ScanOptions
from amr.report.formats import FORMATS

SEVERITIES = click.Choice(["P0", "P1", "P2"])
_DEFAULTS = ScanOptions(())
_COUNT = click.IntRange(min=1)


class _Amount(click.ParamType[float]):
    """click's own range lets `nan` through, which would be no cap at all."""

    name = "amount"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        amount: float = click.FLOAT.convert(value, param, ctx)
        if not 0 <= amount < math.inf:
            self.fail(f"{value!r} is not a number of 0 or more", param, ctx)
        return amount


AMOUNT = _Amount()


class _Price(click.ParamType[tuple[float, float]]):
    name = "price"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[float, float]:
        parts = value.split(",") if isinstance(value, str) else value
        if len(parts) != 2:
            self.fail(f"{value!r} is not two prices, such as 3,15", param, ctx)
        return AMOUNT.convert(parts[0], param, ctx), AMOUNT.convert(parts[1], param, ctx)


def _lanes(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    names = {name.strip() for value in given for name in value.split(",")} - {"", SELECTORS}
    if unknown := names - {PROBES, SOURCE_AGENT}:
        raise click.BadParameter(f"{min(unknown)!r} is not one of {SELECTORS}, {PROBES} and {SOURCE_AGENT}")
    return tuple(sorted(names))


def _flags[Command: Callable[..., Any]](
    *decorators: Callable[[Command], Command],
) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _defaulted[Command: Callable[..., Any]](flag: str, **details: Any) -> Callable[[Command], Command]:
    default = getattr(_DEFAULTS, flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, default=default, show_default=True, **details)


config_flag = click.option(
    "--config",
    metavar="FILE",
    is_eager=True,
    expose_value=False,
    callback=load_settings,
    help="A TOML file of defaults for these flags.",
)
selectors_flag = click.option(
    "--selectors", "selector_dirs", multiple=True, metavar="DIR", help="Also run the selector packs in DIR."
)
profile_flag = _defaulted("--profile", help="A built-in profile, or a path to one.")

executor_flags = _flags(
    _defaulted(
        "--executor",
        type=click.Choice(["auto", "ray", "inline"]),
        help="auto runs inline when that would end before Ray had started.",
    ),
    click.option("--address", metavar="HOST:PORT", help="Run on this Ray cluster, or `auto`."),
    click.option("--runtime-env", metavar="FILE", help="A Ray runtime environment that gives the nodes amr."),
)

target_flags = _flags(
    click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False)),
    config_flag,
    profile_flag,
    selectors_flag,
    click.option("--advisories", metavar="PATH", help="An OSV export for dependency-audit: a folder or zip."),
    click.option("--root", metavar="DIR", help="Report paths from DIR, which holds every PATH."),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out paths, in .gitignore syntax."),
    executor_flags,
)

depth_flag = _defaulted(
    "--depth",
    type=click.Choice(["quick", "standard", "deep"]),
    help="How far down the ranking of signals to go.",
)
batch_size_flag = _defaulted("--batch-size", type=_COUNT, help="The most signals in a shard.")
plan_flags = _flags(depth_flag, batch_size_flag)

max_cost_flag = click.option("--max-cost", type=AMOUNT, metavar="USD", help="A hard cap on the run's spend.")

_provider_flags = _flags(
    click.option("--api-base", metavar="URL", help="The provider's endpoint."),
    click.option("--key-over-http", is_flag=True, help="Send the key to another machine without TLS."),
    _defaulted("--max-concurrency", type=_COUNT, help="Model requests at once."),
    max_cost_flag,
    click.option("--price", type=_Price(), metavar="IN,OUT", help="US dollars a million tokens."),
    click.option("--requests-per-minute", type=_COUNT, help="A cap across all workers."),
    click.option("--tokens-per-minute", type=_COUNT, help="A cap across all workers."),
    _defaulted(
        "--model-timeout", type=click.FloatRange(min=0, min_open=True), help="Seconds for one request."
    ),
)
model_flags = _flags(
    click.option("--model", metavar="NAME", help="A litellm model that judges and reduces."),
    click.option("--map-model", metavar="NAME", help="The model that judges shards."),
    click.option("--reduce-model", metavar="NAME", help="The model that challenges, ranks and chains."),
    _provider_flags,
)
one_model_flags = _flags(
    click.option("--model", metavar="NAME", required=True, help="A litellm model."), _provider_flags
)

lanes_flag = click.option(
    "--lanes",
    multiple=True,
    metavar="NAMES",
    callback=_lanes,
    help=f"Let the model explore too: {PROBES}, {SOURCE_AGENT}, or both with a comma.",
)
sandbox_path_flag = click.option(
    "--sandbox-path",
    "sandbox_paths",
    multiple=True,
    metavar="DIR",
    help="Let the sandbox read and import from DIR, such as site-packages or node_modules.",
)
lane_flags = _flags(
    lanes_flag,
    click.option("--sandbox", is_flag=True, help="Give the source agent a shell, in a throwaway sandbox."),
    sandbox_path_flag,
)

gate_flags = _flags(
    _defaulted("--severity-threshold", type=SEVERITIES, help="The least severity that fails the gate."),
    click.option("--decisions", metavar="FILE", help="Apply the rejections that `amr triage export` wrote."),
    click.option(
        "--inline-suppressions", is_flag=True, help="Honour `amr: ignore[...]` comments in the code."
    ),
    click.option("--auto-promote", type=SEVERITIES, help="Promote unrefuted findings at or above this."),
)
review_flags = _flags(
    gate_flags,
    click.option("--baseline", metavar="REPORT", help="Gate only on what is new since this JSON report."),
    click.option("--since", metavar="REF", help="Gate only on what is new since the branch left REF."),
)

report_flags = _flags(
    click.option(
        "--format", "format_name", type=click.Choice(FORMATS), default="terminal", show_default=True
    ),
    click.option("-o", "--output", metavar="FILE", help="Write the report here, not to stdout."),
)

run_flags = _flags(
    click.option("--dry-run", is_flag=True, help="Estimate calls, tokens and cost, and judge nothing."),
    click.option("--exit-zero", is_flag=True, help="Exit 0 once a report is written, whatever it says."),
    click.option("--run-id", metavar="ID", help="Store the run under this name."),
)


def scan_options(paths: tuple[str, ...], model: str | None = None, **flags: Any) -> ScanOptions:
    for stage in ("map_model", "reduce_model"):
        flags[stage] = flags.get(stage) or model
    return ScanOptions(paths or (".",), **flags)
