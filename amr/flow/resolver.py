"""What a term is: a constant, a function or class of the project, or a library's name."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from amr.flow.constants import NotConstantError, fold
from amr.flow.handlers import Handlers
from amr.flow.ir import (
    ANY,
    EACH,
    EXPORTS,
    NOTHING,
    RECEIVER,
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
    Module,
    Mutated,
    Op,
    Param,
    Phi,
    Regex,
    Scope,
    Shared,
    Spread,
    Term,
    Update,
    Write,
    last_name,
    unchanged,
    without_fields,
)
from amr.flow.models import Models
from amr.flow.names import UNRESOLVED
from amr.flow.program import Program
from amr.flow.things import (
    OPAQUE,
    Frame,
    Function,
    Known,
    Made,
    Name,
    Object,
    Package,
    Ref,
    Thing,
    Things,
    arguments_for,
)
from amr.flow.variables import declares, declaring_scope, is_fixed, is_global, seen_from, written_inside

MAX_THINGS = 12
_MAX_NESTING = 120
_MAX_CALL_DEPTH = 4
_MAX_ANCESTORS = 24
_CONSTRUCTORS = {"python": "__init__", "javascript": "constructor"}
_TYPE_WRAPPERS = frozenset(
    {"Optional", "Union", "Annotated", "Type", "type", "Final", "ClassVar", "Awaitable"}
)

Origin = tuple[Term, Frame, Fact | None]


class Resolver:
    def __init__(self, program: Program, models: Models) -> None:
        self.program = program
        self.models = models
        self.handlers = Handlers(self)
        self._things: dict[Ref, Things] = {}
        self._frames: dict[object, Frame] = {}
        self._dead: dict[tuple[Fact, Frame], bool] = {}
        self._origins: dict[tuple[Scope, str, Frame], list[Origin]] = {}
        self._ancestors: dict[Scope, list[Object | Name]] = {}
        self._writers: dict[tuple[Scope, Key], list[tuple[Write, Frame]]] = {}
        self._imports: dict[tuple[Module, str], Things] = {}
        self._arguments: dict[tuple[Param, Call, int], list[Term]] = {}
        self._slots: dict[tuple[Made, Key], Things] = {}
        self._nesting = 0

    # Frames

    def open_frame(self, scope: Scope, outer: Frame | None = None) -> Frame:
        outer = outer or (self.open_frame(scope.parent) if scope.parent else None)
        if (scope, outer) not in self._frames:
            self._frames[scope, outer] = Frame(scope, outer, depth=outer.depth if outer else 0)
        return self._frames[scope, outer]

    def enter(self, function: Function, call: Call, caller: Frame, limit: int) -> Frame | None:
        """None past the limit on depth, or in a recursion."""
        frame: Frame | None = caller
        while frame and frame.call:
            if frame.scope is function.scope:
                return None
            frame = frame.caller
        if caller.depth >= limit:
            return None
        key = function, call, caller
        if key not in self._frames:
            receiver = (
                (call.arguments[0], caller) if function.shift > 0 and call.arguments else function.receiver
            )
            self._frames[key] = Frame(
                function.scope, function.outer, call, caller, receiver, function.shift, caller.depth + 1
            )
        return self._frames[key]

    def detach(self, function: Function, limit: int) -> Frame:
        """One frame for all calls, so that a chain of any length costs each function once."""
        key = function.scope, function.outer, limit
        if key not in self._frames:
            self._frames[key] = Frame(function.scope, function.outer, depth=limit, is_detached=True)
        return self._frames[key]

    def arguments(self, parameter: Param, call: Call, shift: int) -> list[Term]:
        """The same terms each time, so that a search knows them again."""
        if (parameter, call, shift) not in self._arguments:
            self._arguments[parameter, call, shift] = arguments_for(parameter, call, shift)[0]
        return self._arguments[parameter, call, shift]

    # Questions

    def resolve(self, term: Term, frame: Frame) -> Things:
        if type(term) is Const:
            return (Known(term.value),)
        things = self._things.get((term, frame))
        if things is None:
            if self._nesting > _MAX_NESTING:
                return OPAQUE
            # A value that depends on itself is unknown.
            self._things[term, frame] = OPAQUE
            self._nesting += 1
            things = _RULES[type(term)](self, term, frame)
            self._nesting -= 1
            self._things[term, frame] = things
        return things

    def identify(self, term: Term, frame: Frame) -> Things:
        """As `resolve`, but looking past the fields that were set on an object."""
        things = self.resolve(term, frame)
        for _ in range(8):
            if not any(isinstance(thing, Made) and isinstance(thing.term, Update) for thing in things):
                break
            things = _union(
                self.resolve(without_fields(t.term), t.frame) if isinstance(t, Made) else (t,) for t in things
            )
        return things

    def names(self, term: Term, frame: Frame) -> list[str]:
        return [thing.text for thing in self.identify(term, frame) if isinstance(thing, Name)]

    def constant(self, term: Term, frame: Frame) -> Known | None:
        things = self.resolve(term, frame)
        return things[0] if len(things) == 1 and isinstance(things[0], Known) else None

    def key(self, term: Term, frame: Frame) -> Key:
        known = self.constant(term, frame)
        return known.value if known and isinstance(known.value, str | int) else ANY

    def truth(self, term: Term, frame: Frame) -> bool | None:
        known = self.constant(term, frame) if _may_be_constant(term, frame) else None
        return bool(known.value) if known and known.certain else None

    def is_dead(self, facts: Fact | None, frame: Frame) -> bool:
        pending = []
        while facts and (facts, frame) not in self._dead:
            pending.append(facts)
            facts = facts.earlier
        dead = self._dead[facts, frame] if facts else False
        for fact in reversed(pending):
            if not dead and fact.truth is not None:
                dead = self.truth(fact.condition, frame.of(fact.scope)) is (not fact.truth)
            self._dead[fact, frame] = dead
        return dead

    def items(self, term: Term, frame: Frame) -> list[Any] | None:
        """What a loop would see in a constant collection."""
        things = self.resolve(term, frame)
        source = unchanged(term)
        if len(things) == 1 and isinstance(made := things[0], Made) and isinstance(made.term, Container):
            terms = [value if made.term.is_list else key for key, value in made.term.slots]
            values = [self.constant(item, made.frame) if item else None for item in terms]
            return [value.value for value in values if value] if all(values) else None
        if isinstance(source, Free) and len(origins := self.origins(source, frame)) == 1:
            source, frame, _ = origins[0]
        if isinstance(source, Call) and len(source.arguments) == 1:
            if last_name(source.callee) in ("set", "frozenset", "tuple", "Set", "freeze"):
                return self.items(source.arguments[0], frame)
        return None

    # Variables and modules

    def origins(self, variable: Free, frame: Frame) -> list[Origin]:
        """Empty for a builtin."""
        key = variable.scope, variable.name, frame
        if key not in self._origins:
            owner = declaring_scope(variable)
            self._origins[key] = (
                self._assignments(variable.scope, owner, variable.name, frame) if owner else []
            )
        return self._origins[key]

    def _assignments(self, reader: Scope, owner: Scope, name: str, frame: Frame) -> list[Origin]:
        home = frame.of(owner)
        origins: list[Origin] = [(b.value, home, b.facts) for b in seen_from(reader, owner, name)]
        if not all(is_fixed(origin[0]) for origin in origins):
            origins += self.written_by(owner, name, home)
        return origins

    def written_by(self, within: Scope, name: str, home: Frame) -> Iterator[Origin]:
        for binding, scope in written_inside(home.scope, name, within):
            yield binding.value, self.inside(scope, home), binding.facts

    def inside(self, scope: Scope, home: Frame) -> Frame:
        if scope is home.scope or scope.parent is None:
            return home
        return self.open_frame(scope, self.inside(scope.parent, home))

    def global_value(self, module: Module, name: str) -> list[Origin]:
        if not declares(module.scope, name):
            return []
        return self._assignments(module.scope, module.scope, name, self.open_frame(module.scope))

    def script(self, term: Import, frame: Frame) -> Module | None:
        importer = self.program.importer
        path = importer and importer.javascript(frame.scope.module.file, term.module)
        return self.program.module(path) if path else None

    def exported(self, term: Import, module: Module, key: Key | None) -> tuple[list[Origin], bool]:
        """A script's exports, and whether a default import means their `default` member."""
        origins = self.global_value(module, EXPORTS)
        names = {name for value, _, _ in origins for name in _set_keys(value)}
        if key is not None and key not in names and not term.default:
            home = self.open_frame(module.scope)
            origins = [*origins, *((star, home, None) for star in module.scope.body.star_imports)]
        return origins, term.default and "default" in names

    def package_member(
        self, package: Package, name: str, seen: tuple[str, ...] = ()
    ) -> list[Origin] | Package:
        importer = self.program.importer
        assert importer
        inner = f"{package.path}/{name}".lstrip("/")
        if importer.python_file(inner):
            submodule = Package(inner, f"{package.name}.{name}")
            index = importer.python_file(package.path)
            # `from .tool import tool` in a package hides the submodule behind its function.
            if not (index and f".{name} import".encode() in self.program.text(index)):
                return submodule
        path = importer.python_file(package.path)
        if module := self.program.module(path) if path and path not in seen else None:
            if found := self.global_value(module, name) or self._from_stars(
                module, name, (*seen, module.file.path)
            ):
                return found
        return Package(inner, f"{package.name}.{name}") if importer.is_python_module(inner) else []

    def _from_stars(self, module: Module, name: str, seen: tuple[str, ...]) -> list[Origin] | Package:
        for star in module.scope.body.star_imports if module.language == "python" else ():
            for thing in self.resolve(star, self.open_frame(module.scope)):
                if isinstance(thing, Package) and (found := self.package_member(thing, name, seen)):
                    return found
        return []

    def starred(self, variable: Free) -> list[Origin]:
        found = self._from_stars(variable.scope.module, variable.name, ())
        return found if isinstance(found, list) else []

    def _all(self, origins: Iterable[Origin]) -> Things:
        return _union(self.resolve(term, frame) for term, frame, _ in origins)

    def _free(self, term: Free, frame: Frame) -> Things:
        origins = self.origins(term, frame) or self.starred(term)
        if origins and not is_global(term, origins[0][0]):
            things = self._all(origins)
            if all(isinstance(thing, Known) and thing.value is None for thing in things) or things == OPAQUE:
                return (self._name(f"{UNRESOLVED}.{term.name}"),)
            return _uncertain(things) if origins[0][1].scope.kind == "module" else things
        stars = term.scope.module.scope.body.star_imports if term.scope.module.language == "python" else ()
        return (self._name(term.name), *(self._name(f"{star.module}.{term.name}") for star in stars))

    def _name(self, text: str) -> Name:
        return Name(self.models.meaning(text))

    def _import(self, term: Import, frame: Frame) -> Things:
        home, importer = frame.scope.module, self.program.importer
        if home.language == "python":
            if (home, term.module) not in self._imports:
                path = importer.python(home.file, term.module) if importer else None
                things: Things = (self._outside(term.module) if path is None else Package(path, term.module),)
                if path is None and importer and (folder := importer.python_folder(home.file, term.module)):
                    things += (Package(folder, term.module),)
                self._imports[home, term.module] = things
            return self._imports[home, term.module]
        module = self.script(term, frame)
        if module is None:
            return (self._outside(term.module),)
        origins, has_default = self.exported(term, module, None)
        if has_default:
            return _union(self.attribute(value, where, "default") for value, where, _ in origins)
        return self._all(origins)

    def _outside(self, module: str) -> Name:
        if module.startswith((".", "~", "@/")):
            return self._name(f"{UNRESOLVED}.{module.rpartition('/')[2].strip('.')}")
        first, *rest = module.split(".")
        name = self.models.meaning(first)
        for part in rest:
            name = self.models.extend(name, part)
        return Name(name)

    # Classes

    def ancestors(self, thing: Object) -> list[Object | Name]:
        """The class, then its bases, nearest first."""
        if thing.scope not in self._ancestors:
            line = self._ancestors[thing.scope] = [Object(thing.scope, thing.outer, False)]
            for base in thing.scope.bases:
                for parent in self.identify(base, thing.outer):
                    if isinstance(parent, Function) and parent.scope.prototype:
                        parent = Object(parent.scope.prototype, parent.outer, False)
                    if isinstance(parent, Object | Name):
                        more = self.ancestors(parent) if isinstance(parent, Object) else [parent]
                        line[:] = [*(known for known in line if known not in more), *more][:_MAX_ANCESTORS]
        return self._ancestors[thing.scope]

    def class_member(self, thing: Object, key: Key) -> Ref | None:
        own = [] if thing.skips_own else [thing]
        if not own or key not in thing.scope.body.bindings:
            own = [base for base in self.ancestors(thing)[1:] if isinstance(base, Object)]
        for base in own:
            if bindings := base.scope.body.bindings.get(str(key)):
                # A property's setter, which comes later, is not what a read runs.
                first = bindings[0].value
                value = (
                    first
                    if isinstance(first, Definition) and first.scope.style == "property"
                    else bindings[-1].value
                )
                in_class = base.scope.module.language == "python" or base.scope.node.type.endswith(
                    ("class", "class_declaration")
                )
                return value, self.open_frame(base.scope, base.outer) if in_class else base.outer
        return None

    def writers(self, thing: Object, key: Key) -> list[tuple[Write, Frame]]:
        """Where the files of the class and its bases set a field of it."""
        if (thing.scope, key) not in self._writers:
            found = self._writers[thing.scope, key] = []
            line = [base.scope for base in self.ancestors(thing) if isinstance(base, Object)]
            for module in dict.fromkeys(scope.module for scope in line):
                for scope in module.scope.mentioning(str(key)):
                    frame = self.open_frame(scope)
                    for write in (*scope.body.writes, *scope.body.changes):
                        if isinstance(write.key, Const) and write.key.value == key:
                            if not isinstance(write.value, Update) or write.at == write.end:
                                if self._is_one_of(without_fields(write.base), frame, thing, line):
                                    found.append((write, frame))
        return self._writers[thing.scope, key]

    def _is_one_of(self, term: Term, frame: Frame, thing: Object, line: list[Scope]) -> bool:
        return isinstance(term, Param | Free | Phi) and any(
            other.scope in line
            or any(isinstance(b, Object) and b.scope is thing.scope for b in self.ancestors(other))
            for other in self.identify(term, frame)
            if isinstance(other, Object)
        )

    def constructor(self, thing: Object, call: Call, frame: Frame) -> Function | None:
        member = self.class_member(thing, _CONSTRUCTORS[thing.scope.module.language])
        if member and isinstance(member[0], Definition):
            return Function(member[0].scope, member[1])
        return None

    # Members

    def attribute(self, base: Term, frame: Frame, key: Key) -> Things:
        source = unchanged(base)
        if isinstance(source, Free) and len(origins := self.origins(source, frame)) == 1:
            if isinstance(origins[0][0], Import):
                source, frame = origins[0][:2]
                base = source
        if isinstance(source, Import) and frame.scope.module.language != "python":
            if (module := self.script(source, frame)) and module.scope.body.star_imports:
                return self._reexported(source, module, key)
        things = _union(self._member(thing, key, (base, frame)) for thing in self.resolve(base, frame))
        return things or (Name(self.models.extend(f"{UNRESOLVED}.{last_name(base)}".rstrip("."), key)),)

    def _reexported(self, source: Import, module: Module, key: Key) -> Things:
        if self._nesting > _MAX_NESTING:
            return OPAQUE
        origins, has_default = self.exported(source, module, key)
        self._nesting += _MAX_NESTING // 6
        found: Things = ()
        for value, where, _ in origins:
            value = Attr(value.at, value, "default") if has_default else value
            inner = self.script(value, where) if isinstance(value, Import) else None
            if inner is None or inner.scope.body.star_imports or str(key).encode() in inner.text:
                found += self.attribute(value, where, key)
        self._nesting -= _MAX_NESTING // 6
        return tuple(thing for thing in found if not isinstance(thing, Name)) or found[-1:] or OPAQUE

    def _member(self, thing: Thing, key: Key, base: Ref) -> Things:
        if isinstance(thing, Name):
            return (Name(self.models.extend(thing.text, key)),)
        if isinstance(thing, Package):
            found = self.package_member(thing, str(key))
            if isinstance(found, Package):
                return (found,)
            return _uncertain(self._all(found)) if found else (self._outside(f"{thing.name}.{key}"),)
        if isinstance(thing, Object):
            return self._object_member(thing, key, base)
        if isinstance(thing, Made):
            if (thing, key) not in self._slots:
                # In a loop, an object is made from itself.
                self._slots[thing, key] = ()
                self._slots[thing, key] = self._slot(thing, key, base)
            return self._slots[thing, key]
        if isinstance(thing, Known) and isinstance(thing.value, str):
            if type(key) is int and 0 <= key < len(thing.value):
                return (Known(thing.value[key], thing.certain),)
            return (Name(self.models.extend("str()", key)),)
        if isinstance(thing, Function) and key == "prototype" and thing.scope.prototype:
            return (Object(thing.scope.prototype, thing.outer, True),)
        return ()

    def _object_member(self, thing: Object, key: Key, base: Ref) -> Things:
        if key == "prototype":
            return (replace(thing, is_instance=True),)
        things: Things = ()
        if member := self.class_member(thing, key):
            things = _uncertain(self.identify(*member))
            if things and isinstance(method := things[0], Function):
                if method.scope.style == "property":
                    return self._returned(self.open_frame(method.scope))
                takes_self = method.scope.module.language == "python" and not method.scope.style
                return (replace(method, receiver=base, shift=int(takes_self and not thing.is_instance)),)
        if isinstance(key, str) and not key.startswith("["):
            written = [
                (write.value, frame, None)
                for write, frame in self.writers(thing, key)
                if write.at < write.end or isinstance(write.value, Param)
            ]
            things += _uncertain(self._all(written))
        if member is None:
            bases = (parent.text for parent in self.ancestors(thing) if isinstance(parent, Name))
            things += tuple(Name(self.models.extend(self.models.meaning(f"{name}()"), key)) for name in bases)
        if any(isinstance(found, Function | Object) for found in things):
            return things
        return (*things, Name(self.models.extend(f"{UNRESOLVED}.{thing.scope.name or 'this'}", key)))

    def _slot(self, made: Made, key: Key, base: Ref) -> Things:
        term, frame = made.term, made.frame
        found: list[Things] = []
        while isinstance(term, Update):
            written = self.key(term.key, frame)
            if written == key != ANY:
                return _union([*found, self._held(term.value, frame, base)])
            if key in (ANY, EACH) or written == ANY:
                found.append(OPAQUE if key != ANY else self.resolve(term.value, frame))
            term = term.old
        if term is not made.term:
            return _union([*found, *(self._member(thing, key, base) for thing in self.resolve(term, frame))])
        if not isinstance(term, Container):
            return (Name(self.models.extend("RegExp()" if isinstance(term, Regex) else "str()", key)),)
        is_item = isinstance(key, int) or key.startswith("[")
        for slot_key, value in reversed(term.slots if is_item or not term.is_list else ()):
            held = self.key(slot_key, frame) if slot_key else ANY
            if isinstance(value, Spread):
                found.append(self.attribute(value.value, frame, ANY if term.is_list else key))
            elif held == key != ANY:
                return _union([*found, self._held(value, frame, base)])
            elif key == EACH and not term.is_list:
                found.append(self.resolve(slot_key or NOTHING, frame))
            elif key in (ANY, EACH) or (held == ANY and is_item) or (isinstance(key, int) and key < 0):
                found.append(self.resolve(value, frame))
            if len(found) > MAX_THINGS:
                break
        missing = (Name(self.models.extend("list()" if term.is_list else "dict()", key)),)
        return _union([*found, missing])

    def _held(self, value: Term, frame: Frame, base: Ref) -> Things:
        things = self.resolve(value, frame)
        return tuple(
            replace(t, receiver=base) if isinstance(t, Function) and not t.receiver else t for t in things
        )

    def _attr(self, term: Attr, frame: Frame) -> Things:
        return self.attribute(term.base, frame, term.key)

    def _index(self, term: Index, frame: Frame) -> Things:
        return self.attribute(term.base, frame, self.key(term.key, frame))

    # Parameters and types

    def _param(self, term: Param, frame: Frame) -> Things:
        scope = term.scope
        if term.index == RECEIVER:
            owner = scope.prototype or scope.owner
            if frame.receiver and any(isinstance(t, Object) for t in self.identify(*frame.receiver)):
                things = self.identify(*frame.receiver)
                return tuple(
                    replace(t, is_instance=scope.style != "class", skips_own=False)
                    for t in things
                    if isinstance(t, Object)
                )
            if owner and owner.parent:
                return (Object(owner, frame.of(owner.parent), scope.style != "class"),)
            return (self._name(f"{UNRESOLVED}.this"),)
        passed = _union(self.resolve(*ref) for ref in frame.passed(term)) if frame.call else ()
        if passed and not all(isinstance(t, Name) and t.text.startswith(UNRESOLVED) for t in passed):
            return passed
        modelled = self.handlers.parameter_name(term)
        typed = self.instances(term.annotation, frame) if term.annotation else ()
        if modelled:
            return (*(thing for thing in typed if isinstance(thing, Object)), self._name(modelled))
        if any(isinstance(thing, Object) for thing in typed):
            return typed
        return (*typed, self._name(f"{UNRESOLVED}.{term.name}"))

    def instances(self, annotation: Term, frame: Frame) -> Things:
        return _union(
            self._instances_of(thing)
            for part in type_parts(annotation)
            for thing in self.identify(part, frame)
        )

    def _instances_of(self, thing: Thing) -> Things:
        if isinstance(thing, Object):
            return (Object(thing.scope, thing.outer, True),)
        return (self._name(f"{thing.text}()"),) if isinstance(thing, Name) else ()

    # Calls and operators

    def _call(self, term: Call, frame: Frame) -> Things:
        callee = term.callee
        if isinstance(callee, Attr) and callee.key == "bind" and frame.scope.module.language != "python":
            if any(isinstance(thing, Function) for thing in self.identify(callee.base, frame)):
                return self.resolve(callee.base, frame)
        things = self.identify(callee, frame)
        if things in ((Name("len"),), (Name(f"str().{last_name(callee)}"),)):
            operands = [callee.base, *term.arguments] if isinstance(callee, Attr) else term.arguments
            if folded := self._fold(last_name(callee), operands, frame):
                return folded
        results = _union(self._result(thing, term, frame) for thing in things)
        return results or (self._name(f"{UNRESOLVED}.{last_name(callee)}()"),)

    def _result(self, callee: Thing, call: Call, frame: Frame) -> Things:
        if isinstance(callee, Name):
            if call.arguments and self.models.effect(callee.text) == "wraps":
                given = len(call.arguments) - 1 if last_name(call.callee) == "partial" else 0
                things = self.identify(call.arguments[0], frame)
                return tuple(
                    replace(t, shift=t.shift - given) if isinstance(t, Function) else t for t in things
                )
            return (self._name(f"{callee.text}()"),)
        if isinstance(callee, Object):
            return (Object(callee.scope, callee.outer, True),)
        if not isinstance(callee, Function):
            return ()
        if callee.scope.prototype:
            return (Object(callee.scope.prototype, callee.outer, True),)
        inner = self.enter(callee, call, frame, _MAX_CALL_DEPTH)
        things = self._returned(inner) if inner else OPAQUE
        if all(isinstance(thing, Name) and thing.text.startswith(UNRESOLVED) for thing in things):
            return (self._name(f"{UNRESOLVED}.{callee.scope.name}()"),)
        return things

    def _returned(self, frame: Frame) -> Things:
        body = frame.scope.body
        typed = self.instances(body.result_type, frame) if body.result_type else ()
        if any(isinstance(thing, Object) for thing in typed):
            return typed
        things = _union(self.resolve(result.value, frame) for result in body.returns)
        if len(body.exits) > len(body.returns) and things:
            things += (Known(None),)
        if len(things) == 1 and isinstance(things[0], Known):
            # A subclass or a decorator may give another answer.
            return _uncertain(things) if frame.scope.owner or frame.scope.decorators else things
        return (*things, *typed) or OPAQUE

    def _fold(self, operator: str, operands: list[Term], frame: Frame) -> Things:
        values: list[Known] = []
        for operand in operands:
            if not (known := self.constant(operand, frame)):
                return ()
            values.append(known)
        try:
            return (
                (Known(fold(operator, [v.value for v in values]), all(v.certain for v in values)),)
                if values
                else ()
            )
        except NotConstantError:
            return ()

    def _concat(self, term: Concat, frame: Frame) -> Things:
        foldable = all(_may_be_constant(part, frame) for part in term.parts)
        return (foldable and self._fold("+", term.parts, frame)) or (Made(term, frame),)

    def _op(self, term: Op, frame: Frame) -> Things:
        operator, operands = term.operator, term.operands
        if operator == "super":
            things = self.identify(operands[0], frame)
            method: Scope | None = frame.scope
            while method and not method.owner:
                method = method.parent
            if not (method and method.owner and method.owner.parent and things):
                return OPAQUE
            return (Object(method.owner, frame.of(method.owner.parent), True, skips_own=True),)
        if operator == "typed":
            return self.instances(operands[0], frame) or OPAQUE
        if operator == "enter":
            return self.resolve(operands[0], frame)
        if operator in ("and", "or", "??"):
            first = self.truth(operands[0], frame) if operator != "??" else None
            if first is not None:
                return self.resolve(operands[first == (operator == "and")], frame)
            either = _union(self.resolve(operand, frame) for operand in operands)
            return (*either, *OPAQUE) if len(either) == 1 and isinstance(either[0], Known) else either
        if operator == "in" and (known := self.constant(operands[0], frame)):
            if frame.scope.module.language == "python" and isinstance(operands[1], Container):
                if (items := self.items(operands[1], frame)) is not None:
                    return (Known(known.value in items, known.certain),)
        if folded := self._fold(operator, operands, frame):
            return folded
        if operator == "/":
            return (self._name("pathlib.Path()"),)
        return OPAQUE

    def _phi(self, term: Phi, frame: Frame) -> Things:
        things = _union(self.resolve(value, frame) for value, _ in term.choices)
        if len(things) > 1 and all(isinstance(thing, Known) for thing in things):
            live = [value for value, facts in term.choices if not self.is_dead(facts, frame)]
            return _union(self.resolve(value, frame) for value in live) or things
        return things

    def _changed(self, term: Mutated | Shared, frame: Frame) -> Things:
        things = self.resolve(unchanged(term), frame)
        if isinstance(term, Shared):
            written = self._all(self.written_by(term.callback, term.name, frame))
            return _union([self.resolve(term.old, frame), written])
        return (*things, *OPAQUE) if any(isinstance(thing, Made) for thing in things) else things

    def _definition(self, term: Definition, frame: Frame) -> Things:
        outer = frame.of(term.scope.parent) if term.scope.parent else frame
        return (
            Object(term.scope, outer, False) if term.scope.kind == "class" else Function(term.scope, outer),
        )

    def _made(self, term: Term, frame: Frame) -> Things:
        return (Made(term, frame),)


_RULES: dict[type, Callable[[Resolver, Any, Frame], Things]] = {
    Free: Resolver._free,
    Import: Resolver._import,
    Attr: Resolver._attr,
    Index: Resolver._index,
    Param: Resolver._param,
    Call: Resolver._call,
    Concat: Resolver._concat,
    Op: Resolver._op,
    Phi: Resolver._phi,
    Mutated: Resolver._changed,
    Shared: Resolver._changed,
    Definition: Resolver._definition,
    Container: Resolver._made,
    Update: Resolver._made,
    Regex: Resolver._made,
    Spread: lambda *_: OPAQUE,
}


def _union(groups: Iterable[Things]) -> Things:
    things = tuple(dict.fromkeys(thing for group in groups for thing in group))
    return things if len(things) <= MAX_THINGS else (*things[: MAX_THINGS - 1], *OPAQUE)


def _uncertain(things: Things) -> Things:
    return tuple(Known(thing.value, False) if isinstance(thing, Known) else thing for thing in things)


def _set_keys(term: Term) -> Iterator[object]:
    while isinstance(term := unchanged(term), Update):
        yield term.key.value if isinstance(term.key, Const) else None
        term = term.old


def _may_be_constant(term: Term, frame: Frame, depth: int = 12) -> bool:
    """A quick look that saves reading other files only to learn that a condition is unknown."""
    if not depth:
        return False
    if isinstance(term, Param):
        return frame.call is not None
    if isinstance(term, Attr | Index):
        return not isinstance(term.base, Free | Import | Call) and _may_be_constant(
            term.base, frame, depth - 1
        )
    if isinstance(term, Call):
        parts = [term.callee.base] if isinstance(term.callee, Attr) else []
        is_builtin = bool(parts) or last_name(term.callee) == "len"
        return is_builtin and all(
            not isinstance(part, Free) and _may_be_constant(part, frame, depth - 1)
            for part in (*parts, *term.arguments)
        )
    if isinstance(term, Op):
        operands = term.operands[:1] if term.operator in ("and", "or") else term.operands
        return bool(operands) and all(_may_be_constant(operand, frame, depth - 1) for operand in operands)
    return not isinstance(term, Import | Definition)


def type_parts(annotation: Term) -> Iterator[Term]:
    """The alternatives in an annotation, without their type arguments."""
    if isinstance(annotation, Op):
        for operand in annotation.operands:
            yield from type_parts(operand)
    elif isinstance(annotation, Index):
        wrapper, key = last_name(annotation.base), annotation.key
        arguments = [value for _, value in key.slots] if isinstance(key, Container) else [key]
        if wrapper not in _TYPE_WRAPPERS:
            yield annotation.base
        for argument in (
            arguments[: 1 if wrapper == "Annotated" else None] if wrapper in _TYPE_WRAPPERS else ()
        ):
            yield from type_parts(argument)
    elif not isinstance(annotation, Const):
        yield annotation
