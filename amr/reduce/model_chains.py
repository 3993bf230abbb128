"""Chains that a model composes. An index of what findings grant brings distant ones into each batch."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from amr.catalog.profile import Profile
from amr.gateway.conversation import Model
from amr.gateway.replies import AnySeverity, Listed, Prose, Shape, Upper
from amr.records.coverage import Gap
from amr.records.findings import Chain, Finding
from amr.reduce.batches import Batch, ask_in_batches, by_place, by_severity
from amr.reduce.chains import can_chain, chain_id, named

STAGE = "chain"
MAX_CHAINS_A_REPLY = 8
_OPENERS_A_NEED = 2
_LABEL = re.compile(r"\b[FA]\d+\b")


class Proposal(Shape):
    members: tuple[Annotated[str, Upper], ...] = Field(min_length=2, max_length=6)
    severity: AnySeverity
    narrative: Prose
    preconditions: Annotated[tuple[Prose, ...], Listed] = Field(min_length=1, max_length=12)


class Proposals(Shape):
    chains: tuple[Proposal, ...] = Field(max_length=MAX_CHAINS_A_REPLY)
    unchained: tuple[Annotated[str, Upper], ...] = ()


def chains_by_model(
    findings: Sequence[Finding], model: Model, profile: Profile
) -> tuple[list[Chain], list[Gap]]:
    eligible = sorted(filter(can_chain, findings), key=by_place)
    if len(eligible) < 2:
        return [], []
    openers = _Openers(eligible, profile)
    asked = ask_in_batches(model, profile, STAGE, eligible, Proposals, _problems, openers.for_batch)
    return [_chain(batch, chain) for batch, reply in asked.answers for chain in reply.chains], asked.gaps


class _Openers:
    def __init__(self, findings: Sequence[Finding], profile: Profile) -> None:
        self._rules = profile.chains
        self._granting: dict[tuple[str | None, str], list[Finding]] = defaultdict(list)
        # One that needs nothing itself can start a chain.
        for finding in sorted(findings, key=lambda finding: (bool(finding.requires), by_severity(finding))):
            for ability in finding.grants:
                self._granting[finding.project, ability].append(finding)
                self._granting[None, ability].append(finding)
        self._abilities = sorted({ability for _, ability in self._granting})

    def for_batch(self, members: Sequence[Finding]) -> Iterator[Finding]:
        """First what the members are known to need, then one finding for each other ability."""
        needs = {(member.project, ability) for member in members for ability in self._needs(member)}
        for project, ability in sorted(needs):
            yield from (self._granting.get((project, ability)) or self._granting.get((None, ability), []))[
                :_OPENERS_A_NEED
            ]
        for ability in self._abilities:
            yield self._granting[None, ability][0]

    def _needs(self, finding: Finding) -> set[str]:
        return {*finding.requires, *(rule.grants for rule in self._rules if rule.leads_to(finding))}


def _problems(batch: Batch, reply: Proposals) -> list[str]:
    problems = batch.unaccounted(
        [*reply.unchained, *(label for chain in reply.chains for label in chain.members)]
    )
    if any(len(set(chain.members)) < len(chain.members) for chain in reply.chains):
        problems.append("a chain names a finding twice")
    if any(batch.members.keys().isdisjoint(chain.members) for chain in reply.chains):
        problems.append("a chain holds no F")
    return problems


def _chain(batch: Batch, proposal: Proposal) -> Chain:
    shown = batch.shown
    members = [shown[label] for label in proposal.members]
    ids = tuple(member.id for member in members)

    def spelt_out(text: str) -> str:
        return _LABEL.sub(lambda label: named(shown[label[0]]) if label[0] in shown else label[0], text)

    return Chain(
        chain_id=chain_id(ids),
        member_finding_ids=ids,
        combined_severity=min(proposal.severity, *(member.severity for member in members)),
        narrative=spelt_out(proposal.narrative),
        combined_preconditions=tuple(map(spelt_out, proposal.preconditions)),
    )
