"""Following a value backwards, one term at a time, until it meets a source or runs out."""

from collections.abc import Callable, Iterable
from typing import Any

from amr.catalog.flow_rows import ModelRow
from amr.flow.callers import Callers, Use
from amr.flow.entries import Entries
from amr.flow.guards import Guards, fixes_host
from amr.flow.ir import (
    ANY,
    EACH,
    KEYS,
    RECEIVER,
    RESULT,
    Attr,
    Call,
    Concat,
    Const,
    Container,
    Definition,
    Fact,
    Free,
    Import,
    Index,
    Key,
    Mutated,
    Op,
    Param,
    Path,
    Phi,
    Regex,
    Scope,
    Shared,
    Spread,
    Term,
    Update,
    last_name,
    unchanged,
    without_fields,
)
from amr.flow.models import STRUCTURED, Slot, source_kind, transfer
from amr.flow.names import UNRESOLVED
from amr.flow.resolver import Origin, Resolver, type_parts
from amr.flow.slots import path_of, terms_at
from amr.flow.things import Frame, Function, Name, Object, Package
from amr.flow.variables import is_global
from amr.flow.walk import BUILT, DECODED, PARSED, Arrival, Visit, Walk

_JOINING = frozenset({"%", "/"})
_PASSING = frozenset({"or", "??", "enter", "super", "|", "*"})
_AFTER_HOST = ("pathname", "search", "searchParams", "hash")
_NUMBERS = frozenset(
    {"int", "float", "bool", "number", "boolean", "UUID", "Decimal", "datetime", "date", "Literal"}
    | {"UUID1", "UUID4", "UUID5", "UUID7", "StrictInt", "PositiveInt", "NonNegativeInt"}
)


def _is_method(key: Key) -> bool:
    """An unknown method's result stands in a path as `.name`. It may hold any part of the receiver."""
    return isinstance(key, str) and key.startswith(".")


class Search:
    def __init__(
        self,
        resolver: Resolver,
        callers: Callers,
        entries: Entries,
        guards: Guards,
        walk: Walk,
        weakness: str,
        shape: str,
        depth: int,
    ) -> None:
        self._resolver = resolver
        self._models = resolver.models
        self._callers = callers
        self._entries = entries
        self._guards = guards
        self._walk = walk
        self._go = walk.go
        self._weakness = weakness
        self._is_selector = shape == "selector"
        self._shape = "text" if self._is_selector else shape
        self._depth = depth

    def step(self, visit: Visit) -> None:
        _RULES[type(visit.term)](self, visit.term, visit)

    def _follow(self, visit: Visit, origins: Iterable[Origin], path: Path | None = None) -> None:
        for term, frame, facts in origins:
            self._go(visit, term, frame, path, facts)

    def _is_source(self, visit: Visit, name: str, label: str = "untrusted input is read") -> bool:
        """Whether the wanted part of a named value is untrusted. If so, that is an arrival."""
        name = self._models.meaning(name)
        for key in visit.path:
            if source_kind(name):
                break
            name = self._models.extend(name, key)
        kind = source_kind(name)
        self._walk.has_unknowns |= kind == "local"
        if kind and (self._shape != "object" or name.startswith(STRUCTURED) or visit.flags & PARSED):
            self._walk.arrivals.append(Arrival(visit, kind, label, name))
        return bool(kind)

    def _outside(self, visit: Visit, names: Iterable[str]) -> None:
        if not any(self._is_source(visit, name) for name in names):
            self._walk.has_unknowns = True

    # Variables and modules

    def _free(self, term: Free, visit: Visit) -> None:
        origins = self._resolver.origins(term, visit.frame) or self._resolver.starred(term)
        self._follow(visit, origins)
        if not origins or is_global(term, origins[0][0]):
            self._outside(visit, self._resolver.names(term, visit.frame))

    def _shared(self, term: Shared, visit: Visit) -> None:
        self._go(visit, term.old)
        self._follow(visit, self._resolver.written_by(term.callback, term.name, visit.frame))

    def _import(self, term: Import, visit: Visit) -> None:
        resolver, path = self._resolver, visit.path
        if visit.frame.scope.module.language != "python" and (module := resolver.script(term, visit.frame)):
            origins, has_default = resolver.exported(term, module, path[0] if path else None)
            self._follow(visit, origins, ("default", *path) if has_default else path)
            return
        for thing in resolver.resolve(term, visit.frame):
            if isinstance(thing, Name):
                self._outside(visit, [thing.text])
            rest = path
            while isinstance(thing, Package) and rest:
                found, rest = resolver.package_member(thing, str(rest[0])), rest[1:]
                if not isinstance(found, Package):
                    self._follow(visit, found, rest)
                    self._walk.has_unknowns |= not found
                    break
                thing = found

    def _phi(self, term: Phi, visit: Visit) -> None:
        for value, facts in term.choices:
            self._go(visit, value, facts=facts)

    # Strings and containers

    def _attr(self, term: Attr, visit: Visit) -> None:
        if term.key == "path" and self._resolver.handlers.is_fixed_path(term, visit.frame):
            return
        owner = "result" if isinstance(unchanged(term.base), Call) else last_name(term.base)
        if not self._models.clean_fields.find(f"field.{owner}.{term.key}"):
            self._go(visit, term.base, path=(term.key, *visit.path))

    def _index(self, term: Index, visit: Visit) -> None:
        self._go(visit, term.base, path=(self._resolver.key(term.key, visit.frame), *visit.path))

    def _spread(self, term: Spread, visit: Visit) -> None:
        self._go(visit, term.value)

    def _concat(self, term: Concat, visit: Visit) -> None:
        if self._shape == "object" or visit.path[:1] == (KEYS,):
            return
        if self._is_selector and not visit.flags & BUILT and _starts_selector(term.parts[0]):
            return
        note = visit.frame, term.at, "joined into a string"
        parts = self._choosing_host(term, visit) if self._guards.is_about_hosts else term.parts
        for part in parts:
            self._go(visit, part, path=(), note=note, flags=BUILT)

    def _choosing_host(self, term: Concat, visit: Visit) -> list[Term]:
        """The parts of a URL that come before its host is settled."""
        prefix, parts = "", []
        for part in term.parts:
            if known := self._resolver.constant(part, visit.frame):
                prefix += str(known.value)
            elif fixes_host(prefix) or prefix == "x":
                break
            else:
                parts.append(part)
                prefix += "x"
        return parts

    def _op(self, term: Op, visit: Visit) -> None:
        operator, operands = term.operator, term.operands
        if operator == "unknown" or operator == "typed":
            self._walk.has_unknowns = True
        elif operator == "and":
            self._go(visit, operands[1], facts=Fact(operands[0], True, visit.frame.scope, None))
        elif operator == "or":
            self._go(visit, operands[0])
            self._go(visit, operands[1], facts=Fact(operands[0], False, visit.frame.scope, None))
        elif operator == "slice":
            self._go(
                visit,
                operands[0],
                path=(ANY, *visit.path[1:]) if visit.path and isinstance(visit.path[0], int) else None,
            )
        elif operator in _JOINING:
            for operand in operands:
                self._go(
                    visit, operand, path=(), note=(visit.frame, term.at, "joined into a string"), flags=BUILT
                )
        elif operator in _PASSING or operator == "?":
            for operand in operands:
                self._go(visit, operand, path=() if operator == "?" else None)

    def _is_whole(self, visit: Visit) -> bool:
        return not visit.path or _is_method(visit.path[0])

    def _container(self, term: Container, visit: Visit) -> None:
        if not visit.path and self._shape == "text" and not visit.flags:
            return
        wanted = visit.path[0] if visit.path else None
        if term.is_list and isinstance(wanted, int) and wanted < 0 and all(key for key, _ in term.slots):
            wanted += len(term.slots)
        for key, value in reversed(term.slots):
            if isinstance(value, Spread):
                moved = term.is_list and isinstance(wanted, int)
                self._go(visit, value.value, path=(ANY, *visit.path[1:]) if moved else None)
            elif self._slot(visit, wanted, key, value, term.is_list):
                return

    def _slot(
        self,
        visit: Visit,
        wanted: Key | None,
        key: Term | None,
        value: Term,
        is_list: bool,
        update: Update | None = None,
    ) -> bool:
        """Follows what the slot gives of the wanted part. True if nothing written before it matters."""
        facts = update.facts if update else None
        note = (visit.frame, update.at, "stored in an object") if update else None
        if wanted is None or _is_method(wanted):
            self._go(visit, value, path=(), facts=facts, note=note)
            if key and not is_list:
                self._go(visit, key, path=(), facts=facts)
            return False
        if wanted == KEYS or (
            wanted == EACH and not is_list and visit.frame.scope.module.language == "python"
        ):
            if key and not is_list:
                self._go(visit, key, path=(), facts=facts)
            return False
        held = self._resolver.key(key, visit.frame) if key else ANY
        if (
            held == wanted
            or wanted in (ANY, EACH)
            or (held == ANY and not (is_list and isinstance(wanted, str)))
        ):
            self._go(visit, value, path=visit.path[1:], facts=facts, note=note)
        return held == wanted != ANY

    def _update(self, term: Update, visit: Visit) -> None:
        wanted = visit.path[0] if visit.path else None
        if isinstance(wanted, str) and wanted.isidentifier():
            while isinstance(term.key, Const) and term.key.value != wanted and isinstance(term.old, Update):
                term = term.old
        is_opaque = wanted is None and self._shape == "text" and not visit.flags
        if self._guards.is_about_hosts and self._resolver.key(term.key, visit.frame) in _AFTER_HOST:
            is_opaque = wanted is None or _is_method(wanted) or wanted == "href"
        if is_opaque or not self._slot(visit, wanted, term.key, term.value, False, term):
            self._go(visit, term.old)

    def _definition(self, term: Definition, visit: Visit) -> None:
        scope = term.scope
        outer = visit.frame.of(scope.parent) if scope.parent else visit.frame
        if scope.kind == "class":
            self._fields(visit, Object(scope, outer, False), everywhere=True)
        elif visit.path[:1] == (RESULT,):
            frame = self._resolver.open_frame(scope, outer)
            for result in scope.body.returns:
                self._go(visit, result.value, frame, visit.path[1:], result.facts)

    def _fields(self, visit: Visit, thing: Object, everywhere: bool) -> None:
        """A field of an object: its class's value and, with `everywhere`, what any method writes to it."""
        if self._is_whole(visit):
            self._walk.has_unknowns = True
            return
        key, rest = visit.path[0], visit.path[1:]
        if key == "props" and thing.scope.bases and thing.scope.module.language != "python":
            self._properties(visit, thing.scope, rest)
        member = self._resolver.class_member(thing, key)
        if member and isinstance(member[0], Definition) and member[0].scope.style == "property":
            self._go(visit, *member, (RESULT, *rest))
        elif member:
            self._go(visit, *member, rest)
            if (
                everywhere
                and _is_record_field(thing.scope, member[0])
                and self._entries.is_public(thing.scope)
            ):
                self._walk.arrivals.append(
                    Arrival(visit, "library", f"`{key}` is given by the library's user")
                )
        writers = self._resolver.writers(thing, key) if everywhere and isinstance(key, str) else []
        for write, frame in writers:
            self._go(
                visit, write.value, frame, rest, write.facts, note=(frame, write.at, "stored in a field")
            )
        bases = [f"{base.text}()" for base in self._resolver.ancestors(thing) if isinstance(base, Name)]
        self._outside(visit, [] if member else [*bases, f"{UNRESOLVED}.{thing.scope.name or 'this'}"])

    def _properties(self, visit: Visit, component: Scope, path: Path) -> None:
        """A class component's `props` are what it is called with."""
        if self._entries.is_public(component):
            self._walk.arrivals.append(Arrival(visit, "library", "a property is given by the library's user"))
        for use in self._callers.uses(component):
            note = use.frame, use.call.at, _passed(component)
            for value in use.call.arguments[:1] if use.position is None else ():
                self._go(visit, value, use.frame, path, use.call.facts, note=note)

    # Parameters

    def _param(self, term: Param, visit: Visit) -> None:
        frame = visit.frame
        if frame.is_detached:
            return
        if term.index == RECEIVER:
            self._receiver(term, visit)
        elif (term.annotation and self._is_number(term.annotation)) or (
            not frame.call and self._resolver.handlers.is_converted(term)
        ):
            return
        elif frame.call and frame.caller:
            note = frame.caller, frame.call.at, _passed(term.scope)
            for value, where in frame.passed(term):
                self._go(visit, value, where, note=note)
        else:
            self._open_parameter(term, visit)

    @staticmethod
    def _is_number(annotation: Term) -> bool:
        names = [last_name(part) for part in type_parts(annotation)]
        return bool(names) and all(name in _NUMBERS for name in names)

    def _receiver(self, term: Param, visit: Visit) -> None:
        frame = visit.frame
        if frame.receiver:
            self._go(visit, *frame.receiver)
            return
        things = self._resolver.resolve(term, frame)
        for thing in things:
            if isinstance(thing, Object):
                in_module = frame.caller is not None and frame.caller.scope.kind == "module"
                self._fields(visit, thing, everywhere=not frame.call or in_module)
        if not any(isinstance(thing, Object) for thing in things):
            self._outside(visit, self._resolver.names(term, frame))

    def _open_parameter(self, term: Param, visit: Visit) -> None:
        scope, frame = term.scope, visit.frame
        label = (
            f"the parameter `{term.name}` holds untrusted input" if term.name else "untrusted input arrives"
        )
        if any(self._is_source(visit, name, label) for name in self._resolver.names(term, frame)):
            return
        self._walk.has_unknowns = True
        if self._resolver.handlers.parameter_name(term):
            return
        if term.default:
            self._go(visit, term.default)
        if scope.passed_to and frame.outer:
            call = scope.passed_to
            places: list[tuple[Key, Term]] = [*enumerate(call.arguments), *call.keywords.items()]
            position = next(
                n for n, value in places if isinstance(value, Definition) and value.scope is scope
            )
            self._callback(term, visit, Use(call, frame.outer, position=position))
            if not scope.name:
                return
        if self._entries.is_public(scope):
            name = f"`{term.name}`" if term.name else "a parameter"
            self._walk.arrivals.append(Arrival(visit, "library", f"{name} is given by the library's user"))
        for use in self._callers.uses(scope):
            if use.position is None:
                self._from_call(term, visit, use, use.shift)
            elif use.call is not scope.passed_to:
                self._callback(term, visit, use)

    def _from_call(self, term: Param, visit: Visit, use: Use, shift: int) -> None:
        note = use.frame, use.call.at, _passed(term.scope)
        for value in self._resolver.arguments(term, use.call, shift):
            self._go(visit, value, use.frame, facts=use.call.facts, note=note, assumed=use.assumed)

    def _callback(self, term: Param, visit: Visit, use: Use) -> None:
        call, frame, handlers = use.call, use.frame, self._resolver.handlers
        for row in handlers.registrations(call, frame):
            if name := handlers.name_by(row, term):
                self._is_source(visit, name, f"the parameter `{term.name}` holds untrusted input")
                return
        note = frame, call.at, "passed to a callback"
        for thing in self._resolver.identify(call.callee, frame):
            if isinstance(thing, Function):
                self._called_back(term, visit, use, thing)
            elif isinstance(thing, Name):
                rows = self._models.behaviours.find(thing.text)
                if not rows and isinstance(call.callee, Attr):
                    path = (f".{call.callee.key}",)
                    self._go(visit, call.callee.base, frame, path, call.facts, note=note, assumed=True)
                elif not rows and isinstance(use.position, int):
                    for given in call.arguments[: use.position]:
                        self._go(visit, given, frame, (), call.facts, note=note, assumed=True)
                for flow in map(transfer, next((row.flows for row in rows if row.flows), ())):
                    if use.position not in flow.target.bases:
                        continue
                    if flow.target.steps == ("()",) and isinstance(use.position, int):
                        self._from_call(term, visit, use, use.position + 1)
                    elif flow.target.steps[:1] == (f"({term.index})",):
                        rest = self._within(visit.path, flow.target.steps[1:], call, frame)
                        if rest is not None:
                            self._take(
                                visit, call, frame, flow.origin, rest if flow.keeps_shape else (), note
                            )

    def _called_back(self, term: Param, visit: Visit, use: Use, function: Function) -> None:
        inner = self._resolver.enter(function, use.call, use.frame, self._depth)
        for parameter in function.scope.body.parameters if inner else ():
            if inner and use.position in (parameter.name, parameter.index + function.shift):
                for call, frame in self._callers.invocations(parameter, inner):
                    self._from_call(term, visit, Use(call, frame), 0)

    # Calls

    def _within(self, path: Path, steps: tuple[str, ...], call: Call, frame: Frame) -> Path | None:
        """What is left of the wanted path inside the place that a transfer writes, if they meet."""
        for written in path_of(steps, call, frame, self._resolver):
            if not path or _is_method(path[0]):
                return ()
            wanted, path = path[0], path[1:]
            if (wanted == KEYS) != (written == KEYS) or not (
                wanted == written or written == ANY or wanted in (ANY, EACH)
            ):
                return None
        return path

    def _take(
        self,
        visit: Visit,
        call: Call,
        frame: Frame,
        origin: Slot,
        rest: Path,
        note: tuple[Frame, int, str] | None,
        flags: int = 0,
    ) -> None:
        path = path_of(origin.steps, call, frame, self._resolver)
        for term in terms_at(call, origin):
            self._go(visit, term, frame, (*path, *rest), call.facts, note=note, flags=flags)

    def _call(self, call: Call, visit: Visit) -> None:
        things = self._resolver.identify(call.callee, visit.frame)
        names = [thing.text for thing in things if isinstance(thing, Name)]
        if any(name in self._models.sources and self._is_source(visit, name) for name in names):
            return
        own = [thing for thing in things if isinstance(thing, Function | Object)]
        for thing in own:
            if isinstance(thing, Object):
                self._construct(call, visit, thing)
            elif thing.scope.prototype and call.constructs:
                self._construct(call, visit, Object(thing.scope.prototype, thing.outer, False))
            else:
                self._returns(call, visit, thing)
        if own:
            return
        if isinstance(call.callee, Attr):
            names.append(f"{UNRESOLVED}.{last_name(call.callee.base) or 'object'}.{call.callee.key}")
        rows = next(filter(None, map(self._models.behaviours.find, names)), [])
        if any(self._is_source(visit, f"{name}()") for name in names if not source_kind(name)):
            return
        if rows:
            self._modelled(call, visit, rows)
        else:
            self._unmodelled(call, visit, names)

    def _unmodelled(self, call: Call, visit: Visit, names: list[str]) -> None:
        guessed = isinstance(call.callee, Attr) and all(name.startswith(UNRESOLVED) for name in names)
        methods = self._callers.methods_named(last_name(call.callee), visit.frame) if guessed else []
        for method in methods:
            if method.parent and isinstance(call.callee, Attr):
                receiver = call.callee.base, visit.frame
                function = Function(method, self._resolver.open_frame(method.parent), receiver)
                self._returns(call, visit, function, assumed=True)
        if not methods:
            self._guess(call, visit)

    def _returns(self, call: Call, visit: Visit, function: Function, assumed: bool = False) -> None:
        body = function.scope.body
        if body.result_type and self._is_number(body.result_type):
            return
        is_property = function.scope.style == "property"
        frame = None if is_property else self._resolver.enter(function, call, visit.frame, self._depth)
        if not frame:
            self._guess(call, visit)
            if is_property or visit.frame.depth < self._depth:
                return
            frame = self._resolver.detach(function, self._depth)
            assumed |= not visit.frame.is_detached
        name = f" from `{function.scope.name}`" if function.scope.name.isidentifier() else ""
        for result in body.returns:
            self._go(
                visit,
                result.value,
                frame,
                facts=result.facts,
                note=(frame, result.at, f"returned{name}"),
                assumed=assumed,
            )
        self._walk.has_unknowns |= not body.returns or function.scope.owner is not None

    def _construct(self, call: Call, visit: Visit, thing: Object) -> None:
        if self._is_whole(visit):
            if self._shape != "text":
                self._guess(call, visit)
            return
        constructor = self._resolver.constructor(thing, call, visit.frame)
        frame = constructor and self._resolver.enter(constructor, call, visit.frame, self._depth)
        if frame and (receiver := frame.scope.body.receiver):
            for variables, facts in frame.scope.body.exits:
                self._go(visit, variables.get(receiver.name, receiver), frame, facts=facts)
            self._follow(visit, self._resolver.written_by(frame.scope, receiver.name, frame))
            return
        # A record class: its fields are its arguments.
        key, rest = visit.path[0], visit.path[1:]
        fields = list(thing.scope.body.bindings)
        given = dict(zip(fields, call.arguments, strict=False)) | call.keywords
        note = visit.frame, call.at, "stored in an object"
        if key in given:
            self._go(visit, given[str(key)], path=rest, note=note)
            return
        for name, value in call.keywords.items():
            if name.startswith("**") or (name == "data" and key not in fields):
                self._go(visit, value, path=None if name != "data" else rest, note=note)
        if key not in fields:
            for value in call.arguments:
                self._go(visit, value, path=(), note=note, assumed=True)
        self._fields(visit, thing, everywhere=visit.frame.scope.kind == "module")

    def _modelled(self, call: Call, visit: Visit, rows: list[ModelRow]) -> None:
        effect = next((row.effect for row in rows if row.effect), None)
        if rows[0].arguments is not None:
            if rows[0].source and len(call.arguments) == rows[0].arguments:
                if not any(isinstance(argument, Container) for argument in call.arguments):
                    self._is_source(visit, rows[0].source)
            return
        if rows[0].clean or (rows[0].checks and not rows[0].flows):
            return
        if any(self._weakness in row.sanitizes for row in rows) and not (
            effect == "encodes" and visit.flags & DECODED
        ):
            return
        frame = visit.frame
        if effect == "promises":
            self._promise(call, visit)
            return
        if removed := self._guards.removed_by(call, frame):
            if not visit.flags & DECODED and self._guards.suffices(visit.removed | removed):
                return
        flags = {"decodes": DECODED, "joins": BUILT}.get(effect or "", 0)
        if effect == "parses" and self._shape == "object":
            flags = PARSED
        flows = [
            transfer(text) for text in next((row.flows for row in rows if row.flows), ("all ~> result",))
        ]
        note = frame, call.at, f"passes through `{last_name(call.callee)}`"
        for flow in flows:
            rest = (
                self._within(visit.path, flow.target.steps, call, frame)
                if flow.target.bases == ("result",)
                else None
            )
            if rest is None or (self._shape == "object" and not flow.keeps_shape and effect != "parses"):
                continue
            path = path_of(flow.origin.steps, call, frame, self._resolver)
            for term in terms_at(call, flow.origin):
                self._go(
                    visit,
                    term,
                    frame,
                    (*path, *rest) if flow.keeps_shape else path,
                    note=note,
                    flags=BUILT if effect == "fills" and "self" not in flow.origin.bases else flags,
                    removed=removed,
                )

    def _promise(self, call: Call, visit: Visit) -> None:
        for executor in self._resolver.identify(call.arguments[0], visit.frame) if call.arguments else ():
            if isinstance(executor, Function) and executor.scope.body.parameters:
                frame = self._resolver.open_frame(executor.scope, executor.outer)
                for settled, where in self._callers.invocations(executor.scope.body.parameters[0], frame):
                    for value in settled.arguments[:1]:
                        self._go(
                            visit,
                            value,
                            where,
                            facts=settled.facts,
                            note=(where, settled.at, "resolves a promise"),
                        )
        self._walk.has_unknowns = True

    def _guess(self, call: Call, visit: Visit) -> None:
        """An unknown call is taken to pass on its receiver and arguments."""
        self._walk.has_unknowns = True
        callee = last_name(call.callee)
        label = f"assumed to pass through `{callee}`" if callee.isidentifier() else "assumed to pass through"
        note = visit.frame, call.at, label
        if isinstance(call.callee, Attr):
            self._go(visit, call.callee.base, path=(f".{call.callee.key}",), note=note, assumed=True)
        if self._shape == "object" or (self._shape == "text" and not visit.flags & BUILT):
            return
        # A field of the result is taken to come from the same field of an argument.
        wanted = () if self._is_whole(visit) else visit.path
        for name, value in (*enumerate(call.arguments), *call.keywords.items()):
            if isinstance(value, Definition):
                path = (RESULT, *wanted)
            elif wanted and isinstance(name, str) and not name.startswith("**"):
                if name != wanted[0]:
                    continue
                path = wanted[1:]
            else:
                path = wanted
            self._go(visit, value, path=path, note=note, assumed=True)

    def _mutated(self, term: Mutated, visit: Visit) -> None:
        self._go(visit, term.old)
        call, frame, root = term.call, visit.frame, without_fields(term.old)
        if isinstance(root, Param) and root.index == RECEIVER and not frame.call:
            return
        if term.position != RECEIVER and not visit.path and not isinstance(root, Container):
            return
        things = self._resolver.identify(call.callee, frame)
        for function in (thing for thing in things if isinstance(thing, Function)):
            self._changed_by(term, visit, function)
        names = [thing.text for thing in things if isinstance(thing, Name)]
        rows = (row for name in names for row in self._models.behaviours.find(name))
        changed: Key = "self" if term.position == RECEIVER else term.position
        note = frame, call.at, f"added by `{last_name(call.callee)}`"
        for flow in map(transfer, next((row.flows for row in rows if row.flows), ())):
            if changed in flow.target.bases and not "".join(flow.target.steps).startswith("("):
                rest = self._within(visit.path, flow.target.steps, call, frame)
                if rest is not None:
                    self._take(visit, call, frame, flow.origin, rest if flow.keeps_shape else (), note)

    def _changed_by(self, term: Mutated, visit: Visit, function: Function) -> None:
        body, index = function.scope.body, term.position - function.shift
        if term.position == RECEIVER or index < 0:
            parameter = body.receiver
        else:
            parameter = body.parameters[index] if index < len(body.parameters) else None
        if visit.frame.depth and not _may_write(function.scope, visit.path):
            return
        frame = self._resolver.enter(function, term.call, visit.frame, self._depth)
        for variables, facts in body.exits if parameter and frame else ():
            if parameter and isinstance(
                final := variables.get(parameter.name), Update | Mutated | Phi | Shared
            ):
                self._go(visit, final, frame, facts=facts)


def _is_record_field(owner: Scope, value: Term) -> bool:
    """Declared with a type and no value, in a class whose constructor a library writes."""
    is_declared = isinstance(value, Op) and value.operator == "typed"
    return is_declared and owner.module.language == "python" and "__init__" not in owner.body.bindings


def _starts_selector(part: Term) -> bool:
    """jQuery reads a string as markup only if it starts with `<`."""
    return isinstance(part, Const) and str(part.value).lstrip()[:1] not in "<"


def _may_write(function: Scope, path: Path) -> bool:
    field = path[0] if path else ANY
    if not isinstance(field, str) or not field.isidentifier():
        return True
    return function.module.text.find(field.encode(), function.start, function.end) >= 0


def _passed(function: Scope) -> str:
    name = (
        function.owner.name
        if function.owner and function.name in ("__init__", "constructor")
        else function.name
    )
    return f"passed to `{name}`" if name.isidentifier() else "passed to a function"


_RULES: dict[type, Callable[[Search, Any, Visit], None]] = {
    Free: Search._free,
    Shared: Search._shared,
    Import: Search._import,
    Phi: Search._phi,
    Attr: Search._attr,
    Index: Search._index,
    Spread: Search._spread,
    Concat: Search._concat,
    Op: Search._op,
    Container: Search._container,
    Update: Search._update,
    Definition: Search._definition,
    Param: Search._param,
    Call: Search._call,
    Mutated: Search._mutated,
    Regex: lambda *_: None,
}
