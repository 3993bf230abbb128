"""The `sibling-guards` check: a handler that lacks a check which the handlers beside it make."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from tree_sitter import Node

from amr.records.signals import Signal
from amr.select.checks.trees import ancestors, text_of

_ODD_ONE_OUT_RISK = 64
_WEAKER_RISK = 50
_FAMILIES = ("module", "program", "block", "statement_block", "class_body", "object", "list")
_HEAD_CHARACTERS = 600

_HANDLER = re.compile(
    r"""(?x)
    \s*@[\w.]{0,80}\b(?i:route|get|post|put|patch|delete|all|websocket|api_view|action|expose|query|mutation)\b
    | (?:async\ )?def\ \w+\(\s*(?:(?:self|cls),\s*)?request\b
    | (?:async\ )?def\ (?:on_|do_)?(?i:get|post|put|patch|delete)\(
    | class\ \w+\([^)]{0,200}(?:View|ViewSet|Resource|Handler|Mutation|Consumer|Controller)\b
    | (?:re_)?path\(
    | [\w.]{1,80}\s*\.(?:get|post|put|patch|delete|del|all)\(\s*["'`]
    | export\ (?:async\ function|function|const)\ (?:GET|POST|PUT|PATCH|DELETE)\b
    | \w+:\s*\w*[pP]rocedure\b
    """
)
_NAME = re.compile(r"(?<![\w\"'`/-])[A-Za-z_]\w{2,60}(?![\w\"'`/-])")
_GUARD = re.compile(
    r"(?i)auth(?!or(?!i[sz]))|login_?required|logged_?in|permission|requires?_?(?:admin|user|role|login|access|scope)"
    r"|(?:admin|staff|member|role|jwt|token|owner)s?_?(?:required|only)|is_?(?:admin|owner|staff|superuser)"
    r"|(?:check|verify|ensure|assert|has|can)_?(?:access|owner|role|admin|token|user|perm|scope|edit|view|session)"
    r"|csrf(?!_exempt)|guards?$|^(?:protected|restricted)|^roles$|_passes_test"
)
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*(?:#|//|\* ).*")


@dataclass(frozen=True, slots=True)
class _Family:
    guards: dict[int, frozenset[str]]
    """The guards of each handler, by its first byte."""
    counts: Counter[str]


def sibling_guards(signal: Signal, _: bytes, value: Node | None) -> Signal | None:
    """Raises the risk of a handler that stands out, and leaves any other as it is."""
    if value is None:
        return signal
    signal = replace(signal, constant=False)
    member = value
    for parent in ancestors(value):
        if parent.type in _FAMILIES:
            family = _family(parent)
            break
        member = parent
    else:
        return signal
    own = family.guards.get(member.start_byte)
    others = len(family.guards) - 1
    missing = [
        (name, count) for name, count in family.counts.most_common(8) if own is not None and name not in own
    ]
    if not missing or (own and 3 * missing[0][1] < 2 * others):
        return signal
    name, count = missing[0]
    usual = 2 * sum(family.counts.values()) >= others
    return replace(
        signal,
        risk=max(signal.risk, _ODD_ONE_OUT_RISK if usual and not own else _WEAKER_RISK),
        note=f"{count} of the {others} handlers beside this one use `{name}`; this one does not.",
    )


@lru_cache(maxsize=8)
def _family(parent: Node) -> _Family:
    guards: dict[int, frozenset[str]] = {}
    parts: list[Node] = []
    for child in parent.named_children:
        if child.type == "comment":
            continue
        # TypeScript puts a method's decorators beside it, not inside it.
        parts.append(child)
        if child.type == "decorator":
            continue
        text = "\n".join(map(text_of, parts))
        if any(_HANDLER.match(line) for line in _leading_lines(text[:_HEAD_CHARACTERS])):
            names = frozenset(filter(_is_guard, set(_NAME.findall(_COMMENT_LINE.sub("", text)))))
            guards[child.start_byte] = names - {text_of(child.child_by_field_name("name"))}
        parts = []
    return _Family(guards, Counter(name for names in guards.values() for name in sorted(names)))


def _leading_lines(head: str) -> list[str]:
    """The text from its start, and from each decorator or definition that follows a decorator."""
    if not head.startswith("@"):
        return [head]
    return [head[start.end() :] for start in re.finditer(r"(?m)^[ \t]*(?=@|def |async |class )", head)]


@lru_cache(maxsize=8192)
def _is_guard(name: str) -> bool:
    return bool(_GUARD.search(name))
