"""Who calls a function, found by searching for its name and resolving each mention."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from amr.flow.imports import stem_of
from amr.flow.ir import (
    EXPORTS,
    Attr,
    Body,
    Call,
    Const,
    Container,
    Definition,
    Import,
    Key,
    Module,
    Param,
    Scope,
    Term,
    Update,
    last_name,
    unchanged,
    without_fields,
)
from amr.flow.names import UNRESOLVED
from amr.flow.resolver import Resolver
from amr.flow.things import Frame, Function, Name, Object

_CONSTRUCTORS = ("__init__", "constructor")
_MAX_NAMESAKES = 3
"""A method called on an unknown object is guessed only if so few files define its name."""
_MANY_FILES = 12
_MAX_ALIAS_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Use:
    call: Call
    frame: Frame
    shift: int = 0
    position: Key | None = None
    """Set where the function is an argument of the call, not its callee."""
    assumed: bool = False


def scopes_using(module: Module, words: Iterable[str]) -> tuple[list[Scope], set[str]]:
    """The scopes that mention the words or a variable that stands for one, and all those names."""
    names, fresh = set(words), sorted(words)
    scopes: dict[Scope, None] = {}
    for _ in range(_MAX_ALIAS_ROUNDS):
        scopes.update((scope, None) for word in fresh for scope in module.scope.mentioning(word))
        tables = [_aliases(scope.body) for scope in scopes if scope.body.children]
        fresh = sorted({alias for table in tables for name in names for alias in table.get(name, ())} - names)
        if not fresh:
            break
        names.update(fresh)
    return sorted(scopes, key=lambda scope: scope.start), names


def _aliases(body: Body) -> dict[str, list[str]]:
    if body.aliases is None:
        body.aliases = {}
        for name, bindings in body.bindings.items():
            for original in {_stands_for(binding.value) for binding in bindings} - {""}:
                body.aliases.setdefault(original, []).append(name)
    return body.aliases


def calls_using(body: Body, wanted: Iterable[str | Scope]) -> list[Call]:
    if body.users is None:
        body.users = {}
        for index, call in enumerate(body.calls):
            for term in (call.callee, *(value for _, value in _passed_values(call))):
                body.users.setdefault(written_name(term), []).append(index)
                if isinstance(bare := without_fields(term), Definition):
                    body.users.setdefault(bare.scope, []).append(index)
    return [body.calls[index] for index in sorted({n for key in wanted for n in body.users.get(key, ())})]


def _passed_values(call: Call) -> Iterator[tuple[Key, Term]]:
    arguments: list[tuple[Key, Term]] = [*enumerate(call.arguments), *call.keywords.items()]
    return ((position, value) for position, argument in arguments for value in items_or_itself(argument))


def items_or_itself(term: Term) -> list[Term]:
    return [value for _, value in term.slots] if isinstance(term, Container) else [term]


def _exported_as(module: Module, names: set[str]) -> set[str]:
    """The names under which a module hands on what it knows by these."""
    body = module.scope.body
    if module.language == "python":
        return {alias for name in names for alias in _aliases(body).get(name, ())}
    keys = set()
    for value in (binding.value for binding in body.bindings.get(EXPORTS, ())):
        if isinstance(value, Update | Container):
            slots = [(value.key, value.value)] if isinstance(value, Update) else value.slots
            keys |= {str(k.value) for k, held in slots if isinstance(k, Const) and _stands_for(held) in names}
        elif _stands_for(value) in names:
            keys.add("default")
    return {stem_of(module.file.path) if key == "default" else key for key in keys}


def _stands_for(value: Term) -> str:
    if isinstance(value, Call) and value.arguments and last_name(value.callee) in ("promisify", "partial"):
        value = value.arguments[0]
    return written_name(value)


def written_name(term: Term) -> str:
    term = unchanged(term)
    if isinstance(term, Call) and isinstance(term.callee, Attr) and term.callee.key in ("bind", "as_view"):
        term = term.callee.base
    return (
        stem_of(term.module + ("" if "." in term.module[-4:] else ".js"))
        if isinstance(term, Import)
        else last_name(term)
    )


class Callers:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._program = resolver.program
        self._uses: dict[Scope, list[Use]] = {}
        self._methods: dict[tuple[str, Module], list[Scope]] = {}

    def uses(self, function: Scope) -> list[Use]:
        if function not in self._uses:
            self._uses[function] = list(self._find(function))
        return self._uses[function]

    def _find(self, function: Scope) -> Iterator[Use]:
        owner = function.owner
        words = {function.name} - {""}
        if owner and function.name in _CONSTRUCTORS:
            words = {owner.name}
        exported = self.is_whole_export(owner if owner and function.name in _CONSTRUCTORS else function)
        if exported:
            words.add(stem_of(function.module.file.path))
        extra = {function.name, "cls"} if function.name in _CONSTRUCTORS else set()
        for module, known_as in self._with_re_exports(function, words):
            scopes, names = scopes_using(module, known_as | extra)
            if function.parent and module is function.module and function.parent not in scopes:
                scopes.append(function.parent)
            for scope in scopes:
                frame = self._resolver.open_frame(scope)
                for call in calls_using(scope.body, (function, *names)):
                    yield from self._uses_in(call, frame, function, names)

    def _with_re_exports(self, function: Scope, words: set[str]) -> Iterable[tuple[Module, set[str]]]:
        """Each file that may use the function, with the names that it goes by there."""
        known = dict.fromkeys(self._modules(function, words), words)
        pending = [] if function.owner and function.name not in _CONSTRUCTORS else list(known)
        while pending:
            module = pending.pop()
            for name in sorted(_exported_as(module, known[module]) - words):
                importers = set(self._program.search(stem_of(module.file.path), module.file))
                paths = (path for path in self._program.search(name, module.file) if path in importers)
                for user in filter(None, map(self._program.module, paths)):
                    if name not in known.get(user, ()):
                        known[user] = {name, *known.get(user, ())}
                        pending.append(user)
        return known.items()

    def is_whole_export(self, scope: Scope) -> bool:
        """Whether importers give it a name of their own."""
        module = scope.module
        for value, frame, _ in (
            self._resolver.global_value(module, EXPORTS) if module.language != "python" else ()
        ):
            things = (
                *self._resolver.identify(value, frame),
                *self._resolver.attribute(value, frame, "default"),
            )
            if any(isinstance(thing, Function | Object) and thing.scope is scope for thing in things):
                return True
        return False

    def _modules(self, function: Scope, words: set[str]) -> Iterator[Module]:
        home = function.module
        yield home
        holder = function.owner.parent if function.owner else function.parent
        if home.language == "python" and holder and holder.kind == "function" and not function.owner:
            return
        if home.language != "python" and not function.owner and not self._may_escape(function):
            return
        paths = dict.fromkeys(p for word in sorted(words) for p in self._program.search(word, home.file))
        paths.pop(home.file.path, None)
        is_method = function.owner is not None and function.name not in _CONSTRUCTORS
        if is_method and function.owner and function.owner.name:
            needle = f".{function.name}".encode()
            paths = dict.fromkeys(path for path in paths if needle in self._program.text(path))
        if len(paths) > _MANY_FILES:
            paths = self._related(function, paths)
        yield from filter(None, map(self._program.module, paths))

    def _may_escape(self, function: Scope) -> bool:
        text, name = function.module.text, function.name.encode()
        top_level = function.parent is not None and function.parent.kind == "module"
        return top_level or any(mark + name in text for mark in (b".", b": ", b"return ", b"= ", b"{ "))

    def _related(self, function: Scope, paths: dict[str, None]) -> dict[str, None]:
        """Of the many files that use a common name, those that also name its class or module."""
        file, owner = function.module.file, function.owner
        marks = [stem_of(file.path)]
        kin: set[str] = set()
        if owner and owner.name and owner.parent:
            line = self._resolver.ancestors(Object(owner, self._resolver.open_frame(owner.parent), False))
            kin = {base.scope.module.file.path for base in line if isinstance(base, Object)}
            marks = [owner.name]
        elif len(self._definers(function.name, function.module)) <= 1:
            return paths
        kin.update(path for mark in marks for path in self._program.search(mark, file))
        return {path: None for path in paths if path in kin}

    def _uses_in(self, call: Call, frame: Frame, function: Scope, names: set[str]) -> Iterator[Use]:
        if written_name(call.callee) in names or defines(call.callee, function):
            if use := self._as_callee(call, frame, function):
                yield use
        for position, value in _passed_values(call):
            if defines(value, function) or (
                written_name(value) in names and self._means(value, frame, function)
            ):
                yield Use(call, frame, position=position)

    def _means(self, term: Term, frame: Frame, function: Scope) -> bool:
        return any(
            isinstance(t, Function) and t.scope is function for t in self._resolver.identify(term, frame)
        )

    def _as_callee(self, call: Call, frame: Frame, function: Scope) -> Use | None:
        things = self._resolver.identify(call.callee, frame)
        for thing in things:
            if isinstance(thing, Object) and thing.scope is function:
                return Use(call, frame)
            target = self._resolver.constructor(thing, call, frame) if isinstance(thing, Object) else thing
            if isinstance(target, Function) and (
                target.scope is function or self._overrides(function, target, call)
            ):
                return Use(call, frame, target.shift)
        unknown = all(isinstance(thing, Name) and thing.text.startswith(UNRESOLVED) for thing in things)
        if (
            unknown
            and isinstance(call.callee, Attr)
            and function in self.methods_named(last_name(call.callee), frame)
        ):
            return Use(call, frame, assumed=True)
        return None

    def _overrides(self, function: Scope, target: Function, call: Call) -> bool:
        owner = function.owner
        if not (
            owner
            and owner.parent
            and target.scope.name == function.name
            and function.name not in _CONSTRUCTORS
        ):
            return False
        if (
            target.shift
            or not isinstance(call.callee, Attr)
            or getattr(call.callee.base, "operator", "") == "super"
        ):
            return False
        line = self._resolver.ancestors(Object(owner, self._resolver.open_frame(owner.parent), False))
        related = {base.scope for base in line if isinstance(base, Object)}
        receivers = self._resolver.identify(*target.receiver) if target.receiver else ()
        return any(isinstance(thing, Object) and thing.scope in related for thing in receivers)

    def methods_named(self, name: str, frame: Frame) -> list[Scope]:
        """What a call on an unknown object may run: the few project functions of that name."""
        home = frame.scope.module
        if (name, home) not in self._methods:
            is_common = self._resolver.models.behaviours.find(f"{UNRESOLVED}.{name}") or len(name) < 4
            paths = [] if is_common else self._definers(name, home)
            modules = filter(None, map(self._program.module, paths if len(paths) <= _MAX_NAMESAKES else ()))
            self._methods[name, home] = [
                scope
                for module in modules
                for holder in module.scope.mentioning(name)
                for scope in (holder, *holder.body.children)
                if scope.name == name
                and scope.kind == "function"
                and (scope.owner or home.language != "python")
            ]
        return list(dict.fromkeys(self._methods[name, home]))

    def _definers(self, name: str, home: Module) -> list[str]:
        word = name.encode()
        if home.language == "python":
            marks = [b"def %s(" % word]
        else:
            forms = (
                b"  %s(",
                b"\t%s(",
                b"async %s(",
                b"static %s(",
                b"public %s(",
                b"private %s(",
                b"function %s",
            )
            marks = [form % word for form in (*forms, b"%s: function", b"%s = ", b"%s: async", b"%s: (")]
        paths = self._program.search(name, home.file)
        return [path for path in paths if any(map(self._program.text(path).__contains__, marks))]

    def invocations(self, parameter: Param, frame: Frame) -> Iterator[tuple[Call, Frame]]:
        """The calls of a parameter that holds a callback."""
        for scope in parameter.scope.mentioning(parameter.name):
            inner = self._resolver.inside(scope, frame)
            for call in scope.body.calls:
                if last_name(call.callee) == parameter.name and not isinstance(call.callee, Attr):
                    yield call, inner


def defines(term: Term, function: Scope) -> bool:
    term = without_fields(term)
    return isinstance(term, Definition) and term.scope is function
