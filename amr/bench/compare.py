"""What a change gained and lost against an earlier report."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from amr.bench.manifest import first_problem
from amr.bench.results import MEASURES, CaseScore, Comparison, Measure, Results, Summary
from amr.bench.summary import ALL, summarise_groups
from amr.errors import ConfigError
from amr.text import read_user_file

# Smaller rises come with most new selectors, and do not fail a run.
LOAD_ALLOWANCE = 0.01
NOISE_ALLOWANCE = 1.0


def read_results(path: Path) -> Results:
    try:
        return TypeAdapter(Results).validate_json(read_user_file(path))
    except ValidationError as error:
        raise ConfigError(
            f"{path} is not a benchmark report: {first_problem(error)}",
            "Write one with `amr bench recall MANIFEST --format json -o FILE`.",
        ) from None


def compare(old: Results, new: Results, fail_on: Collection[str]) -> Comparison:
    earlier = {case.id: case for case in old.cases}
    pairs = [(earlier[case.id], case) for case in new.cases if case.id in earlier]
    if not pairs:
        raise ConfigError("the report to compare with shares no case with this run")
    shared = {case.id for _, case in pairs}
    gained = {m: tuple(b.id for a, b in pairs if _passes(b, m) and not _passes(a, m)) for m in MEASURES}
    lost = {m: tuple(b.id for a, b in pairs if _passes(a, m) and not _passes(b, m)) for m in MEASURES}
    before, after = summarise_groups([a for a, _ in pairs]), summarise_groups([b for _, b in pairs])
    regressions = [f"{m} lost {', '.join(lost[m])}" for m in MEASURES if lost[m] and m in fail_on]
    return Comparison(
        cases=len(pairs),
        gained=gained,
        lost=lost,
        before=before,
        after=after,
        only_before=tuple(case.id for case in old.cases if case.id not in shared),
        only_after=tuple(case.id for case in new.cases if case.id not in shared),
        regressions=(*regressions, *_rises(before, after, fail_on)),
    )


def _passes(case: CaseScore, measure: Measure) -> bool:
    return bool(getattr(case, measure))


def _rises(
    before: Mapping[str, Summary], after: Mapping[str, Summary], fail_on: Collection[str]
) -> Iterator[str]:
    for group in [group for group in after if group in before and group != ALL]:
        for cost, allowance, style in (("load", LOAD_ALLOWANCE, ".1%"), ("noise", NOISE_ALLOWANCE, ".1f")):
            was, now = getattr(before[group], cost), getattr(after[group], cost)
            if cost in fail_on and was and now and now.value - was.value > allowance:
                yield f"{cost} of {group} rose from {was.value:{style}} to {now.value:{style}}"
