"""How data enters: through a library's public functions, or a route that may be behind a login."""

from amr.flow.callers import Callers, defines, items_or_itself
from amr.flow.ir import EXPORTS, Const, Scope, without_fields
from amr.flow.resolver import Resolver
from amr.flow.things import Function, Object

_MAX_CALLER_DEPTH = 4
_LOOK_BACK = 200
_EXPORTING = (
    b"module.exports", b"exports.", b"export default ",
    b"Object.assign(exports", b"Object.assign(module.exports", b"Object.defineProperty(exports",
)  # fmt: skip
_PUBLIC_SPECIALS = ("__init__", "__call__", "__new__", "__getitem__", "__setitem__")


class Entries:
    def __init__(self, resolver: Resolver, callers: Callers) -> None:
        self._resolver = resolver
        self._callers = callers
        self._public: dict[Scope, bool] = {}
        self._logins: dict[tuple[Scope, int], bool] = {}

    def is_public(self, scope: Scope) -> bool:
        if scope not in self._public:
            self._public[scope] = False
            self._public[scope] = self._resolver.program.is_library(scope.module.file) and self._is_public(
                scope
            )
        return self._public[scope]

    def _is_public(self, scope: Scope) -> bool:
        parent = scope.parent
        if parent is None:
            return True
        if scope.name.startswith(("_", "#")) and scope.name not in _PUBLIC_SPECIALS:
            return False
        if scope.module.language == "python":
            return bool(scope.name) and parent.kind != "function" and self.is_public(parent)
        if scope.owner or scope.prototype or scope.kind == "class":
            return not scope.module.text.startswith((b"private ", b"protected "), scope.start)
        handed_out = [
            *(result.value for result in parent.body.returns),
            *(write.value for write in parent.body.writes),
        ]
        if any(defines(item, scope) for term in handed_out for item in items_or_itself(without_fields(term))):
            return True
        return (
            self._callers.is_whole_export(scope) or self._is_named_export(scope) or _is_wrapped_export(scope)
        )

    def _is_named_export(self, scope: Scope) -> bool:
        for value, frame, _ in self._resolver.global_value(scope.module, EXPORTS) if scope.name else ():
            names = [
                scope.name,
                *(str(key.value) for key, _ in getattr(value, "slots", ()) if isinstance(key, Const)),
            ]
            for name in names[:64]:
                things = self._resolver.attribute(value, frame, name)
                if any(isinstance(thing, Function | Object) and thing.scope is scope for thing in things):
                    return True
        return False

    def is_behind_login(self, scope: Scope, depth: int = _MAX_CALLER_DEPTH) -> bool:
        """Whether it has a login check, or every way into it has."""
        if (scope, depth) not in self._logins:
            self._logins[scope, depth] = self._is_behind_login(scope, depth)
        return self._logins[scope, depth]

    def _is_behind_login(self, scope: Scope, depth: int) -> bool:
        handlers = self._resolver.handlers
        if scope.parent is None or not depth:
            return False
        if handlers.has_login_check(scope):
            return True
        if scope.parent.kind == "function" and (not scope.name or scope.decorators):
            return self.is_behind_login(scope.parent, depth - 1)
        if handlers.row_for(scope) and scope.decorators:
            return False
        uses = self._callers.uses(scope) if scope.name or scope.parent.kind == "module" else []
        return bool(uses) and all(
            (use.position is not None and handlers.is_guarded_route(use.call, use.frame.scope))
            or self.is_behind_login(use.frame.scope, depth - 1)
            for use in uses
        )


def _is_wrapped_export(scope: Scope) -> bool:
    """Named on a line that exports it through a call, such as `Object.assign(exports, {run})`."""
    text = scope.module.text
    for start in scope.module.offsets(scope.name) if scope.parent is scope.module.scope else ():
        before = text[max(0, start - _LOOK_BACK) : start].rpartition(b"\n")[2]
        is_call = text.startswith(b"(", start + len(scope.name.encode()))
        if not is_call and before.startswith(_EXPORTING):
            return True
    return False
