"""The judge that needs no model: it decides from the selector's role and the traced flow."""

from amr.catalog.catalog import Catalog
from amr.judge.evidence import FindingBuilder
from amr.records.coverage import Gap
from amr.records.findings import Dismissal, Finding, Severity, ShardOutcome
from amr.records.plan import Shard
from amr.records.signals import Flow, Signal
from amr.snapshot.snapshot import Snapshot

NAME = "static"


def judge_statically(context: tuple[Snapshot, Catalog], shard: Shard) -> ShardOutcome:
    snapshot, catalog = context
    builder = FindingBuilder(snapshot, catalog, shard.id, NAME)
    findings: list[Finding] = []
    dismissals: list[Dismissal] = []
    gaps: list[Gap] = []
    deferred = 0
    for signal in shard.signals:
        flow = signal.flow
        place = signal.file, (signal.line, signal.end_line), shard.id
        if signal.role == "hint":
            deferred += 1
        elif flow is None and signal.role == "sink":
            gaps.append(Gap("unjudged", f"{signal.selector_id} needs a model: no flow analysis here", *place))
        elif flow is None or (flow.outcome == "found" and flow.source_kind is None):
            findings.append(_flaw(signal, catalog, builder))
        elif flow.outcome == "found":
            findings.append(_traced(signal, flow, catalog, builder))
        elif flow.outcome == "incomplete":
            gaps.append(Gap("limit", f"{signal.selector_id}: {flow.reason}", *place))
        else:
            dismissals.append(dismiss(signal))
    return ShardOutcome(shard.id, tuple(findings), tuple(dismissals), tuple(gaps), deferred)


def dismiss(signal: Signal) -> Dismissal:
    reason = signal.flow.reason if signal.flow else "the value is a constant"
    return Dismissal(
        signal.file, signal.line, signal.selector_id, reason or "no untrusted data reaches it", NAME
    )


def _flaw(signal: Signal, catalog: Catalog, builder: FindingBuilder) -> Finding:
    weakness = catalog.describe(signal.weakness, signal.selector_id)
    return builder.build(
        signal,
        severity=weakness.severity,
        verdict="likely",
        confidence=0.7,
        root_cause=f"{signal.note} {weakness.why}".strip(),
        preconditions=["This code or value is in use."],
    )


def _traced(signal: Signal, flow: Flow, catalog: Catalog, builder: FindingBuilder) -> Finding:
    weakness = catalog.describe(signal.weakness, signal.selector_id)
    severity, origin, precondition = _exposure(flow)
    source = flow.steps[0]
    preconditions = [precondition]
    if flow.weak_checks:
        preconditions.append("The input gets past the checks on the way.")
    certain = flow.source_kind == "remote" and not flow.assumed and not flow.weak_checks
    return builder.build(
        signal,
        severity=max(severity, weakness.severity),
        verdict="confirmed" if certain else "likely",
        confidence=0.9 if certain else 0.6 if flow.assumed else 0.75,
        root_cause=f"{origin} from {source.file}:{source.line} reaches this code. {weakness.why}",
        preconditions=preconditions,
    )


def _exposure(flow: Flow) -> tuple[Severity, str, str]:
    if flow.source_kind == "library":
        return "P2", "A public parameter", "A program passes untrusted data to this library."
    if flow.source_kind == "local":
        return (
            "P2",
            "Local input",
            "The attacker controls a file, argument or variable that the program reads.",
        )
    if flow.authenticated:
        return "P1", "Remote input", "The attacker can sign in."
    return "P0", "Remote input", "The attacker can reach this entry point."
