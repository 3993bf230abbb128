"""Request handlers: what their parameters are, and whether a login check stands before them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from amr.catalog.flow_rows import ModelRow
from amr.flow.ir import (
    Attr,
    Call,
    Const,
    Container,
    Definition,
    Index,
    Param,
    Scope,
    Term,
    last_name,
    unchanged,
)
from amr.flow.names import UNRESOLVED, matches_any
from amr.flow.things import Frame, Name, Object
from amr.text import compile_pattern

if TYPE_CHECKING:
    from amr.flow.resolver import Resolver

_MAX_MIDDLEWARE_DEPTH = 3
_ROUTES = ("route", "get", "post", "put", "patch", "delete")


class Handlers:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._models = resolver.models
        self._rows: dict[Scope, ModelRow | None] = {}

    def parameter_name(self, parameter: Param) -> str | None:
        """The name that presets give a parameter, from what is written at its function."""
        scope = parameter.scope
        for marker in self._markers(parameter):
            for name in self._called_names(marker, self._resolver.open_frame(scope)):
                for row in self._models.decorators.find(name):
                    if row.means and self._suits(row, scope):
                        return row.means
        if (handler := self.row_for(scope)) and parameter.index < len(handler.parameters):
            if (name := handler.parameters[parameter.index]) != "_":
                return name
        rows = self._models.parameters.find(parameter.name)
        named = next((row.means or row.source for row in rows if self._suits(row, scope)), None)
        return named or (self.name_by(handler, parameter) if handler else None)

    @staticmethod
    def name_by(row: ModelRow, parameter: Param) -> str | None:
        name = row.parameters[parameter.index] if parameter.index < len(row.parameters) else row.others
        return None if name == "_" else name

    @staticmethod
    def _markers(parameter: Param) -> Iterator[Term]:
        """Decorators, and the calls that Python puts in a default or an annotation to the same end."""
        yield from parameter.decorators
        annotation = parameter.annotation
        if isinstance(annotation, Index) and isinstance(annotation.key, Container):
            yield from (value for _, value in annotation.key.slots if isinstance(value, Call))
        if isinstance(parameter.default, Call):
            yield parameter.default

    def row_for(self, scope: Scope) -> ModelRow | None:
        if scope not in self._rows:
            self._rows[scope] = None
            rows = (row for row in self._candidates(scope) if row.parameters or row.others)
            self._rows[scope] = next((row for row in rows if self._suits(row, scope)), None)
        return self._rows[scope]

    def _candidates(self, scope: Scope) -> Iterator[ModelRow]:
        for name in self.decorator_names(scope):
            yield from self._models.decorators.find(name)
        if scope.passed_to and scope.parent:
            yield from self.registrations(scope.passed_to, self._resolver.open_frame(scope.parent))
        if not scope.name.startswith("_"):
            yield from self._models.functions.find(scope.name)

    @staticmethod
    def _routes(scope: Scope) -> list[str]:
        """The patterns in its route decorators. One that is computed could be anything."""
        calls = (d for d in scope.decorators if isinstance(d, Call) and last_name(d.callee) in _ROUTES)
        firsts = (call.arguments[0] if call.arguments else None for call in calls)
        return [str(first.value) if isinstance(first, Const) else "<path:any>" for first in firsts]

    def is_fixed_path(self, path: Attr, frame: Frame) -> bool:
        """The request's path, read in a handler whose routes have no variable part."""
        routes = self._routes(frame.scope)
        if not routes or any(mark in route for route in routes for mark in "<{*:("):
            return False
        return self._resolver.names(path.base, frame) == ["incoming"]

    def is_converted(self, parameter: Param) -> bool:
        """Whether every route turns this part into a number or a UUID."""
        forms = [f"<{kind}:{parameter.name}>" for kind in ("int", "float", "uuid")]
        routes = self._routes(parameter.scope) if parameter.scope.decorators else []
        return bool(routes) and all(any(form in route for form in forms) for route in routes)

    def registrations(self, call: Call, frame: Frame) -> Iterator[ModelRow]:
        for name in self._resolver.names(call.callee, frame):
            rows = self._models.registrars.find(name)
            yield from (row for row in rows if self._suits(row, frame.scope))

    def decorator_names(self, scope: Scope) -> Iterator[str]:
        for decorator in scope.decorators if scope.parent else ():
            yield from self._called_names(decorator, self._resolver.open_frame(scope.parent or scope))

    def _called_names(self, term: Term, frame: Frame) -> list[str]:
        callee = term.callee if isinstance(term, Call) else term
        written = f"{last_name(callee.base)}.{callee.key}" if isinstance(callee, Attr) else last_name(callee)
        return [*self._resolver.names(callee, frame), f"{UNRESOLVED}.{written}"]

    def _suits(self, row: ModelRow, scope: Scope) -> bool:
        if row.requires and not compile_pattern(row.requires).search(scope.module.text):
            return False
        return not row.base or any(matches_any(row.base, name) for name in self._base_names(scope))

    def _base_names(self, method: Scope) -> Iterator[str]:
        for base in self._line_of(method):
            yield base.text if isinstance(base, Name) else f"{UNRESOLVED}.{base.scope.name}"

    def _line_of(self, method: Scope) -> list[Object | Name]:
        owner = method.owner
        if not (owner and owner.parent):
            return []
        return self._resolver.ancestors(Object(owner, self._resolver.open_frame(owner.parent), False))

    def has_login_check(self, scope: Scope) -> bool:
        """By the function's decorators and parameters, its class, or the call that it is written in."""
        terms = [*scope.decorators]
        if scope.kind == "function":
            terms += (marker for parameter in scope.body.parameters for marker in self._markers(parameter))
        for base in self._line_of(scope):
            if isinstance(base, Name):
                if self._is_login(base.text):
                    return True
            elif self._is_login(base.scope.name) or any(
                map(self._mentions_login, self._class_terms(base.scope))
            ):
                return True
        if any(map(self._mentions_login, terms)):
            return True
        return bool(scope.passed_to and scope.parent and self.is_guarded_route(scope.passed_to, scope.parent))

    @staticmethod
    def _class_terms(scope: Scope) -> Iterator[Term]:
        yield from scope.decorators
        for name, bindings in scope.body.bindings.items():
            if "permission" in name or "decorators" in name:
                yield bindings[-1].value

    def is_guarded_route(self, route: Call, scope: Scope) -> bool:
        if self._mentions_login(route):
            return True
        router = last_name(route.callee.base) if isinstance(route.callee, Attr) else None
        return any(
            call.at < route.at
            and isinstance(call.callee, Attr)
            and (call.callee.key, last_name(call.callee.base)) == ("use", router)
            and not isinstance(call.arguments[0], Const)
            and self._mentions_login(call)
            for call in scope.body.calls
            if call.arguments
        )

    def _mentions_login(self, term: Term, depth: int = _MAX_MIDDLEWARE_DEPTH) -> bool:
        term = unchanged(term)
        if isinstance(term, Call):
            if any(map(_is_optional, term.arguments)) or "optional" in term.keywords:
                return False
            parts = [term.callee, *term.arguments, *term.keywords.values()]
        elif isinstance(term, Container):
            parts = [value for _, value in term.slots]
        else:
            return not isinstance(term, Definition) and self._is_login(last_name(term))
        return depth > 0 and any(self._mentions_login(part, depth - 1) for part in parts)

    def _is_login(self, name: str) -> bool:
        return bool(self._models.logins.find(name.rpartition(".")[2]))


def _is_optional(argument: Term) -> bool:
    slots = argument.slots if isinstance(argument, Container) else ()
    return any(isinstance(key, Const) and key.value == "optional" for key, _ in slots)
