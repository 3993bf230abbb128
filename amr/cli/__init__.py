"""The `amr` command. Each subcommand is a module that imports its work only when it runs."""

import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import click

from amr import __version__
from amr.cli import commands
from amr.collector import collect_less_often, skip_last_collection
from amr.errors import AmrError
from amr.report.escaping import visible

_COULD_NOT_RUN = 1
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"amr.cli.commands.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="amr")
def cli() -> None:
    """Scan a repository for vulnerabilities, and say exactly what was not covered."""


def main() -> None:
    # An empty or relative entry would import modules from the scanned tree.
    sys.path[:] = [entry for entry in sys.path if os.path.isabs(entry)]
    collect_less_often()
    try:
        sys.exit(cli.main(prog_name="amr", standalone_mode=False))
    except click.ClickException as error:
        # click's own code for bad usage is 2, which here means findings.
        error.show()
        sys.exit(_COULD_NOT_RUN)
    except click.Abort:
        sys.exit(_INTERRUPTED)
    except AmrError as error:
        message = "\n".join(map(visible, str(error).split("\n")))
        click.echo(f"Error: {message}", err=True)
        sys.exit(_COULD_NOT_RUN)
    finally:
        skip_last_collection()
