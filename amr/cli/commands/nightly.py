"""`amr nightly`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from amr.errors import ConfigError

if TYPE_CHECKING:
    from amr.nightly.config import Config


@click.command("nightly")
@click.argument("path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Check the file, and scan nothing.")
@click.option("--exit-zero", is_flag=True, help="Exit 0 on findings and gaps, as schedulers expect.")
def command(path: Path, check: bool, exit_zero: bool) -> int:
    """Update and scan the repositories that CONFIG lists, and say what changed since the last run.

    Exits 2 on a new finding at the threshold, 3 on a new gap or a failed repository, 1 if none was scanned.
    """
    from amr.cli.output import print_table
    from amr.cli.reporting import stopping_on_signals
    from amr.gate import Exit
    from amr.nightly import summary
    from amr.nightly.config import load_config
    from amr.nightly.night import run_night
    from amr.report.escaping import visible_prose

    config = load_config(path)
    _check_flags(config, path)
    webhook = config.webhook_url()
    if check:
        click.echo(f"{path} is valid.")
        return Exit.CLEAN
    with stopping_on_signals():
        night, folder = run_night(config, path.absolute().parent, lambda text: click.echo(text, err=True))
    print_table(summary.HEADER, list(summary.rows(night)))
    for result in night.repositories.values():
        if result.error:
            click.echo(f"{result.name}: {visible_prose(result.error)}")
    click.echo(f"{summary.headline(night)}\nReports: {folder}")
    if webhook:
        from amr.nightly.webhook import post_summary

        post_summary(webhook, night)
    return Exit.CLEAN if exit_zero and night.exit_code != Exit.COULD_NOT_RUN else night.exit_code


def _check_flags(config: Config, path: Path) -> None:
    """A mistyped flag shows now, and not as every repository's failure."""
    from contextlib import chdir

    from amr.cli.commands.scan import command as scan

    with chdir(path.parent):
        for repository in config.repositories:
            try:
                scan.make_context("scan", config.scan_arguments(repository))
            except click.UsageError as error:
                raise ConfigError(f"{path}: scan: {error.format_message()}") from None
