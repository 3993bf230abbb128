"""Chains by the profile's rules: what one finding grants, another requires."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonpath

from amr.catalog.profile import ChainRule
from amr.records.findings import Chain, Finding
from amr.records.source import digest

_CANDIDATE_OPENERS = 50


def chain_id(members: Sequence[str]) -> str:
    return digest(*members)[:16]


def chains_by_rules(findings: Sequence[Finding], rules: Sequence[ChainRule]) -> list[Chain]:
    """`findings` come strongest first. Each ends at most one chain, so chains grow as findings do."""
    projects: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.gates and not finding.in_test:
            projects[finding.project].append(finding)
    chains: dict[str, Chain] = {}
    for rule in rules:
        for members in projects.values():
            for first, second in _links(rule, members):
                chains.setdefault(second.id, _chain(rule, first, second))
    return sorted(chains.values(), key=lambda chain: (chain.combined_severity, chain.chain_id))


def _links(rule: ChainRule, findings: Sequence[Finding]) -> Iterator[tuple[Finding, Finding]]:
    openers = [
        finding
        for finding in findings
        if rule.grants in finding.grants and not finding.requires and finding.source_kind in (None, "remote")
    ][:_CANDIDATE_OPENERS]
    for second in findings if openers else ():
        if (rule.requires and rule.requires not in second.requires) or second.severity == "P2":
            continue
        if rule.then and second.weakness not in rule.then:
            continue
        if others := [opener for opener in openers if opener is not second]:
            yield max(others, key=lambda opener: len(commonpath([opener.file, second.file]))), second


def _chain(rule: ChainRule, first: Finding, second: Finding) -> Chain:
    members = first.id, second.id
    # What the first step grants is no longer a precondition of the second.
    needs = first.exploit_preconditions + (() if rule.requires else second.exploit_preconditions)
    return Chain(
        chain_id=chain_id(members),
        member_finding_ids=members,
        combined_severity=min(rule.severity, first.severity, second.severity),
        narrative=rule.narrative.format(first=_named(first), second=_named(second)),
        combined_preconditions=tuple(dict.fromkeys(needs)),
    )


def _named(finding: Finding) -> str:
    return f"{finding.title} ({finding.file}:{finding.line_range[0]})"
