"""What the tests that a value has passed prove about it, for one class of flaw."""

from collections.abc import Iterable, Iterator
from functools import reduce

from amr.flow.ir import (
    RECEIVER,
    Attr,
    Call,
    Concat,
    Const,
    Container,
    Fact,
    Free,
    Index,
    Op,
    Param,
    Path,
    Phi,
    Regex,
    Term,
    last_name,
    unchanged,
)
from amr.flow.patterns import finds, is_anchored, punctuation_in
from amr.flow.resolver import Resolver
from amr.flow.things import Frame, Function, Made, Ref

Subject = tuple[object, Path]
"""A value: a term or an outer variable's name, and the keys that lead into it."""
Proofs = frozenset[tuple[Subject, str]]
"""Each is `SAFE`, or a text that the value lacks, in the notation of a class's `needs`."""

SAFE = "safe"
_NONE: Proofs = frozenset()
_MAX_HELPER_DEPTH = 3
_MAX_NESTING = 40
_MAX_PROOFS = 500
_SAME_TEXT = frozenset(
    {"lower", "upper", "strip", "casefold", "toLowerCase", "toUpperCase", "trim", "toString", "as_posix"}
)
_KEEPS_DOTS = frozenset({"Path", "PurePath", "joinpath", "absolute", "expanduser"})
"""The presets give all of pathlib's ways to make a path one name, though only `resolve` removes `..`."""
_HOST_FIELDS = frozenset({"netloc", "hostname", "host", "origin"})
_MEMBERSHIP = frozenset({"includes", "has", "contains", "hasOwnProperty", "__contains__"})
_MATCHERS = frozenset({"match", "fullmatch", "search", "test", "exec"})


def fixes_host(prefix: str) -> bool:
    """Whether nothing after this start of a URL can choose its host."""
    before, scheme, rest = prefix.partition("//")
    if scheme and "/" not in before and "?" not in before:
        return any(mark in rest.lstrip("/") for mark in "/?#")
    return (
        any(mark in prefix for mark in "?#") or "/" in prefix[1:] or (prefix[:1] == "/" and len(prefix) > 1)
    )


class Guards:
    def __init__(self, resolver: Resolver, weakness: str) -> None:
        self._resolver = resolver
        self._models = resolver.models
        self._weakness = weakness
        self._needs = self._models.needs(weakness)
        self._texts = sorted({text for group in self._needs for text in group})
        self.is_about_hosts = self._models.is_about_hosts(weakness)
        self._is_about_keys = "=__proto__" in self._texts
        self._chains: dict[tuple[Fact, Frame], Proofs] = {}
        self._cleared: dict[Proofs, frozenset[Subject]] = {}
        self._nesting = 0

    def suffices(self, lacks: Iterable[str]) -> bool:
        texts = set(lacks)
        return SAFE in texts or any(group <= texts for group in self._needs)

    def cleared(self, facts: Fact | None, frame: Frame) -> frozenset[Subject]:
        proofs = self._chain(facts, frame)
        if proofs not in self._cleared:
            lacking: dict[Subject, list[str]] = {}
            for subject, text in proofs:
                lacking.setdefault(subject, []).append(text)
            self._cleared[proofs] = frozenset(s for s, texts in lacking.items() if self.suffices(texts))
        return self._cleared[proofs]

    def removed_by(self, call: Call, frame: Frame) -> frozenset[str]:
        """The dangerous characters that a `replace` or `sub` takes out, or escapes."""
        name, arguments = last_name(call.callee), call.arguments
        if name not in ("replace", "replaceAll", "sub") or not arguments or not isinstance(call.callee, Attr):
            return frozenset()
        characters = [text for text in self._texts if len(text) == 1]
        pattern = self._pattern(call.callee.base, frame) if name == "sub" else None
        if pattern := pattern or self._pattern(arguments[0], frame, plain=name == "sub"):
            is_global = name != "replace" or "g" in pattern[1]
            return frozenset(text for text in characters if is_global and finds(pattern[0], text))
        everywhere = name == "replaceAll" or (frame.scope.module.language == "python" and len(arguments) == 2)
        return frozenset(self._texts_of(arguments[0], frame) if everywhere else ()).intersection(characters)

    def subject(self, term: Term, frame: Frame) -> Subject:
        path: Path = ()
        for _ in range(_MAX_NESTING):
            term = unchanged(term)
            if isinstance(term, Attr):
                path, term = (term.key, *path), term.base
            elif (
                isinstance(term, Index)
                and isinstance(term.base, Free | Param)
                and isinstance(term.key, Free | Param | Phi | Attr)
            ):
                path, term = (self._resolver.key(term.key, frame), *path), term.base
            elif (
                isinstance(term, Call)
                and isinstance(term.callee, Attr)
                and term.callee.key == "get"
                and term.arguments
                and isinstance(term.arguments[0], Const)
            ):
                path, term = (self._resolver.key(term.arguments[0], frame), *path), term.callee.base
            elif (
                isinstance(term, Param)
                and frame.call
                and term.index != RECEIVER
                and len(frame.passed(term)) == 1
            ):
                term, frame = frame.passed(term)[0]
            elif isinstance(term, Free) and len(origins := self._resolver.origins(term, frame)) == 1:
                term, frame, _ = origins[0]
            else:
                break
        return (term.name if isinstance(term, Free) else term), path

    def _chain(self, facts: Fact | None, frame: Frame) -> Proofs:
        pending = []
        while facts and (facts, frame) not in self._chains:
            pending.append(facts)
            facts = facts.earlier
        proofs = self._chains[facts, frame] if facts else _NONE
        for fact in reversed(pending):
            if more := self._test(fact.condition, fact.truth, frame.of(fact.scope)):
                # Each link holds a set of its own, so a very long chain forgets its earliest tests.
                proofs = proofs | more if len(proofs) < _MAX_PROOFS else more
            self._chains[fact, frame] = proofs
        return proofs

    def _test(self, condition: Term, truth: bool | None, frame: Frame) -> Proofs:
        if self._nesting > _MAX_NESTING:
            return _NONE
        self._nesting += 1
        condition = unchanged(condition)
        if isinstance(condition, Op):
            proofs = self._operator(condition, bool(truth), frame)
        elif isinstance(condition, Call):
            proofs = self._call(condition, truth, frame)
        elif isinstance(condition, Attr) and condition.key in _HOST_FIELDS and not truth:
            proofs = self._about(condition, frame, ["host"])
        else:
            proofs = _NONE
        self._nesting -= 1
        return proofs

    def _about(self, term: Term, frame: Frame, texts: Iterable[str]) -> Proofs:
        texts = list(texts)
        return (
            frozenset((self.subject(*ref), t) for ref in self._forms(term, frame) for t in texts)
            if texts
            else _NONE
        )

    def _forms(self, term: Term, frame: Frame) -> Iterator[Ref]:
        """The value, and those that it is another spelling of."""
        for _ in range(6):
            yield term, frame
            term = unchanged(term)
            if (
                isinstance(term, Param)
                and frame.call
                and term.index != RECEIVER
                and len(frame.passed(term)) == 1
            ):
                term, frame = frame.passed(term)[0]
            elif isinstance(term, Attr) and term.key in _HOST_FIELDS and self.is_about_hosts:
                term = term.base
            elif (
                isinstance(term, Op) and term.operator in ("or", "??") and isinstance(term.operands[1], Const)
            ):
                term = term.operands[0]
            elif not isinstance(term, Call):
                return
            elif isinstance(term.callee, Attr) and term.callee.key in _SAME_TEXT:
                term = term.callee.base
            elif last_name(term.callee) in ("str", "String") or self._effect(term, frame) in (
                "parses",
                "normalizes",
            ):
                if not term.arguments and not isinstance(term.callee, Attr):
                    return
                for extra in term.arguments[1:] if self._effect(term, frame) == "normalizes" else ():
                    yield extra, frame
                term = term.arguments[0] if term.arguments else term.callee.base  # type: ignore[attr-defined]
            else:
                return

    def _effect(self, call: Call, frame: Frame) -> str | None:
        return next(filter(None, map(self._models.effect, self._resolver.names(call.callee, frame))), None)

    def _normalizes(self, term: Term, frame: Frame) -> bool:
        if not isinstance(term, Call) or last_name(term.callee) in _KEEPS_DOTS:
            return False
        return self._effect(term, frame) == "normalizes"

    def _is_normalized(self, term: Term, frame: Frame) -> bool:
        for form, where in self._forms(term, frame):
            if self._normalizes(form, where):
                return True
            if isinstance(form, Free | Phi | Concat):
                parts = (
                    [(o[0], o[1]) for o in self._resolver.origins(form, where)]
                    if isinstance(form, Free)
                    else [
                        (part, where)
                        for part in (form.parts if isinstance(form, Concat) else (c[0] for c in form.choices))
                    ]
                )
                return any(self._normalizes(*part) for part in parts)
        return False

    def _contained(self, term: Term, frame: Frame) -> Proofs:
        """The path was found to lie under a folder, which counts only once it is normalized."""
        if "normalized" not in self._texts or not self._is_normalized(term, frame):
            return _NONE
        proofs = self._about(term, frame, [SAFE])
        for form, where in self._forms(term, frame):
            parts = (
                form.arguments if isinstance(form, Call) else form.operands if isinstance(form, Op) else []
            )
            proofs = proofs.union(*(self._about(part, where, [SAFE]) for part in parts))
        return proofs

    def _texts_of(self, term: Term, frame: Frame) -> list[str]:
        """A constant text, or each text of a constant collection that the term loops over."""
        if isinstance(term, Attr) and term.key == "[each]":
            whole = self._resolver.constant(term.base, frame)
            items = list(str(whole.value)) if whole else self._resolver.items(term.base, frame)
        elif isinstance(term, Attr) and term.key == "sep":
            items = ["/"]
        elif isinstance(term, Const | Free | Attr):
            known = self._resolver.constant(term, frame)
            items = [known.value] if known else None
        else:
            items = None
        return [item for item in items or () if isinstance(item, str)]

    def _operator(self, test: Op, truth: bool, frame: Frame) -> Proofs:
        operator, operands = test.operator, test.operands
        if operator == "not":
            return self._test(operands[0], not truth, frame)
        if operator in ("and", "or"):
            left, right = (self._test(operand, truth, frame) for operand in operands)
            return left | right if truth == (operator == "and") else self._either([left, right])
        if operator == "in":
            return self._membership(operands[0], operands[1], truth, frame)
        if operator == "~":
            return self._found(operands[0], truth, frame)
        if operator in ("==", "~=", "is"):
            one, other = operands
            return self._equality(one, other, truth, frame) | self._equality(other, one, truth, frame)
        if operator in ("<", ">", ">=") and isinstance(bound := operands[1], Const):
            if (operator, bound.value) in (("<", 0), (">", -1), (">=", 0)):
                return self._found(operands[0], truth == (operator != "<"), frame)
        return _NONE

    def _either(self, cases: list[Proofs]) -> Proofs:
        """What holds whichever of the cases it is."""

        def completed(proofs: Proofs) -> Proofs:
            safe = {s for s, _ in proofs if self.suffices(text for other, text in proofs if other == s)}
            return proofs.union((s, text) for s in safe for text in (SAFE, *self._texts))

        return reduce(frozenset.intersection, map(completed, cases)) if cases else _NONE

    def _found(self, search: Term, found: bool, frame: Frame) -> Proofs:
        if isinstance(search, Call) and isinstance(search.callee, Attr) and search.arguments:
            if search.callee.key in ("indexOf", "find"):
                return self._membership(search.arguments[0], search.callee.base, found, frame)
        return _NONE

    def _equality(self, value: Term, other: Term, truth: bool, frame: Frame) -> Proofs:
        if isinstance(value, Const):
            return _NONE
        name = last_name(value.callee) if isinstance(value, Call) else ""
        if isinstance(value, Call) and name in ("commonpath", "commonprefix") and value.arguments and truth:
            paths = value.arguments[0]
            return (
                _NONE.union(*(self._contained(p, frame) for _, p in paths.slots))
                if isinstance(paths, Container)
                else _NONE
            )
        if isinstance(value, Call) and name == "basename" and truth and "normalized" in self._texts:
            return self._about(other, frame, [SAFE])
        if not isinstance(other, Const):
            if truth and self.is_about_hosts and isinstance(value, Attr) and value.key in _HOST_FIELDS:
                return self._about(value, frame, [SAFE])
            texts = self._texts_of(other, frame)
            return self._about(
                value, frame, ([SAFE] if truth else [f"={text}" for text in texts]) if texts else ()
            )
        if isinstance(value, Call) and name in ("indexOf", "find") and other.value in (0, -1):
            if other.value == 0 and isinstance(value.callee, Attr) and value.arguments:
                return self._affix("startswith", value.callee.base, value.arguments[0], truth, frame)
            return self._found(value, not truth, frame)
        if isinstance(value, Call) and not isinstance(other.value, str) and not other.value:
            return self._test(value, not truth, frame)
        if isinstance(value, Op) and value.operator == "typeof":
            kind = {"string": ["object"], "number": [SAFE], "boolean": [SAFE]}.get(str(other.value), [])
            return self._about(value.operands[0], frame, kind if truth else ())
        if isinstance(value, Attr) and value.key in _HOST_FIELDS and other.value == "":
            return self._about(value, frame, ["host"] if truth else ())
        return self._about(value, frame, [SAFE if truth else f"={other.value}"])

    def _membership(self, item: Term, collection: Term, truth: bool, frame: Frame) -> Proofs:
        if texts := self._texts_of(item, frame):
            if truth:
                return _NONE
            proofs = self._about(collection, frame, texts)
            if isinstance(collection, Op) and collection.operator == "slice":
                return proofs | self._about(collection.operands[0], frame, [f"[{text}]" for text in texts])
            return proofs
        if isinstance(collection, Attr) and collection.key == "parents":
            return self._contained(collection.base, frame) if truth else _NONE
        if truth and not self._is_about_keys:
            is_text = isinstance(collection, Const | Concat)
            return _NONE if is_text else self._about(item, frame, [SAFE])
        items = self._resolver.items(collection, frame) if self._is_about_keys else None
        return (
            self._about(item, frame, [SAFE] if truth else [f"={text}" for text in items]) if items else _NONE
        )

    def _affix(self, method: str, value: Term, affix: Term, truth: bool, frame: Frame) -> Proofs:
        texts = self._texts_of(affix, frame) or [str(t) for t in self._resolver.items(affix, frame) or ()]
        if method == "endswith":
            return self._about(
                value, frame, [f"{text}$" for text in texts] if truth and len(texts) == 1 else ()
            )
        if not truth:
            escapes = any(text.startswith("..") for text in texts) and isinstance(value, Call)
            if (
                escapes
                and isinstance(value, Call)
                and last_name(value.callee) in ("relative", "relpath", "normpath", "normalize")
            ):
                return _NONE.union(*(self._about(part, frame, [SAFE]) for part in (value, *value.arguments)))
            return self._about(value, frame, [f"!^{text}" for text in texts])
        if self.is_about_hosts and texts and all(map(fixes_host, texts)):
            return self._about(value, frame, [SAFE])
        return self._contained(value, frame) | self._about(
            value, frame, [f"^{t}" for t in texts] if len(texts) == 1 else ()
        )

    def _call(self, call: Call, truth: bool | None, frame: Frame) -> Proofs:
        name, arguments = last_name(call.callee), call.arguments
        receiver = call.callee.base if isinstance(call.callee, Attr) else None
        if receiver and arguments and name.lower() in ("startswith", "endswith") and truth is not None:
            return self._affix(name.lower(), receiver, arguments[0], truth, frame)
        if receiver and name in ("is_relative_to", "relative_to") and truth is not False:
            return self._contained(receiver, frame)
        if receiver and len(arguments) == 1 and name in _MEMBERSHIP and truth is not None:
            return self._membership(arguments[0], receiver, truth, frame)
        if receiver and arguments and name in _MATCHERS and truth is not None:
            return self._matched(name, [receiver, *arguments], truth, frame)
        if (
            name in ("any", "all")
            and arguments
            and isinstance(arguments[0], Container)
            and truth == (name == "all")
        ):
            return _NONE.union(*(self._test(test, truth, frame) for _, test in arguments[0].slots))
        if name in ("bool", "Boolean", "assert") and arguments:
            return self._test(arguments[0], truth is not False, frame)
        if name == "isinstance" and len(arguments) == 2 and truth:
            kind = {"int": SAFE, "float": SAFE, "bool": SAFE, "str": "object"}.get(last_name(arguments[1]))
            return self._about(arguments[0], frame, [kind] if kind else ())
        checked = arguments[0] if arguments else next(iter(call.keywords.values()), receiver)
        if checked is None:
            return _NONE
        for thing in self._resolver.identify(call.callee, frame):
            if isinstance(thing, Function):
                inner = self._resolver.enter(
                    thing, call, frame, frame.depth + (self._nesting < 4 * _MAX_HELPER_DEPTH)
                )
                return self._helper(inner, truth) if inner else _NONE
        for known in self._resolver.names(call.callee, frame) if truth is not False else ():
            if any(
                {"all", self._weakness}.intersection(row.checks)
                for row in self._models.behaviours.find(known)
            ):
                return self._about(checked, frame, [SAFE])
        return _NONE

    def _helper(self, frame: Frame, truth: bool | None) -> Proofs:
        body = frame.scope.body
        if truth is None:
            return self._either([self._chain(facts, frame) for _, facts in body.exits])
        cases = [
            self._chain(result.facts, frame) | self._test(result.value, truth, frame)
            for result in body.returns
            if not (isinstance(result.value, Const) and bool(result.value.value) != truth)
        ]
        if not truth and len(body.exits) > len(body.returns):
            cases.append(self._chain(body.exits[-1][1], frame))
        return self._either(cases)

    def _pattern(self, term: Term, frame: Frame, plain: bool = False) -> tuple[str, str] | None:
        """A regular expression and its flags. With `plain`, a string is one too."""
        for thing in self._resolver.resolve(term, frame)[:1]:
            if isinstance(thing, Made) and isinstance(thing.term, Regex):
                return thing.term.pattern, thing.term.flags
        if plain and (known := self._resolver.constant(term, frame)):
            return str(known.value), ""
        if isinstance(term, Free) and (origins := self._resolver.origins(term, frame)):
            term, frame, _ = origins[0]
        if isinstance(term, Call) and last_name(term.callee) in ("compile", "RegExp") and term.arguments:
            known, *flags = (self._resolver.constant(argument, frame) for argument in term.arguments[:2])
            return (str(known.value), str(flags[0].value) if flags and flags[0] else "") if known else None
        return None

    def _matched(self, method: str, operands: list[Term], truth: bool, frame: Frame) -> Proofs:
        is_python = frame.scope.module.language == "python"
        if is_python and len(operands) > 2 and last_name(operands[0]) in ("re", "regex"):
            operands = operands[1:]
        elif not is_python and method in ("match", "search"):
            operands = operands[1::-1]
        found = self._pattern(operands[0], frame, plain=is_python)
        if found is None or "m" in found[1]:
            return _NONE
        pattern, at_start = found[0], is_python and method != "search"
        if not truth:
            whole = [text for text in self._texts if text.startswith("=") and finds(pattern, text[1:])]
            anywhere = [
                text for text in self._texts if finds(pattern, f"x{text}x") and not finds(pattern, "xx")
            ]
            return self._about(operands[1], frame, whole + ([] if at_start else anywhere))
        allowed = punctuation_in(pattern) if method == "fullmatch" or is_anchored(pattern, at_start) else None
        if allowed is None:
            return _NONE
        lacking = [
            text
            for text in self._texts
            if any(not c.isalnum() and c not in allowed for c in text.lstrip("="))
        ]
        return self._about(
            operands[1], frame, [SAFE] if allowed <= set("_-") and not self._is_about_keys else lacking
        )
