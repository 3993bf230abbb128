"""Scoring another tool's SARIF. Each flagged file counts as sent whole, as such tools send it to a model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from posixpath import normpath
from urllib.parse import unquote

from amr.bench.manifest import Case
from amr.bench.observation import Cut, Observation, SeenFinding, SeenSignal, SentExcerpt, Span
from amr.bench.recall import Outcomes, sum_up
from amr.bench.results import Results
from amr.bench.trees import Missing, Tree, count_source_lines, locate
from amr.errors import AmrError, ConfigError
from amr.execute.interface import Failure
from amr.lanes.saved.sarif_log import Physical, Result, Run, read_log

_SUFFIXES = (".sarif", ".sarif.json", ".json")
_LAST_LINE = 1 << 30


def measure_sarif(cases: Sequence[Case], listed: Sequence[Case], checkouts: Path, source: Path) -> Results:
    """`listed` is the whole manifest: one log may hold the results of cases that a filter left out."""
    logs = _logs_in_folder(cases, source) if source.is_dir() else _split(listed, source)
    names = sorted({run.tool.driver.name for runs in logs.values() for run in runs})
    tool = " + ".join(names) or "no tool"

    def outcomes() -> Outcomes:
        for case in cases:
            tree = locate(case, checkouts) if case.id in logs else Missing(f"no SARIF for it in {source}")
            try:
                yield case, tree if isinstance(tree, Missing) else _observe(logs[case.id], tree, tool)
            except (AmrError, OSError) as error:
                yield case, Failure.of(error)

    return sum_up(cases, outcomes(), tool, None)


def _logs_in_folder(cases: Sequence[Case], folder: Path) -> dict[str, list[Run]]:
    paths = {case.id: [folder / (case.id + suffix) for suffix in _SUFFIXES] for case in cases}
    found = {name: next(filter(Path.is_file, candidates), None) for name, candidates in paths.items()}
    return {name: read_log(path) for name, path in found.items() if path}


def _split(cases: Sequence[Case], path: Path) -> dict[str, list[Run]]:
    """One log for all cases comes from one scan of the folder that holds a folder for each."""
    runs = read_log(path)
    logs: dict[str, list[Run]] = {case.id: [] for case in cases}
    for run in runs:
        results: defaultdict[str, list[Result]] = defaultdict(list)
        for result in run.results or ():
            for place in result.places[:1]:
                parts = _parts(run.uri_of(place))
                results[next((part for part in parts if part in logs), "")].append(result)
        for name, own in logs.items():
            own.append(run if run.results is None else run.model_copy(update={"results": results[name]}))
    if any(run.results for run in runs) and not any(run.results for own in logs.values() for run in own):
        if len(cases) == 1:
            return {cases[0].id: runs}
        raise ConfigError(
            f"no path in {path} goes through a folder named for a case",
            "Give --sarif a folder that holds a CASE.sarif for each case.",
        )
    return logs


@lru_cache(maxsize=4096)
def _parts(uri: str) -> tuple[str, ...]:
    return tuple(normpath(unquote(uri).replace("\\", "/")).split("/"))


def _observe(runs: Sequence[Run], tree: Tree, tool: str) -> Observation | Failure:
    if not runs or any(run.results is None for run in runs):
        return Failure("the SARIF holds no results array: the tool did not finish")
    paths = tree.paths

    def spans(run: Run, places: Sequence[Physical]) -> Iterator[Span]:
        for place in places:
            parts = _parts(run.uri_of(place))
            # The tool may have run anywhere, so the longest tail that names a file of the tree counts.
            tails = ("/".join(parts[start:]) for start in range(len(parts)))
            file = next((tail for tail in tails if tail in paths), "")
            yield Span(file, *place.region.lines)

    findings = [
        SeenFinding(run.rule_of(result), tuple(spans(run, result.places)))
        for run in runs
        for result in run.results or ()
        if result.is_reported
    ]
    placed = [(finding.selector, finding.places[0]) for finding in findings if finding.places]
    signals = tuple(SeenSignal(at.file, at.start, rule, "result") for rule, at in placed if at.file)
    if placed and not signals:
        return Failure("no path in the SARIF names a file of this tree")
    with tree.on_disk() as root:
        source_lines = count_source_lines(root)
    flagged: defaultdict[str, set[str]] = defaultdict(set)
    for signal in signals:
        flagged[signal.file].add(signal.selector)
    excerpts = tuple(
        SentExcerpt(Span(file, 1, _LAST_LINE), source_lines.get(file, 0), tuple(sorted(rules)))
        for file, rules in sorted(flagged.items())
    )
    cut = Cut(excerpts, tuple(range(len(signals))))
    return Observation(sum(source_lines.values()), signals, {tool: cut}, tuple(findings))
