"""The reducer. It keeps no state between calls, so a restarted actor loses nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from amr.catalog.profile import Profile
from amr.records.coverage import Coverage, Gap, Skip
from amr.records.findings import Chain, Dismissal, Finding, ShardOutcome
from amr.reduce.chains import chains_by_rules
from amr.reduce.merge import merge


@dataclass(frozen=True, slots=True)
class Tally:
    """Everything that the stages before the reducer concluded."""

    planned: tuple[str, ...]
    """The id of every shard."""
    outcomes: tuple[ShardOutcome, ...]
    gaps: tuple[Gap, ...]
    skips: tuple[Skip, ...]
    deferred: dict[str, int]


@dataclass(frozen=True, slots=True)
class Reduction:
    findings: tuple[Finding, ...]
    """Of every verdict, strongest first."""
    dismissals: tuple[Dismissal, ...]
    chains: tuple[Chain, ...]
    coverage: Coverage


class Reducer:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def reduce(self, tally: Tally) -> Reduction:
        findings = merge(finding for outcome in tally.outcomes for finding in outcome.findings)
        chains = chains_by_rules(findings, self._profile.chains)
        dismissals = tuple(dismissal for outcome in tally.outcomes for dismissal in outcome.dismissals)
        return Reduction(tuple(findings), dismissals, tuple(chains), compute_coverage(tally))


def compute_coverage(tally: Tally, own_gaps: Sequence[Gap] = ()) -> Coverage:
    gaps = [*tally.gaps, *own_gaps, *(gap for outcome in tally.outcomes for gap in outcome.gaps)]
    answered = {outcome.shard_id for outcome in tally.outcomes}
    gaps += [
        Gap("worker_failure", "the shard never reported", shard_id=shard_id)
        for shard_id in tally.planned
        if shard_id not in answered
    ]
    deferred = Counter(tally.deferred) + Counter({"needs-model": sum(o.deferred for o in tally.outcomes)})
    return Coverage(
        complete=not gaps,
        skipped=dict(sorted(Counter(skip.reason for skip in tally.skips).items())),
        deferred=dict(sorted(deferred.items())),
        gaps=tuple(sorted(set(gaps), key=lambda gap: gap.order)),
        skipped_paths=tuple(sorted(tally.skips, key=lambda skip: skip.path)),
    )
