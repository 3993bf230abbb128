"""Chains by the profile's rules: what one finding grants, another requires."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonpath

from amr.catalog.profile import ChainRule, Profile
from amr.records.findings import Chain, Finding, Severity
from amr.records.source import digest

_CANDIDATE_OPENERS = 50


def chain_id(members: Sequence[str]) -> str:
    return digest(*members)[:16]


def can_chain(finding: Finding) -> bool:
    return finding.gates and not finding.in_test


def named(finding: Finding) -> str:
    return f"{finding.title} ({finding.file}:{finding.line_range[0]})"


def distinct(chains: Iterable[Chain]) -> list[Chain]:
    """Most severe first. Of chains with the same members, the most severe stays, or else the earliest."""
    kept: dict[frozenset[str], Chain] = {}
    for chain in sorted(chains, key=lambda chain: chain.combined_severity):
        kept.setdefault(frozenset(chain.member_finding_ids), chain)
    return sorted(kept.values(), key=lambda chain: (chain.combined_severity, chain.chain_id))


def chains_by_rules(findings: Sequence[Finding], profile: Profile) -> list[Chain]:
    """`findings` come strongest first. Each ends at most one chain, so chains grow as findings do."""
    eligible = list(filter(can_chain, findings))
    chains: dict[str, Chain] = {}
    for rule in profile.chains:
        for first, second in _links(rule, eligible):
            # A way past the login makes a flaw no worse than it would be with no login at all.
            weakness = profile.classes.get(second.weakness)
            severity = max(rule.severity, weakness.severity) if weakness else rule.severity
            if severity < second.severity or not rule.requires:
                chains.setdefault(second.id, _chain(rule, severity, first, second))
    return distinct(chains.values())


def _links(rule: ChainRule, findings: Sequence[Finding]) -> Iterator[tuple[Finding, Finding]]:
    openers: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if rule.grants in finding.grants and not finding.requires and finding.source_kind in (None, "remote"):
            openers[finding.project].append(finding)
    for second in findings if openers else ():
        # A P2 behind a login is P2 for another reason, which the first step does not remove.
        if not rule.leads_to(second) or (rule.requires and second.severity == "P2"):
            continue
        # Settings at the root, such as a compose file, serve every project below it.
        near = (openers.get(second.project) or openers.get("", []))[:_CANDIDATE_OPENERS]
        if others := [opener for opener in near if opener is not second]:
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
