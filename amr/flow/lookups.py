"""Whether an object was itself looked up by a computed key, so that it could be a prototype."""

from collections.abc import Iterator

from amr.flow.callers import calls_using
from amr.flow.ir import Attr, Call, Free, Index, Op, Param, Phi, Shared, Term, last_name, without_fields
from amr.flow.resolver import Resolver
from amr.flow.things import Frame, Function, Ref

_MAX_TERMS = 400
_MAX_CALLS = 3
"""How many calls away the lookup may be."""


def lookup_keys(resolver: Resolver, base: Term, frame: Frame) -> Iterator[Ref]:
    """The keys of those lookups: in a loop, a recursion, or a caller or helper in the same file."""
    pending = [(base, frame, 0)]
    seen: set[tuple[Term, Frame]] = set()
    for term, where, calls in pending:
        if len(seen) > _MAX_TERMS:
            break
        if isinstance(term, Shared) and (term, where) not in seen:
            seen.add((term, where))
            pending += (
                (v, home, calls) for v, home, _ in resolver.written_by(term.callback, term.name, where)
            )
        term = without_fields(term)
        if (term, where) in seen:
            continue
        seen.add((term, where))
        if isinstance(term, Attr) and isinstance(term.base, Param) and term.base.gathers and term.key == 0:
            first = Param(term.at, term.base.scope, term.base.index, "")
            pending += (
                (value, home, calls + 1)
                for value, home in _given(resolver, first, where)
                if calls < _MAX_CALLS
            )
        elif isinstance(term, Index):
            yield term.key, where
        elif isinstance(term, Phi):
            pending += ((value, where, calls) for value, _ in term.choices)
        elif isinstance(term, Op) and term.operator in ("or", "??", "and"):
            pending += ((value, where, calls) for value in term.operands)
        elif isinstance(term, Free):
            pending += ((value, home, calls) for value, home, _ in resolver.origins(term, where))
        elif isinstance(term, Param | Call) and calls < _MAX_CALLS:
            across = (
                _given(resolver, term, where) if isinstance(term, Param) else _returned(resolver, term, where)
            )
            pending += ((value, home, calls + 1) for value, home in across)


def _given(resolver: Resolver, parameter: Param, frame: Frame) -> Iterator[Ref]:
    function = parameter.scope
    if parameter.index < 0:
        return
    if frame.call:
        yield from frame.passed(parameter)
    elif function.passed_to and last_name(function.passed_to.callee) == "reduce" and parameter.index == 0:
        yield from ((result.value, frame) for result in function.body.returns)
    elif function.name:
        for scope in function.module.scope.mentioning(function.name)[:_MAX_TERMS]:
            for call in calls_using(scope.body, [function.name]):
                if last_name(call.callee) == function.name and parameter.index < len(call.arguments):
                    yield call.arguments[parameter.index], resolver.open_frame(scope)


def _returned(resolver: Resolver, call: Call, frame: Frame) -> Iterator[Ref]:
    reduces = isinstance(call.callee, Attr) and call.callee.key == "reduce" and call.arguments
    for thing in resolver.identify(call.arguments[0] if reduces else call.callee, frame):
        if isinstance(thing, Function) and thing.scope.module is frame.scope.module:
            inner = (
                resolver.open_frame(thing.scope)
                if reduces
                else resolver.enter(thing, call, frame, _MAX_CALLS)
            )
            if inner:
                yield from ((result.value, inner) for result in thing.scope.body.returns)


def descends_by(resolver: Resolver, key: Term, frame: Frame) -> bool:
    """Whether the function hands what it looked up by this key to a call that leads back to it."""
    function = frame.scope
    around = [scope for scope in (function, function.parent) if scope and scope.name]
    for call in function.body.calls:
        # A merge takes a target and a source. With one argument, it is a copy or a walk.
        if len(call.arguments) > 1 and any(_is_looked_up(value, key, _MAX_CALLS) for value in call.arguments):
            for thing in resolver.identify(call.callee, frame):
                if isinstance(thing, Function) and thing.scope.module is function.module:
                    if any(thing.scope is scope or thing.scope.mentioning(scope.name) for scope in around):
                        return True
    return False


def _is_looked_up(value: Term, key: Term, depth: int) -> bool:
    value = without_fields(value)
    if isinstance(value, Index):
        return without_fields(value.key) is without_fields(key)
    if isinstance(value, Call):
        return len(value.arguments) == 2 and value.arguments[1] is key
    choices = (
        [choice for choice, _ in value.choices] if isinstance(value, Phi) else getattr(value, "operands", ())
    )
    return depth > 0 and any(_is_looked_up(choice, key, depth - 1) for choice in choices)
