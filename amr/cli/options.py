"""Flags that several commands share. Their names are the fields of `ScanOptions`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from amr.records.options import ScanOptions

Command = TypeVar("Command", bound=Callable[..., Any])
_DEFAULTS = ScanOptions(())


def _flags(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


selectors_flag = click.option(
    "--selectors", "selector_dirs", multiple=True, metavar="DIR", help="Also run the selector packs in DIR."
)
profile_flag = click.option(
    "--profile", default=_DEFAULTS.profile, show_default=True, help="A built-in profile, or a path to one."
)

executor_flags = _flags(
    click.option(
        "--executor",
        type=click.Choice(["auto", "ray", "inline"]),
        default=_DEFAULTS.executor,
        show_default=True,
        help="auto runs inline when that would end before Ray had started.",
    ),
    click.option("--address", metavar="HOST:PORT", help="Run on this Ray cluster."),
)

target_flags = _flags(
    click.argument("paths", nargs=-1, metavar="[PATH]..."),
    profile_flag,
    selectors_flag,
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out paths, in .gitignore syntax."),
    executor_flags,
)

plan_flags = _flags(
    click.option(
        "--depth",
        type=click.Choice(["quick", "standard", "deep"]),
        default=_DEFAULTS.depth,
        show_default=True,
        help="How far down the ranking of signals to go.",
    ),
    click.option(
        "--batch-size",
        type=click.IntRange(min=1),
        default=_DEFAULTS.batch_size,
        show_default=True,
        help="The most signals in a shard.",
    ),
)


def scan_options(paths: tuple[str, ...], **flags: Any) -> ScanOptions:
    return ScanOptions(paths or (".",), **flags)
