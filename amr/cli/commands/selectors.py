"""`amr selectors`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from amr.cli.author import author
from amr.cli.options import config_flag, profile_flag, selectors_flag
from amr.cli.output import print_json_lines, print_table

if TYPE_CHECKING:
    from amr.catalog.catalog import Catalog
    from amr.catalog.entries import Entry


@click.group("selectors")
def command() -> None:
    """List, read, test and write selectors."""


command.add_command(author)


@command.command("list")
@click.argument("patterns", nargs=-1, metavar="[ID]...")
@config_flag
@profile_flag
@selectors_flag
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["terminal", "json", "markdown"]),
    default="terminal",
    show_default=True,
)
def list_(patterns: tuple[str, ...], profile: str, selector_dirs: tuple[str, ...], format_name: str) -> None:
    """List the selectors whose ids match, such as 'py.*'."""
    from amr.report.selector_pages import record_of, reference_page

    catalog, entries = _load(patterns, profile, selector_dirs)
    if format_name == "json":
        print_json_lines([list(map(record_of, entries))])
    elif format_name == "markdown":
        _print(reference_page(entries, catalog.profile))
    else:
        print_table(("id", "languages", "role", "cwe", "title"), list(map(_row, entries)))


@command.command("show")
@click.argument("pattern", metavar="ID")
@config_flag
@profile_flag
@selectors_flag
def show(pattern: str, profile: str, selector_dirs: tuple[str, ...]) -> None:
    """Show what a selector finds, why that matters, the fix, its rule and its examples."""
    from amr.report.selector_pages import in_full

    _, entries = _load((pattern,), profile, selector_dirs)
    _print(["\n\n".join("\n".join(in_full(entry)) for entry in entries)])


@command.command("test")
@click.argument("patterns", nargs=-1, metavar="[ID]...")
@config_flag
@profile_flag
@selectors_flag
def test(patterns: tuple[str, ...], profile: str, selector_dirs: tuple[str, ...]) -> int:
    """Run the examples of the selectors whose ids match, such as 'py.*'."""
    from amr.examples import run_examples
    from amr.select.validation import check_queries

    catalog, entries = _load(patterns, profile, selector_dirs)
    check_queries({entry.loaded.path: entry.loaded for entry in entries if entry.loaded.built_in}.values())
    failures = run_examples(catalog, {entry.selector.id for entry in entries})
    _print([*map(str, failures), f"{len(entries)} selectors tested, {len(failures)} examples failed"])
    return 1 if failures else 0


def _load(
    patterns: tuple[str, ...], profile: str, selector_dirs: tuple[str, ...]
) -> tuple[Catalog, list[Entry]]:
    from amr.catalog.catalog import load_catalog
    from amr.catalog.entries import entries_of
    from amr.catalog.profile import load_profile
    from amr.select.validation import check_queries

    catalog = load_catalog(load_profile(profile), None, selector_dirs)
    check_queries(loaded for loaded in catalog.packs if not loaded.built_in)
    return catalog, entries_of(catalog, patterns)


def _row(entry: Entry) -> tuple[str, ...]:
    selector, described = entry.selector, entry.described
    words = (described.cwe, described.title) if described else ("", "")
    names = entry.loaded.pack.languages
    languages = ",".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} more"
    return selector.id, languages, selector.role, *words


def _print(texts: Iterable[str]) -> None:
    """A pack may be a model's work, so its control characters are spelt out."""
    from amr.report.escaping import visible_code

    click.echo("\n".join(map(visible_code, "\n".join(texts).split("\n"))))
