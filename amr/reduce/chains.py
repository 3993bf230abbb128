"""Chains by the profile's rules: what one finding grants, another requires."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from os.path import commonpath

from amr.catalog.profile import ChainRule, Profile
from amr.records.findings import Chain, Finding, Severity
from amr.records.source import digest

MAX_CHAINS_A_WAY_IN = 3
_CANDIDATE_OPENERS = 50


def chain_id(members: Sequence[str]) -> str:
    return digest(*members)[:16]


def can_chain(finding: Finding) -> bool:
    return finding.gates and not finding.in_test


def named(finding: Finding) -> str:
    return f"{finding.title} ({finding.file}:{finding.line_range[0]})"


def _distinct(chains: Iterable[Chain]) -> list[Chain]:
    """Most severe first. Of chains with the same members, the most severe stays, or else the earliest."""
    kept: dict[frozenset[str], Chain] = {}
    for chain in sorted(chains, key=lambda chain: chain.combined_severity):
        kept.setdefault(frozenset(chain.member_finding_ids), chain)
    return sorted(kept.values(), key=lambda chain: (chain.combined_severity, chain.chain_id))


def exemplary(chains: Iterable[Chain], findings: Sequence[Finding]) -> list[Chain]:
    """Of chains that have one way in, the gravest few that end in different classes.

    A leaked key opens every handler behind the login, and a chain for each would bury the report.
    `findings` come strongest first.
    """
    order = {finding.id: (number, finding) for number, finding in enumerate(findings)}

    def gravity(chain: Chain) -> tuple[str, float, int]:
        number, end = order[chain.member_finding_ids[-1]]
        return chain.combined_severity, -(end.cvss.score if end.cvss else 0), number

    shown: dict[tuple[str, ...], dict[str, Chain]] = defaultdict(dict)
    reached: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for chain in sorted(_distinct(chains), key=gravity):
        start, end = (order[chain.member_finding_ids[index]][1] for index in (0, -1))
        way_in = end.project, *(start.grants or [start.id])
        reached[way_in].add(end.id)
        if len(shown[way_in]) < MAX_CHAINS_A_WAY_IN:
            shown[way_in].setdefault(end.weakness, chain)
    kept = []
    for way_in, few in shown.items():
        first, *others = few.values()
        if more := len(reached[way_in]) - len(few):
            counted = "1 more finding" if more == 1 else f"{more:,} more findings"
            first = replace(first, narrative=f"{first.narrative} The same way in leads to {counted}.")
        kept += [first, *others]
    return _distinct(kept)


def chains_by_rules(findings: Sequence[Finding], profile: Profile) -> list[Chain]:
    """`findings` come strongest first. Each ends at most one chain, that of the first rule to reach it."""
    eligible = list(filter(can_chain, findings))
    chains: dict[str, Chain] = {}
    for rule in profile.chains:
        for first, second in _links(rule, eligible):
            # A way past the login makes a flaw no worse than it would be with no login at all.
            weakness = profile.classes.get(second.weakness)
            severity = max(rule.severity, weakness.severity) if weakness else rule.severity
            if severity < second.severity or not rule.requires:
                chains.setdefault(second.id, _chain(rule, severity, first, second))
    return list(chains.values())


def _links(rule: ChainRule, findings: Sequence[Finding]) -> Iterator[tuple[Finding, Finding]]:
    openers: dict[Hashable, list[Finding]] = defaultdict(list)
    for finding in findings:
        if rule.grants in finding.grants and not finding.requires and finding.source_kind in (None, "remote"):
            first, last = finding.line_range
            for place in [finding.project, *((finding.file, line) for line in range(first, last + 1))]:
                openers[place].append(finding)
    for second in findings if openers else ():
        if not rule.leads_to(second):
            continue
        if rule.on_flow:
            near = [opener for step in second.flow for opener in openers.get((step.file, step.line), ())]
        elif rule.requires and second.severity == "P2":
            # It is P2 for another reason, which the first step does not remove.
            continue
        else:
            # Settings at the root, such as a compose file, serve every project below it.
            near = openers.get(second.project) or openers.get("", [])
        if others := [opener for opener in near[:_CANDIDATE_OPENERS] if opener is not second]:
            yield max(others, key=lambda opener: len(commonpath([opener.file, second.file]))), second


def _chain(rule: ChainRule, severity: Severity, first: Finding, second: Finding) -> Chain:
    members = first.id, second.id
    # What the first step grants is no longer a precondition of the second.
    needs = first.exploit_preconditions + (() if rule.requires else second.exploit_preconditions)
    return Chain(
        chain_id=chain_id(members),
        member_finding_ids=members,
        combined_severity=min(severity, first.severity, second.severity),
        narrative=rule.narrative.format(first=named(first), second=named(second)),
        combined_preconditions=tuple(dict.fromkeys(needs)),
    )
