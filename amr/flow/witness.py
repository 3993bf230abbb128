"""A path that the search found, as steps that a reader can follow."""

from collections.abc import Iterator

from amr.flow.ir import Attr, Call, Fact, Free, Index, Op, Param, Scope, Term, last_name, unchanged
from amr.flow.resolver import Resolver
from amr.flow.things import Frame
from amr.flow.walk import DECODED, Arrival, Visit
from amr.records.signals import Step

_CHECK_WORDS = (
    "valid", "check", "safe", "allow", "verif", "startswith", "endswith", "match", "test", "includes",
    "sanit",
)  # fmt: skip
_REWRITES = ("replace", "replaceAll", "sub", "lstrip")
_MAX_CHECKS = 4


def _step(frame: Frame, at: int, label: str) -> Step:
    module = frame.scope.module
    return Step(module.file.path, module.line_at(at), label)


def _towards_sink(visit: Visit | None) -> Iterator[Visit]:
    while visit:
        yield visit
        visit = visit.later


def entry_of(arrival: Arrival) -> Visit:
    """Where the code reads the input. For `request.args`, that is neither the import nor the parameter."""
    visit = arrival.visit
    if isinstance(visit.term, Param) and (
        ("`" in arrival.label and not visit.path) or arrival.kind == "library"
    ):
        return visit
    for later in _towards_sink(visit):
        is_import = (
            isinstance(later.term, Attr)
            and later.term.at == later.term.base.at
            and later.later
            and isinstance(later.later.term, Free)
        )
        if isinstance(later.term, Attr | Index | Call) and not is_import:
            return later
    return visit


def scope_of(arrival: Arrival) -> Scope:
    """The function whose callers decide who can send the input."""
    frame = arrival.visit.frame if isinstance(arrival.visit.term, Param) else entry_of(arrival).frame
    while frame.caller:
        frame = frame.caller
    return frame.scope


def steps_of(arrival: Arrival, sink: Step) -> tuple[Step, ...]:
    entry = entry_of(arrival)
    label = arrival.label if entry is arrival.visit else "untrusted input is read"
    steps = [_step(entry.frame, entry.term.at, label)]
    for visit in _towards_sink(entry):
        if visit.note:
            steps.append(_step(*visit.note))
        if isinstance(visit.later and visit.later.term, Param) and visit.later and visit.note:
            parameter = visit.later.term
            if isinstance(parameter, Param) and parameter.name and not visit.later.frame.call:
                steps.append(_step(visit.later.frame, parameter.at, f"received as `{parameter.name}`"))
    kept = steps[:1]
    for step in steps[1:]:
        if (step.file, step.line) not in ((kept[-1].file, kept[-1].line), (sink.file, sink.line)):
            kept.append(step)
    return (*kept, sink)


def weak_checks(arrival: Arrival, weakness: str, resolver: Resolver) -> tuple[Step, ...]:
    visits = list(_towards_sink(arrival.visit))
    carried = {unchanged(visit.term) for visit in visits if not visit.path}
    checks: list[Step] = []
    for visit in visits:
        if isinstance(visit.term, Call) and (why := _falls_short(visit.term, visit, weakness, resolver)):
            checks.append(_step(visit.frame, visit.term.at, why))
        for call in _tests(visit.facts):
            operands = [*call.arguments, *([call.callee.base] if isinstance(call.callee, Attr) else [])]
            if not carried.isdisjoint(map(unchanged, operands)):
                why = f"`{last_name(call.callee)}` tests the value, but is not known to rule out this attack"
                checks.append(_step(visit.frame, call.at, why))
    return tuple(dict.fromkeys(checks))[:_MAX_CHECKS]


def _falls_short(call: Call, visit: Visit, weakness: str, resolver: Resolver) -> str:
    name = last_name(call.callee)
    for row in (
        row
        for known in resolver.names(call.callee, visit.frame)
        for row in resolver.models.behaviours.find(known)
    ):
        if weakness in row.sanitizes and visit.flags & DECODED:
            return f"`{name}` escapes the value, but it is decoded again"
        if row.sanitizes and weakness not in row.sanitizes:
            return f"`{name}` protects against {', '.join(row.sanitizes[:3])}, and not {weakness}"
    return (
        f"`{name}` changes some characters, but not all that are dangerous here" if name in _REWRITES else ""
    )


def _tests(facts: Fact | None) -> Iterator[Call]:
    pending: list[Term] = []
    while facts:
        pending.append(facts.condition)
        facts = facts.earlier
    for _ in range(200):
        if not pending:
            return
        term = pending.pop()
        if isinstance(term, Op):
            pending += term.operands
        elif isinstance(term, Call) and any(word in last_name(term.callee).lower() for word in _CHECK_WORDS):
            yield term
