"""Tracing the signals of one file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from amr.catalog.catalog import Catalog
from amr.flow.callers import Callers
from amr.flow.entries import Entries
from amr.flow.guards import Guards
from amr.flow.ir import NOTHING, Built, Call, Fact, Index, Module, Return, Scope, Site, Term, Write
from amr.flow.matching import Matcher, Value
from amr.flow.models import models_for
from amr.flow.program import Program
from amr.flow.resolver import Resolver
from amr.flow.search import Search
from amr.flow.things import Frame
from amr.flow.walk import BUILT, Arrival, Precision, Seen, Visit, Walk
from amr.flow.witness import scope_of, steps_of, weak_checks
from amr.records.signals import Flow, Signal, SourceKind, Step

PRECISIONS = (
    Precision(calls=5, keys=5, guesses=3, steps=3_000),
    Precision(calls=2, keys=3, guesses=1, steps=6_000),
    Precision(calls=0, keys=2, guesses=1, steps=20_000),
)
"""A search that runs out of steps is tried again with the next."""
_TANGLED = PRECISIONS[0], PRECISIONS[-1]._replace(steps=6_000)
"""For the rest of a file in which even the last ran out. Its other sinks mostly lead into the same code."""
MAX_FILE_STEPS = 500_000
"""For all the sinks of one file. Past it, each search gets a twentieth of its steps."""
_LAST_FILE_STEP = 3 * MAX_FILE_STEPS
"""Past this, each search gets none, and so is incomplete."""
_STEPS_FOR_OTHER_PATHS = 300
_MAX_OTHER_PATHS = 3
_USES = {
    Call: "reaches this call",
    Write: "written here",
    Return: "returned to the client",
    Built: "joined into this text",
}
_KINDS: tuple[SourceKind, ...] = ("remote", "local", "library")


@dataclass(frozen=True, slots=True)
class Goal:
    """The values that must not be untrusted, and where they are used."""

    site: Site
    scope: Scope
    values: Sequence[Value]
    weakness: str
    shape: str = "any"
    library: str = "built"
    local: tuple[str, ...] = ()
    assumed: bool = False


class Tracer:
    def __init__(self, program: Program, catalog: Catalog, module: Module) -> None:
        self._program = program
        self._catalog = catalog
        self._module = module
        self._resolver = Resolver(program, models_for(catalog, module.file.language))
        self._callers = Callers(self._resolver)
        self._entries = Entries(self._resolver, self._callers)
        self._matcher = Matcher(self._resolver)
        self._guards: dict[str, Guards] = {}
        self._dead_ends: dict[object, Seen] = defaultdict(dict)
        self._steps = 0
        self._precisions: Sequence[Precision] = PRECISIONS
        self._sites: dict[Scope, dict[tuple[int, int], list[Site]]] = {}

    def trace(self, signal: Signal) -> Flow | None:
        """None if the signal's value is not one that the engine can point to."""
        selector = self._catalog.selectors.get(signal.selector_id)
        goals = list(self._sink_goals(signal) if selector and selector.sinks else self._value_goals(signal))
        if not goals:
            return (
                Flow("harmless", "with its imports resolved, this is not the sink that it looked like")
                if selector and selector.sinks
                else None
            )
        flows = [self._flow(goal, signal) for goal in goals]
        order = ("found", "incomplete", "none", "harmless")
        return min(flows, key=lambda flow: (order.index(flow.outcome), flow.source_kind != "remote"))

    def _sites_in(self, scope: Scope) -> dict[tuple[int, int], list[Site]]:
        if scope not in self._sites:
            sites = self._sites[scope] = {}
            every: list[Site] = [
                *scope.body.calls,
                *scope.body.writes,
                *scope.body.returns,
                *scope.body.strings.values(),
            ]
            for site in every:
                sites.setdefault((site.at, site.end), []).append(site)
        return self._sites[scope]

    def _around(self, offset: int) -> Iterator[Scope]:
        scope: Scope | None = self._module.scope.innermost(offset)
        while scope:
            yield scope
            scope = scope.parent

    def _sink_goals(self, signal: Signal) -> Iterator[Goal]:
        for scope in self._around(signal.byte_range[0]):
            for site in self._sites_in(scope).get(signal.byte_range, ()):
                for match in self._matcher.matches(site, scope):
                    if match.sink.selector.id == signal.selector_id:
                        row = match.sink.row
                        yield Goal(
                            site,
                            scope,
                            match.values,
                            signal.weakness,
                            row.shape,
                            row.library,
                            row.local,
                            match.assumed,
                        )

    def _value_goals(self, signal: Signal) -> Iterator[Goal]:
        """For a signal that names an expression: a call's arguments, one of them, or a stored value."""
        start, end = signal.value_range or signal.byte_range
        scope = self._module.scope.innermost(start)
        holding = [span for span in self._sites_in(scope) if span[0] <= start and end <= span[1]]
        for site in (
            self._sites_in(scope)[min(holding, key=lambda span: span[1] - span[0])][:1] if holding else ()
        ):
            if not isinstance(site, Call):
                values = [site.value]
            else:
                values = [*site.arguments, *site.keywords.values()]
                before = [(at, value) for at, value in zip(site.starts, values, strict=False) if at <= start]
                if before:
                    values = [max(before, key=lambda pair: pair[0])[1]]
                elif signal.value_range and (start, end) != (site.at, site.end):
                    values = [getattr(site.callee, "base", site.callee)]
                elif signal.value_range:
                    values.append(site)
            frame = self._resolver.open_frame(scope)
            library = "always" if signal.weakness in self._resolver.models.open_to_libraries else "built"
            yield Goal(
                site, scope, [(value, frame, ()) for value in values], signal.weakness, library=library
            )

    def _flow(self, goal: Goal, signal: Signal) -> Flow:
        if not goal.values:
            dead = self._resolver.is_dead(goal.site.facts, self._resolver.open_frame(goal.scope))
            return Flow("harmless", "this code cannot run") if dead else Flow("found")
        unread = len(self._program.unread)
        for precision in self._precisions:
            # Tests and dead branches only remove paths, so they are read once there is a path to remove.
            walk = self._search(goal, precision, careful=False)
            if walk.met_tests and self._accepted(walk, goal):
                walk = self._search(goal, precision, careful=True)
            if arrivals := self._accepted(walk, goal):
                return self._found(arrivals, goal, signal)
            if not walk.queue:
                break
            if self._steps >= _LAST_FILE_STEP:
                return Flow(
                    "incomplete", f"this file's traces reached their bound of {_LAST_FILE_STEP} steps"
                )
        else:
            self._precisions = _TANGLED
            return Flow("incomplete", f"the trace reached its bound of {precision.steps} steps")
        if missing := self._program.unread[unread:]:
            return Flow("incomplete", f"the trace needs {missing[0]}, which could not be read")
        if walk.has_unknowns:
            return Flow("none", "no untrusted data was found to reach it")
        return Flow("harmless", "the value is constant, checked or sanitized")

    def _search(self, goal: Goal, precision: Precision, careful: bool) -> Walk:
        depth, keys, _, steps = precision
        if goal.weakness not in self._guards:
            self._guards[goal.weakness] = Guards(self._resolver, goal.weakness)
        guards = self._guards[goal.weakness]
        dead_ends = self._dead_ends[goal.weakness, goal.shape, goal.library, goal.local, depth, keys]
        walk = Walk(self._resolver, guards, careful, precision, dead_ends)
        search = Search(
            self._resolver, self._callers, self._entries, guards, walk, goal.weakness, goal.shape, depth
        )
        start = Visit(NOTHING, self._resolver.open_frame(goal.scope), ())
        for term, frame, path in goal.values:
            is_here = frame is start.frame
            note = None if is_here else (frame, term.at, "chooses the object that is written to")
            walk.go(
                start, term, frame, path, goal.site.facts if is_here else _facts_at(term, frame), note=note
            )
        steps, seen = steps if self._steps < MAX_FILE_STEPS else steps // 20, 0
        unread = len(self._program.unread)
        while walk.queue and steps and self._steps < _LAST_FILE_STEP:
            steps -= 1
            self._steps += 1
            search.step(walk.queue.popleft())
            if len(walk.arrivals) > seen:
                fresh, seen = walk.arrivals[seen:], len(walk.arrivals)
                if kinds := {arrival.kind for arrival in fresh if _counts(arrival, goal)}:
                    steps = min(steps, _STEPS_FOR_OTHER_PATHS if "remote" in kinds else PRECISIONS[0].steps)
        is_whole = not (careful or walk.queue) and len(self._program.unread) == unread
        if is_whole and walk.has_unknowns and not self._accepted(walk, goal):
            dead_ends.update(walk.seen)
        return walk

    @staticmethod
    def _accepted(walk: Walk, goal: Goal) -> list[Arrival]:
        """The arrivals of the most serious kind, shortest first."""
        counted = [arrival for arrival in walk.arrivals if _counts(arrival, goal)]
        by_kind = ([arrival for arrival in counted if arrival.kind == kind] for kind in _KINDS)
        return sorted(next(filter(None, by_kind), []), key=lambda arrival: arrival.visit.guesses)

    def _found(self, arrivals: list[Arrival], goal: Goal, signal: Signal) -> Flow:
        kind = next(kind for kind in _KINDS if kind == arrivals[0].kind)
        exposed = (
            (a for a in arrivals if not self._entries.is_behind_login(scope_of(a)))
            if kind == "remote"
            else iter(arrivals)
        )
        first = next(exposed, None)
        best = first or arrivals[0]
        sink = Step(signal.file, signal.line, _USES[type(goal.site)])
        paths = list(
            {
                steps[0]: steps for steps in (steps_of(a, sink) for a in reversed([best, *arrivals[:12]]))
            }.values()
        )
        steps = steps_of(best, sink)
        return Flow(
            "found",
            source_kind=kind,
            steps=steps,
            other_paths=tuple(path for path in reversed(paths) if path[0] != steps[0])[:_MAX_OTHER_PATHS],
            weak_checks=weak_checks(best, goal.weakness, self._resolver),
            authenticated=first is None,
            assumed=goal.assumed or best.visit.guesses > 0,
        )


def _counts(arrival: Arrival, goal: Goal) -> bool:
    is_built = bool(arrival.visit.flags & BUILT)
    if arrival.kind == "library" and (goal.library == "never" or (goal.library == "built" and not is_built)):
        return False
    if arrival.kind == "local" and arrival.name.split(".")[1].rstrip("[]()") not in goal.local:
        return False
    return is_built or goal.shape != "built"


def _facts_at(term: Term, frame: Frame) -> Fact | None:
    """What holds wherever the function passes on or returns something, which is where a lookup is used."""
    uses = [call for call in frame.scope.body.calls if any(_holds(value, term) for value in call.arguments)]
    return uses[0].facts if uses else next((result.facts for result in frame.scope.body.returns[-1:]), None)


def _holds(value: Term, key: Term) -> bool:
    return value is key or (isinstance(value, Index) and value.key is key)
