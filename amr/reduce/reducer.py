"""The reducer. It keeps no state between calls, so a restarted actor loses nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from amr.catalog.profile import Profile
from amr.records.coverage import Coverage, Gap, Skip
from amr.records.findings import Chain, Dismissal, Finding, ShardOutcome
from amr.reduce.chains import chains_by_rules, exemplary
from amr.reduce.merge import merge
from amr.reduce.ranking import rank
from amr.snapshot.snapshot import Snapshot

if TYPE_CHECKING:
    from amr.gateway.conversation import Model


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
    """Of every verdict, by rank."""
    dismissals: tuple[Dismissal, ...]
    chains: tuple[Chain, ...]
    coverage: Coverage


class Reducer:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def reduce(self, tally: Tally) -> Reduction:
        return self._conclude(tally, _merged(tally), {}, [], [])

    def reduce_with_model(self, tally: Tally, snapshot: Snapshot, model: Model) -> Reduction:
        """A reply can add to a finding and never remove one. A step that fails leaves a gap."""
        from amr.reduce.clusters import cluster
        from amr.reduce.levels import levels_of
        from amr.reduce.model_chains import chains_by_model
        from amr.reduce.skeptic import challenge

        profile = self._profile
        findings = _merged(tally)
        # Chains come first in a tight budget, since only they can change the exit code.
        chains, chain_gaps = chains_by_model(findings, model, profile)
        findings, cluster_gaps = cluster(findings, model, profile)
        findings, skeptic_gaps = challenge(findings, model, profile, snapshot)
        levels, rank_gaps = levels_of(findings, model, profile)
        return self._conclude(
            tally, findings, levels, chains, chain_gaps + cluster_gaps + skeptic_gaps + rank_gaps
        )

    def _conclude(
        self,
        tally: Tally,
        findings: list[Finding],
        levels: dict[str, int],
        chains: list[Chain],
        gaps: list[Gap],
    ) -> Reduction:
        return Reduction(
            findings=tuple(rank(findings, levels)),
            dismissals=tuple(dismissal for outcome in tally.outcomes for dismissal in outcome.dismissals),
            chains=tuple(exemplary([*chains_by_rules(findings, self._profile), *chains], findings)),
            coverage=compute_coverage(tally, gaps),
        )


def _merged(tally: Tally) -> list[Finding]:
    return merge(finding for outcome in tally.outcomes for finding in outcome.findings)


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
