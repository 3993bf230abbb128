"""Selectors described for a reader: one in full, or all of them as a reference page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import indent

from amr.catalog.entries import Entry
from amr.catalog.profile import Profile, Weakness

_INTRODUCTION = """\
# Selector reference

The selectors of the `{profile}` profile, by class. `amr selectors list --format markdown` writes this page
from the packs. `amr selectors show ID` adds a selector's patterns and examples.

A `flaw` is wrong as it stands, a `sink` is wrong if untrusted data reaches it, and a `hint` marks code for a
model to read. Severity is the worst that a finding can be. A row gives only what differs from its class.
"""
_OWN_WORDS = {"title", "cwe", "severity", "why", "fix"}


def record_of(entry: Entry) -> dict[str, object]:
    selector = entry.selector
    return {
        "id": selector.id,
        "languages": entry.loaded.pack.languages,
        "weakness": selector.weakness,
        "role": selector.role,
        "risk": selector.risk,
        **(entry.described.model_dump(include=_OWN_WORDS) if entry.described else {}),
        "pack": str(entry.loaded.path),
    }


def in_full(entry: Entry) -> Iterator[str]:
    import yaml

    selector, described = entry.selector, entry.described
    facts = {
        "Languages": ", ".join(entry.loaded.pack.languages),
        "Role": f"{selector.role}, risk {selector.risk:g}",
    }
    if described:
        facts["Class"] = f"{selector.weakness}, {described.cwe}, at worst {described.severity}"
        facts |= {"Why": described.why, "Fix": described.fix}
    facts["Defined"] = entry.loaded.where(selector)
    yield f"{selector.id}: {described.title if described else 'Hides its matches'}\n"
    yield from (f"{label:<11}{text}" for label, text in facts.items())
    shown = {"id", "weakness", "role", "risk", "examples", *_OWN_WORDS}
    rule = selector.model_dump(mode="json", exclude=shown, exclude_defaults=True)
    blocks = {
        "Rule": [yaml.safe_dump(rule, sort_keys=False, allow_unicode=True, width=float("inf"))],
        "Matches": selector.examples.match,
        "Does not match": selector.examples.no_match,
    }
    for heading, texts in blocks.items():
        yield f"\n{heading}"
        yield "\n\n".join(indent(text.rstrip(), "    ") for text in texts)


def reference_page(entries: Sequence[Entry], profile: Profile) -> Iterator[str]:
    by_class: defaultdict[str, list[str]] = defaultdict(list)
    for entry in entries:
        if entry.described:
            selector = entry.selector
            notes = _differences(entry.described, profile.classes[selector.weakness])
            cells = f"`{selector.id}`", ", ".join(entry.loaded.pack.languages), selector.role, notes
            by_class[selector.weakness].append(f"| {' | '.join(cells)} |")
    yield _INTRODUCTION.format(profile=profile.name)
    yield ", ".join(f"[{name}](#{name})" for name in sorted(by_class))
    for name, rows in sorted(by_class.items()):
        usual = profile.classes[name]
        yield f"\n## {name}\n"
        yield f"**{_inline(usual.title)}** ({usual.cwe}, {usual.severity}). {_inline(usual.why)}"
        yield f"\nFix: {_inline(usual.fix)}\n"
        yield "| Selector | Languages | Role | Notes |\n| --- | --- | --- | --- |"
        yield from rows


def _differences(own: Weakness, usual: Weakness) -> str:
    parts = (
        own.title != usual.title and f"**{_inline(own.title)}.**",
        own.cwe != usual.cwe and f"{own.cwe}.",
        own.severity != usual.severity and f"{own.severity}.",
        own.why != usual.why and _inline(own.why),
        own.fix != usual.fix and f"Fix: {_inline(own.fix)}",
    )
    return " ".join(part for part in parts if part)


def _inline(text: str) -> str:
    """A pack's words are Markdown already, but must not end a table's cell or open a tag."""
    parts = " ".join(text.split()).replace("|", r"\|").split("`")
    return "`".join(part if index % 2 else part.replace("<", "&lt;") for index, part in enumerate(parts))
