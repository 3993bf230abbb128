"""A whole benchmark, in order: locate the trees, observe each, score the cases, sum up."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from amr import __version__
from amr.bench.fan_out import observe_all
from amr.bench.manifest import Case
from amr.bench.observation import Judged, Observation
from amr.bench.observe import Setup
from amr.bench.results import CaseScore, MissingCase, Results
from amr.bench.saved import Saved
from amr.bench.scoring import score
from amr.bench.summary import SelectorTally, curves, summarise_by, summarise_groups
from amr.bench.trees import Missing, Tree, locate
from amr.catalog.catalog import load_catalog
from amr.catalog.profile import load_profile
from amr.errors import TargetError
from amr.execute.interface import Failure
from amr.lanes.context import Ground
from amr.records.options import ScanOptions
from amr.select.validation import check_queries

Outcomes = Iterator[tuple[Case, Observation | Failure | Missing]]
Progress = Callable[[str], None]


def measure_amr(
    cases: Sequence[Case],
    checkouts: Path,
    options: ScanOptions,
    jobs: int | None = None,
    fresh: bool = False,
    progress: Progress = lambda _: None,
    curve: bool = True,
    judge: Callable[[Ground], Judged] | None = None,
) -> Results:
    catalog = load_catalog(load_profile(options.profile), None, options.selector_dirs)
    check_queries(loaded for loaded in catalog.packs if not loaded.built_in)
    outcomes = _scan(cases, checkouts, Setup(catalog, options, curve, judge=judge), jobs, fresh, progress)
    models = " and ".join(dict.fromkeys(filter(None, (options.map_model, options.reduce_model))))
    return sum_up(cases, outcomes, f"amr {__version__}{models and f' with {models}'}", options.depth)


def _scan(
    cases: Sequence[Case], checkouts: Path, setup: Setup, jobs: int | None, fresh: bool, progress: Progress
) -> Outcomes:
    saved = Saved(setup)
    trees: dict[str, Tree] = {}
    cases_of: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases:
        tree = locate(case, checkouts)
        if isinstance(tree, Missing):
            yield case, tree
        else:
            trees.setdefault(tree.key, tree)
            cases_of[tree.key].append(case)
    waiting = []
    for key, tree in trees.items():
        if not fresh and (seen := saved.load(key)):
            yield from ((case, seen) for case in cases_of[key])
        else:
            waiting.append(tree)
    progress(f"{len(trees)} trees: {len(trees) - len(waiting)} saved, {len(waiting)} to scan")
    for done, (tree, result) in enumerate(observe_all(waiting, setup, saved, jobs), 1):
        sharing = cases_of[tree.key]
        took = f"{result.cpu_seconds:.1f} s" if isinstance(result, Observation) else "failed"
        progress(f"[{done}/{len(waiting)}] {', '.join(case.id for case in sharing)}: {took}")
        yield from ((case, result) for case in sharing)


def sum_up(cases: Sequence[Case], outcomes: Outcomes, tool: str, depth: str | None) -> Results:
    """Another tool has no depth; its one cut bears its name."""
    scores: dict[str, CaseScore] = {}
    missing: dict[str, MissingCase] = {}
    tally = SelectorTally()
    for case, outcome in outcomes:
        if isinstance(outcome, Missing):
            missing[case.id] = MissingCase(case.id, case.repo, outcome.reason)
            continue
        scores[case.id] = score(case, outcome, depth or tool)
        if isinstance(outcome, Observation):
            tally.add(outcome, depth or tool)
    if not scores:
        raise TargetError("no case could be scored", f"{cases[0].id}: {missing[cases[0].id].reason}")
    scored = _in_order(cases, scores)
    return Results(
        tool=tool,
        depth=depth,
        groups=summarise_groups(scored),
        languages=summarise_by(scored, lambda case: case.language),
        classes=summarise_by(scored, lambda case: case.weakness),
        selectors=tally.scores(scored),
        curves=curves(scored),
        cases=scored,
        missing=tuple(missing[case.id] for case in cases if case.id in missing),
    )


def _in_order(cases: Sequence[Case], scores: Mapping[str, CaseScore]) -> tuple[CaseScore, ...]:
    return tuple(scores[case.id] for case in cases if case.id in scores)
