"""Running each selector's examples through the real select and flow stages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from amr.catalog.catalog import Catalog, LoadedPack
from amr.catalog.languages import languages
from amr.catalog.packs import ANY_LANGUAGE, Selector
from amr.execute.inline import InlineExecutor
from amr.flow.stage import trace
from amr.records.signals import Signal
from amr.select.stage import select
from amr.snapshot.capture import SnapshotBuilder


@dataclass(frozen=True, slots=True)
class Example:
    loaded: LoadedPack
    selector: Selector
    must_match: bool
    number: int
    code: str

    @property
    def project(self) -> str:
        """Each example is a project of its own, so that no flow crosses from one to another."""
        return f"{self.selector.id}/{self.kind}{self.number}"

    @property
    def kind(self) -> str:
        return "match" if self.must_match else "no_match"

    @property
    def path(self) -> str:
        language = self.loaded.pack.languages[0]
        suffix = "txt" if language == ANY_LANGUAGE else next(iter(languages()[language].suffixes), "txt")
        return f"{self.project}/{self.selector.examples.file or f'code.{suffix}'}"


@dataclass(frozen=True, slots=True)
class ExampleFailure:
    example: Example
    problem: str

    def __str__(self) -> str:
        example = self.example
        where = example.loaded.where(example.selector, "examples", example.kind, example.number)
        return f"{where}: {example.selector.id}: {self.problem}"


def examples_of(catalog: Catalog, ids: Collection[str]) -> Iterator[Example]:
    for loaded in catalog.packs:
        for selector in (selector for selector in loaded.pack.selectors if selector.id in ids):
            for must_match, codes in ((True, selector.examples.match), (False, selector.examples.no_match)):
                yield from (Example(loaded, selector, must_match, n, code) for n, code in enumerate(codes))


def run_examples(catalog: Catalog, ids: Collection[str]) -> list[ExampleFailure]:
    examples = sorted(examples_of(catalog, ids), key=lambda example: example.path)
    builder = SnapshotBuilder(catalog.profile.walk)
    for example in examples:
        builder.add(example.path, example.code.encode(), example.project)
    executor = InlineExecutor()
    selection = select(builder.finish(), catalog, executor)
    traced = trace(selection.signals, selection.snapshot, catalog, executor)
    fired = {(signal.file, signal.selector_id) for signal in traced.signals if _counts(signal, catalog)}
    gaps = {gap.file: gap.detail for gap in (*selection.gaps, *traced.gaps)}
    failures = []
    for example in examples:
        if example.selector.role == "mask":
            matched = example.path in selection.snapshot.secrets
        else:
            matched = (example.path, example.selector.id) in fired
        if example.path in gaps:
            failures.append(ExampleFailure(example, gaps[example.path]))
        elif matched != example.must_match:
            failures.append(ExampleFailure(example, "false alarm" if matched else "missed"))
    return failures


def _counts(signal: Signal, catalog: Catalog) -> bool:
    """A flow sink counts when a flow reaches it; any other signal, unless it was shown harmless."""
    outcome = signal.flow.outcome if signal.flow else None
    if catalog.selectors[signal.selector_id].sinks and signal.role != "hint":
        return outcome == "found"
    return not signal.constant and outcome != "harmless"
