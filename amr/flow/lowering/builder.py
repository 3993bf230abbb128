"""What the front ends share: variables, branches, loops and changes in place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from tree_sitter import Node

from amr.flow.ir import (
    NOTHING,
    RECEIVER,
    UNKNOWN,
    Attr,
    Binding,
    Body,
    Built,
    Call,
    Concat,
    Const,
    Container,
    Definition,
    Fact,
    Free,
    Import,
    Index,
    Mutated,
    Op,
    Phi,
    Return,
    Scope,
    Shared,
    Spread,
    Term,
    Update,
    Write,
    last_name,
    without_fields,
    words_of,
)
from amr.flow.variables import may_write

State = tuple[dict[str, Term], Fact | None]
Place = tuple[str, list[Term]]
"""A variable and the keys that lead from it to a field."""
Action = Callable[[], object]

_MAX_EXACT_LIST = 64
_MAX_MIDWAY_VALUES = 16
_CHECK_WORDS = (
    "valid",
    "check",
    "assert",
    "ensure",
    "verif",
    "guard",
    "safe",
    "allow",
    "relative_to",
    "sanit",
    "require",
)
_MOVING = frozenset({"pop", "shift", "unshift", "insert", "reverse", "sort", "remove", "splice"})
_FALSE = Const(0, False)


@dataclass(slots=True)
class Jumps:
    is_loop: bool
    breaks: list[State] = field(default_factory=list)
    continues: list[State] = field(default_factory=list)


class Builder:
    """Lowers one scope. A method named `on_x` handles the nodes of type `x`."""

    handlers: ClassVar[dict[str, Callable[[Any, Node], Term | None]]]
    ignored: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls) -> None:
        cls.handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.source = scope.module.text
        self.body = Body()
        self.variables: dict[str, Term] = {}
        self.facts = scope.facts
        self.live = True
        self.jumps: list[Jumps] = []
        self.aliased: set[str] = set()
        self.position = scope.start
        self._written: dict[Scope, list[str]] = {}

    def build(self) -> Body:
        self.lower_scope(self.scope.node)
        if self.live:
            self.body.exits.append((self.variables, self.facts))
        self.body.children.sort(key=lambda child: child.start)
        return self.body

    def lower_scope(self, node: Node) -> None:
        raise NotImplementedError

    def place(self, node: Node) -> Place | None:
        raise NotImplementedError

    def lower(self, node: Node | None) -> Term:
        if node is None:
            return NOTHING
        kind = node.type
        if handler := self.handlers.get(kind):
            return handler(self, node) or NOTHING
        if kind in self.ignored:
            return NOTHING
        return Op(node.start_byte, "?", [self.lower(child) for child in node.named_children])

    def part(self, node: Node, name: str) -> Term:
        return self.lower(node.child_by_field_name(name))

    def statements(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            self.position = node.start_byte
            self.lower(node)

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    @staticmethod
    def children(node: Node | None) -> list[Node]:
        return (
            [child for child in node.named_children if not child.is_extra or child.is_error] if node else []
        )

    # Variables

    def read(self, name: str, at: int) -> Term:
        return self.variables.get(name) or Free(at, self.scope, name)

    def bind(self, name: str, value: Term, declares: bool = False) -> None:
        self.variables[name] = value
        self.body.bindings.setdefault(name, []).append(Binding(self.position, value, self.facts, declares))

    def note_alias(self, name: str, value: Term) -> None:
        if isinstance(value, Container | Update | Mutated | Call):
            holders = [other for other, held in self.variables.items() if held is value]
            if holders:
                self.aliased.update(holders, [name])

    def member(self, at: int, base: Term, key: Term) -> Term:
        if isinstance(key, Const) and isinstance(key.value, str | int):
            return Attr(at, base, key.value)
        return Index(at, base, key)

    def change(self, place: Place, at: int, make: Callable[[Term], Term]) -> None:
        """Replaces the object at `place`, and so each object on the way to it."""
        name, keys = place
        chain = [self.read(name, at)]
        if isinstance(chain[0], Import):
            return
        for key in keys:
            chain.append(self.member(at, chain[-1], key))
        value = make(chain[-1])
        if keys:
            self.body.changes.append(Write(at, at, chain[0], keys[0], value, self.facts))
        for base, key in zip(reversed(chain[:-1]), reversed(keys), strict=True):
            value = Update(at, base, key, value, None)
            if keys and base is not chain[0]:
                self.body.changes[-1].value = value
        if name not in self.body.bindings:
            self.body.outer.add(name)
        if name in self.aliased:
            for other in [other for other, held in self.variables.items() if held is chain[0]]:
                self.bind(other, value)
        self.bind(name, value)

    def store(self, target: Node, owner: Node | None, key: Term, value: Term, computed: bool) -> None:
        at = target.start_byte
        whole = target.parent or target
        self.body.writes.append(
            Write(at, whole.end_byte, self.lower(owner), key, value, self.facts, computed)
        )
        if owner and (place := self.place(owner)):
            self.change(place, at, lambda old: Update(at, old, key, value, self.facts))

    # Values

    def concat(self, at: int, parts: Iterable[Term]) -> Term:
        flat: list[Term] = []
        for part in parts:
            flat += part.parts if isinstance(part, Concat) and len(part.parts) < 16 else [part]
        joined = Concat(at, flat)
        end = self.source.find(b"\n", max(at, flat[-1].at)) if flat else at
        self.body.strings[at] = Built(at, len(self.source) if end < 0 else end, joined, self.facts)
        return joined

    def sequence(self, at: int, items: Sequence[Term]) -> Container:
        exact = not any(isinstance(item, Spread) for item in items)
        return Container(at, True, [(Const(at, n) if exact else None, item) for n, item in enumerate(items)])

    def define(self, kind: Literal["class", "function"], name: str, node: Node) -> Scope:
        inherited = self.facts if self.scope.kind == "function" else None
        scope = Scope(
            kind, name, self.scope.module, self.scope, node, node.start_byte, node.end_byte, inherited
        )
        self.body.children.append(scope)
        return scope

    def call(
        self, node: Node, callee: Term, arguments: list[Term], keywords: dict[str, Term], starts: list[int]
    ) -> Call:
        call = Call(node.start_byte, node.end_byte, callee, arguments, keywords, starts, self.facts)
        self.body.calls.append(call)
        for argument in (*arguments, *keywords.values()):
            if isinstance(argument, Definition) and call.at <= argument.at < call.end:
                argument.scope.passed_to = call
                for name in self._variables_in(argument.scope.start, argument.scope.end):
                    self.variables[name] = Shared(call.at, self.variables[name], name, argument.scope)
            elif isinstance(argument, Definition):
                self._share(call.at, argument.scope)
        if isinstance(callee, Definition):
            self._share(call.at, callee.scope)
        return call

    def _share(self, at: int, function: Scope) -> None:
        """A function defined here may write this scope's variables when it runs."""
        if function not in self._written:
            names = self._variables_in(function.start, function.end) if function.kind == "function" else []
            self._written[function] = [name for name in names if may_write(function, name)]
        for name in self._written[function]:
            if name in self.variables:
                self.variables[name] = Shared(at, self.variables[name], name, function)

    def after_call(self, call: Call, receiver: Node | None, arguments: Sequence[Node]) -> None:
        """A call whose result is unused is there for its effect: it changes something, or it checks."""
        at = call.at
        if (call.arguments or call.keywords) and any(
            w in last_name(call.callee).lower() for w in _CHECK_WORDS
        ):
            self.facts = Fact(call, None, self.scope, self.facts)
        if receiver and (place := self.place(receiver)):
            self.change(place, at, lambda old: self._edited(old, call) or Mutated(at, old, call, RECEIVER))
        # A call with one input is given nothing to add to it, unless it is there to fill a new container.
        is_alone = len(call.arguments) + len(call.keywords) + bool(receiver) < 2
        if is_alone and not any(isinstance(given, Container) and not given.slots for given in call.arguments):
            return
        for position, node in enumerate(arguments[:3]):
            place = self.place(node)
            if place and not isinstance(self.variables.get(place[0], NOTHING), Const | Concat | Definition):
                self.change(place, at, lambda old, n=position: Mutated(at, old, call, n))  # type: ignore[misc]

    @staticmethod
    def _shuffled(old: Term, call: Call) -> Term | None:
        """A list whose positions are no longer all known, after a call that moves its items."""
        if last_name(call.callee) not in _MOVING:
            return None
        made = without_fields(old)
        while isinstance(made, Phi):
            made = without_fields(made.choices[0][0])
        if not (isinstance(made, Container) and made.is_list):
            return None
        added = call.arguments if last_name(call.callee) in ("unshift", "insert", "splice") else []
        return Container(call.at, True, [(None, item) for item in (Spread(call.at, old), *added)])

    def _edited(self, old: Term, call: Call) -> Term | None:
        """Keeps a list's positions while they are known."""
        if not (isinstance(old, Container) and old.is_list and len(old.slots) < _MAX_EXACT_LIST):
            return self._shuffled(old, call)
        if not all(key for key, _ in old.slots):
            return None
        items = [item for _, item in old.slots]
        method, arguments = last_name(call.callee), call.arguments
        first = arguments[0].value if arguments and isinstance(arguments[0], Const) else None
        if method in ("append", "push"):
            items += arguments
        elif method == "unshift":
            items[:0] = arguments
        elif method == "insert" and isinstance(first, int) and len(arguments) == 2:
            items.insert(first, arguments[1])
        elif method in ("pop", "shift") and items and not arguments:
            items.pop(-1 if method == "pop" else 0)
        elif method == "pop" and isinstance(first, int) and -len(items) <= first < len(items):
            items.pop(first)
        elif method in ("reverse", "clear"):
            items = items[::-1] if method == "reverse" else []
        elif method in ("pop", "sort", "remove", "splice", "insert"):
            return Container(call.at, True, [(None, item) for item in (*items, *arguments[1:])])
        else:
            return None
        return self.sequence(call.at, items)

    def take_item(self, call: Call, receiver: Node | None) -> None:
        """`pop` and `shift` move a list's items even when their result is used."""
        if receiver and isinstance(call.callee, Attr) and (edited := self._edited(call.callee.base, call)):
            if place := self.place(receiver):
                self.change(place, call.at, lambda _: edited)

    # Control

    def assume(self, condition: Term, truth: bool) -> None:
        self.facts = Fact(condition, truth, self.scope, self.facts)

    def under(self, condition: Term, truth: bool, node: Node | None) -> tuple[Term, Fact | None]:
        before = self.facts
        self.assume(condition, truth)
        choice = self.lower(node), self.facts
        self.facts = before
        return choice

    def choose(self, at: int, condition: Term, yes: Node | None, no: Node | None) -> Term:
        return Phi(at, [self.under(condition, True, yes), self.under(condition, False, no)])

    def logical(self, at: int, operator: str, left: Term, right: Node | None) -> Term:
        return Op(at, operator, [left, self.under(left, operator == "and", right)[0]])

    def state(self) -> list[State]:
        return [(self.variables, self.facts)] if self.live else []

    def resume(self, variables: dict[str, Term], facts: Fact | None) -> None:
        self.variables, self.facts, self.live = dict(variables), facts, True

    def stop(self) -> None:
        self.variables = dict(self.variables)
        self.live = False
        self.assume(_FALSE, True)

    def leave(self, node: Node, value: Term) -> None:
        if self.live:
            self.body.returns.append(Return(node.start_byte, node.end_byte, value, self.facts))
            self.body.exits += self.state()
        self.stop()

    def emit(self, node: Node, value: Term) -> None:
        """A generator is read as a function that returns a list."""
        items = Container(node.start_byte, True, [(None, value)])
        self.body.returns.append(Return(node.start_byte, node.end_byte, items, self.facts))

    def jump(self, continues: bool) -> None:
        targets = [jumps for jumps in self.jumps if jumps.is_loop or not continues]
        if targets:
            (targets[-1].continues if continues else targets[-1].breaks).extend(self.state())
            self.stop()

    def merge(self, states: Sequence[State], facts: Fact | None, at: int) -> None:
        self.position = at
        if not states:
            self.stop()
            return
        self.resume(states[0][0], states[0][1] if len(states) == 1 else facts)
        first = states[0][0]
        differing = {
            name: None
            for other, _ in states[1:]
            for name, held in other.items()
            if first.get(name) is not held
        }
        for name in differing:
            missing = Free(at, self.scope, name) if name in self.body.outer else None
            choices = [(held, known) for values, known in states if (held := values.get(name, missing))]
            self.bind(name, Phi(at, choices))

    def branches(self, arms: Iterable[tuple[Callable[[], Term] | None, Action]], end: int) -> None:
        """Each arm has a test, tried once those before it have failed, or none if it takes the rest."""
        outcomes: list[State] = []
        facts, was_live = self.facts, self.live
        for test, action in arms:
            if test is None:
                action()
                break
            condition = test()
            variables, before = dict(self.variables), self.facts
            self.assume(condition, True)
            action()
            outcomes += self.state()
            self.variables, self.facts, self.live = variables, before, was_live
            self.assume(condition, False)
        self.merge([*outcomes, *self.state()], facts, end)

    def loop(self, node: Node, enter: Callable[[], Term | None], action: Action) -> None:
        """`enter` binds the loop's variables, and gives its condition if it has one."""
        heads = {
            name: Phi(node.start_byte, [(self.variables[name], None)])
            for name in self._variables_in(node.start_byte, node.end_byte)
        }
        self.variables.update(heads)
        facts, was_live = self.facts, self.live
        skipped = dict(self.variables)
        if condition := enter():
            skipped = dict(self.variables)
            self.assume(condition, True)
        self.jumps.append(Jumps(is_loop=True))
        action()
        jumps = self.jumps.pop()
        rounds = [*jumps.continues, *self.state()]
        for variables, known in rounds:
            for name, held in variables.items():
                if name not in heads:
                    skipped.setdefault(name, held)
                elif held is not heads[name]:
                    heads[name].choices.append((held, known))
        ended = Fact(condition, False, self.scope, facts) if condition else facts
        endless = isinstance(condition, Const) and bool(condition.value)
        self.merge(
            [*([(skipped, ended)] if was_live and not endless else []), *jumps.breaks], facts, node.end_byte
        )

    def attempt(self, action: Action, handlers: Sequence[Action], otherwise: Action, end: int) -> None:
        before, facts, was_live = dict(self.variables), self.facts, self.live
        start = self.position
        action()
        reached = dict(self.variables)
        # A handler also sees values that the block would have gone on to replace.
        midway: list[State] = [
            ({name: binding.value}, binding.facts)
            for name, held in reached.items()
            if held is not before.get(name)
            for binding in self.body.bindings.get(name, [])[-_MAX_MIDWAY_VALUES:-1]
            if binding.at > start and not isinstance(binding.value, Phi | Update | Mutated)
        ]
        otherwise()
        outcomes = self.state()
        for handler in handlers if was_live else ():
            self.merge([(before, facts), (reached, facts), *midway], facts, self.position)
            handler()
            outcomes += self.state()
        self.merge(outcomes, facts, end)

    def finally_(self, node: Node | None) -> None:
        """Its code runs even when every path before it has left."""
        if node is None or self.live:
            self.lower(node)
        else:
            self.resume(self.variables, self.scope.facts)
            self.lower(node)
            self.stop()

    def _variables_in(self, start: int, end: int) -> list[str]:
        words = set(words_of(self.source[start:end]))
        return [
            name
            for name, held in self.variables.items()
            if name.encode() in words and not isinstance(held, Import | Definition) and held is not UNKNOWN
        ]
