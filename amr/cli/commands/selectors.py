"""`amr selectors`."""

from fnmatch import fnmatchcase

import click

from amr.cli.author import author
from amr.cli.options import profile_flag, selectors_flag
from amr.errors import ConfigError


@click.group("selectors")
def command() -> None:
    """List, read and test selectors."""


command.add_command(author)


@command.command("test")
@click.argument("patterns", nargs=-1, metavar="[ID]...")
@profile_flag
@selectors_flag
def test(patterns: tuple[str, ...], profile: str, selector_dirs: tuple[str, ...]) -> int:
    """Run the examples of the selectors whose ids match, such as 'py.*'."""
    from amr.catalog.catalog import load_catalog
    from amr.catalog.profile import load_profile
    from amr.examples import run_examples
    from amr.select.validation import check_queries

    catalog = load_catalog(load_profile(profile), None, selector_dirs)
    # Other profiles borrow the secret selectors as masks, which their examples do not describe.
    borrowed = {
        selector.id
        for loaded in catalog.packs
        for selector in loaded.pack.selectors
        if loaded.built_in and selector.weakness not in catalog.profile.classes
    }
    ids = set()
    for pattern in patterns or ("*",):
        matching = {name for name in catalog.selectors if fnmatchcase(name, pattern)} - borrowed
        if not matching:
            raise ConfigError(f"no selector matches {pattern!r}", "`amr selectors list` shows the ids.")
        ids |= matching
    check_queries(loaded for loaded in catalog.packs if any(s.id in ids for s in loaded.pack.selectors))
    failures = run_examples(catalog, ids)
    for failure in failures:
        click.echo(str(failure))
    click.echo(f"{len(ids)} selectors tested, {len(failures)} examples failed")
    return 1 if failures else 0
