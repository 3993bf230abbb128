"""Where a variable of an enclosing scope, or a module's member, gets its value."""

from collections.abc import Iterator

from amr.flow.ir import Binding, Definition, Free, Import, Module, Phi, Scope, Term, unchanged, without_fields

_MAX_LOOK_AHEAD = 80
_CHANGING_CALLS = (
    b"push(", b"unshift(", b"append(", b"extend(", b"add(", b"set(", b"update(", b"insert(", b"setdefault(",
)  # fmt: skip


def declaring_scope(variable: Free) -> Scope | None:
    scope = variable.scope.parent
    while scope and (scope.kind == "class" or not declares(scope, variable.name)):
        scope = scope.parent
    if scope is None and variable.scope.kind == "module" and declares(variable.scope, variable.name):
        return variable.scope
    return scope


def declares(scope: Scope, name: str) -> bool:
    return name in scope.body.bindings and (name not in scope.body.outer or scope.kind == "module")


def seen_from(reader: Scope, owner: Scope, name: str) -> list[Binding]:
    """The owner's own assignments that a scope inside it can see."""
    bindings = owner.body.bindings[name]
    if owner.kind == "module":
        return bindings[-1:]
    while reader.parent and reader.parent is not owner:
        reader = reader.parent
    earlier = [binding for binding in bindings if binding.at <= reader.start]
    later = bindings[len(earlier) :]
    if earlier:
        later = later[: next((n for n, binding in enumerate(later) if binding.declares), len(later))]
    return earlier[-1:] + later


def is_global(variable: Free, value: Term) -> bool:
    """Whether the file only changes a builtin in place, as `document.title = ...` does."""
    first = without_fields(value)
    if isinstance(first, Phi):
        first = without_fields(first.choices[0][0])
    return isinstance(first, Free) and first.name == variable.name and first.scope.kind == "module"


def is_fixed(value: Term) -> bool:
    """Imports and definitions are taken to stay as they are."""
    value = unchanged(value)
    base = getattr(value, "base", None)
    return isinstance(value, Import | Definition) or isinstance(base, Import)


def written_inside(owner: Scope, name: str, within: Scope) -> Iterator[tuple[Binding, Scope]]:
    """Assignments to the owner's variable by the functions in `within`."""
    module = owner.module
    if (within, name) not in module.writers:
        offsets = module.offsets(name, within.start, within.end)
        likely = (offset for offset in offsets if _looks_written(module, offset + len(name.encode())))
        module.writers[within, name] = list(dict.fromkeys(map(within.innermost, likely)))
    for scope in module.writers[within, name]:
        if scope is not owner and name in scope.body.outer and name in scope.body.bindings:
            if declaring_scope(Free(0, scope, name)) in (owner, None):
                yield from ((binding, scope) for binding in scope.body.bindings[name])


def may_write(scope: Scope, name: str) -> bool:
    offsets = scope.module.offsets(name, scope.start, scope.end)
    return any(_looks_written(scope.module, offset + len(name.encode())) for offset in offsets)


def _looks_written(module: Module, end: int) -> bool:
    """Saves lowering the many functions that only read a variable."""
    rest = module.text[end : end + _MAX_LOOK_AHEAD].partition(b"\n")[0]
    target, equals, value = rest.partition(b"=")
    if equals and not value.startswith((b"=", b">")) and not target.endswith((b"!", b"<", b">")):
        if target.strip() in (b"", b"+", b"||", b"??") or target.startswith((b"[", b".", b",")):
            return target.count(b"(") == target.count(b")")
    return rest.startswith(b".") and any(b"." + call in rest for call in _CHANGING_CALLS)
