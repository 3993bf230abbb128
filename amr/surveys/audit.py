"""The `advisories` survey: one signal for each locked version that an advisory affects."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from amr.errors import ConfigError
from amr.records.coverage import Gap
from amr.records.signals import Flow, Signal, Step
from amr.records.source import ByteRange
from amr.surveys.export import Export, read_export
from amr.surveys.interface import Site, Surveyed
from amr.surveys.inventory import Inventory, Lock, take_inventory
from amr.surveys.locks import Pin
from amr.surveys.osv import RATINGS, Advisory, Package, package_of
from amr.syntax.lines import LineIndex

_CLASSES = ("malicious", "severe-imported", "lesser-imported", "severe-not-imported", "lesser-not-imported")
_SEVERE = RATINGS.index("high")
_MAX_SUMMARY = 120
_SUMMARISED = 5
_ENTRY_BYTES = 120


@dataclass(frozen=True, slots=True)
class _Hit:
    id: str
    rating: int
    fix: str | None
    summary: str


def audit(signals: Sequence[Signal], site: Site) -> Surveyed:
    if missing := [name for name in _CLASSES if name not in site.profile.classes]:
        raise ConfigError(f"{site.profile.folder / 'classes.yaml'} lacks the class {missing[0]!r}")
    inventory = take_inventory(site)
    wanted = {package_of(lock.ecosystem, pin.name) for lock in inventory.locks for pin in lock.pins}
    export = read_export(Path(site.options.advisories or ""), wanted)
    results = [result for lock in inventory.locks for result in _check(lock, export, inventory, site)]
    gaps = [*inventory.gaps, *(result for result in results if isinstance(result, Gap))]
    if not inventory.locks and not gaps:
        gaps.append(Gap("unjudged", "the scanned files hold no lock file"))
    found = [*signals, *(result for result in results if isinstance(result, Signal))]
    return Surveyed(tuple(sorted(found, key=lambda signal: signal.order)), tuple(dict.fromkeys(gaps)))


def _check(lock: Lock, export: Export, inventory: Inventory, site: Site) -> Iterator[Signal | Gap]:
    if lock.pins and lock.ecosystem not in export.ecosystems:
        yield Gap("unjudged", f"the export has no advisories for {lock.ecosystem}", lock.path)
        return
    text, masked = site.snapshot.read(lock.path), site.snapshot.masked(lock.path)
    lines = LineIndex(text)
    seen = set()
    for pin in sorted(lock.pins, key=lambda pin: pin.nested):
        package = package_of(lock.ecosystem, pin.name)
        if not pin.version or package not in export.advisories or (package, pin.version) in seen:
            continue
        seen.add((package, pin.version))
        affecting = []
        for name, advisory in sorted(export.advisories[package].items()):
            try:
                affecting += [advisory] if advisory.affects(package, pin.version) else []
            except ValueError:
                yield Gap("unjudged", f"cannot compare the version of {pin.name} with {name}", lock.path)
        if hits := _distinct(affecting, package, pin.version):
            imported = inventory.import_of(pin, lock)
            span = _locate(pin, text)
            evidence = masked[slice(*span)].decode(errors="replace")
            yield _signal(lock.path, lines.line_at(span[0]), span, evidence, pin, hits, imported)


def _distinct(advisories: Iterable[Advisory], package: Package, version: str) -> list[_Hit]:
    """Worst first. Databases record one flaw under several ids, and the best rated speaks for it."""
    hits: list[_Hit] = []
    known: set[str] = set()
    for advisory in sorted(advisories, key=lambda a: (not a.id.startswith("MAL-"), -a.rating(package))):
        names = {advisory.id, *advisory.aliases}
        if known.isdisjoint(names):
            summary = " ".join(advisory.summary.split())[:_MAX_SUMMARY]
            hits.append(
                _Hit(advisory.id, advisory.rating(package), advisory.fix_for(package, version), summary)
            )
        known |= names
    return hits


def _locate(pin: Pin, text: bytes) -> ByteRange:
    """Of several entries for one name, the one that the version follows most closely."""
    anchor, padded = pin.anchor.encode(), b"\n" + text
    places, start = [], 0
    while (start := padded.find(anchor, start)) >= 0:
        distance = padded[start : start + len(anchor) + _ENTRY_BYTES].find(pin.version.encode())
        places.append((distance < 0, distance, start + len(anchor) - len(anchor.lstrip()) - 1))
        start += len(anchor)
    if places:
        first = min(places)[2]
        return first, first + len(anchor.lstrip())
    first = text.find(pin.name.encode())
    return (first, first + len(pin.name.encode())) if first >= 0 else (0, 1)


def _signal(
    path: str,
    line: int,
    span: ByteRange,
    evidence: str,
    pin: Pin,
    hits: Sequence[_Hit],
    imported: Step | None,
) -> Signal:
    worst, locked = hits[0], f"{pin.name} {pin.version}"
    weight = "severe" if worst.rating >= _SEVERE else "lesser"
    weakness = f"{weight}-{'imported' if imported else 'not-imported'}"
    listed = "; ".join(
        f"{hit.id} ({RATINGS[hit.rating]}, {f'fixed in {hit.fix}' if hit.fix else 'no fix'})"
        + (f" {hit.summary.rstrip('.')}" if hit.summary and index < _SUMMARISED else "")
        for index, hit in enumerate(hits)
    )
    return Signal(
        file=path,
        line=line,
        end_line=line,
        byte_range=span,
        selector_id="advisories.affected-version",
        evidence=evidence,
        role="flaw",
        weakness="malicious" if worst.id.startswith("MAL-") else weakness,
        risk=40 + 10 * worst.rating + 10 * bool(imported),
        scope=(line, line),
        # Part of the finding's id: against a baseline, a new advisory is a new finding.
        scope_name=" ".join([locked, *sorted(hit.id for hit in hits)]),
        flow=Flow("found", steps=(imported, Step(path, line, "locks this version"))) if imported else None,
        title=f"{locked} has {len(hits)} known {'vulnerability' if len(hits) == 1 else 'vulnerabilities'}",
        note=f"{listed}.",
    )
