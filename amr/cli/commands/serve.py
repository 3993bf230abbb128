"""`amr serve`."""

import gc
from pathlib import Path

import click

from amr.cli.options import AMOUNT, _Price


@click.command("serve")
@click.argument(
    "roots",
    nargs=-1,
    metavar="[ROOT]...",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--model", "models", multiple=True, help="A model that the page may call. Repeat for more.")
@click.option("--api-base", metavar="URL", help="The endpoint of those models.")
@click.option("--max-cost", type=AMOUNT, metavar="USD", help="The cap of each run.")
@click.option("--price", type=_Price(), metavar="IN,OUT", help="US dollars a million tokens.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, show_default=True, help="0 takes any free port."
)
@click.option(
    "--allow-host", "other_hosts", multiple=True, metavar="HOST[:PORT]", help="Another name of this server."
)
def command(
    roots: tuple[Path, ...],
    models: tuple[str, ...],
    api_base: str | None,
    max_cost: float | None,
    price: tuple[float, float] | None,
    host: str,
    port: int,
    other_hosts: tuple[str, ...],
) -> int:
    """Review stored runs in a local web page, and start scans under each ROOT."""
    from contextlib import suppress

    from amr.web.launcher import Allowance
    from amr.web.server import Server

    server = Server(Allowance(roots, models, api_base, max_cost, price), host, port, other_hosts)
    click.echo(server.url)
    click.echo("Open that address; its token is the only key. Ctrl-C stops the server.", err=True)
    if host not in ("127.0.0.1", "localhost", "::1"):
        click.echo(f"Warning: traffic to {host} is not encrypted. Prefer an SSH tunnel.", err=True)
    # Or each full collection, while a long queue loads, would walk every imported module again.
    gc.freeze()
    with suppress(KeyboardInterrupt):
        server.run()
    return 0
