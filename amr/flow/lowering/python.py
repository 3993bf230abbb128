"""Python's syntax tree into the value graph."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from tree_sitter import Node

from amr.flow.ir import (
    ANY,
    EACH,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    Attr,
    Call,
    Const,
    Container,
    Definition,
    Import,
    Op,
    Param,
    Phi,
    Spread,
    Term,
    last_name,
)
from amr.flow.lowering.builder import Action, Builder, Place
from amr.flow.lowering.strings import brace_parts, percent_parts, unescape

_STYLES: dict[str, Literal["static", "class", "property"]] = {
    "staticmethod": "static",
    "classmethod": "class",
    "property": "property",
    "cached_property": "property",
}
_SEQUENCES = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"})
_NEVER_RETURN = frozenset({"abort", "exit", "_exit"})


class PythonBuilder(Builder):
    ignored = frozenset({"comment", "pass_statement", "future_import_statement", "type_alias_statement"})

    def lower_scope(self, node: Node) -> None:
        if self.scope.kind == "module":
            self.statements(node.named_children)
            return
        if self.scope.kind == "function":
            self._parameters(node.child_by_field_name("parameters"))
            if result := node.child_by_field_name("return_type"):
                self.body.result_type = self.lower(result)
        value = self.part(node, "body")
        if node.type == "lambda":
            self.leave(node, value)

    def _parameters(self, node: Node | None) -> None:
        receives = self.scope.owner is not None and self.scope.style != "static"
        for child in self.children(node):
            if child.type.endswith("_separator"):
                continue
            name = child.child_by_field_name("name") or (
                child.named_children[0] if child.type == "typed_parameter" else child
            )
            text = self.text(name)
            parameter = Param(child.start_byte, self.scope, len(self.body.parameters), text.lstrip("* "))
            if text.startswith("*"):
                parameter.gathers = "**" if text.startswith("**") else "*"
            if default := child.child_by_field_name("value"):
                parameter.default = self.lower(default)
            if annotation := child.child_by_field_name("type"):
                parameter.annotation = self.lower(annotation)
            if receives and not parameter.gathers:
                parameter.index = RECEIVER
                self.body.receiver = parameter
            else:
                self.body.parameters.append(parameter)
            receives = False
        for parameter in filter(None, (self.body.receiver, *self.body.parameters)):
            self.bind(parameter.name, parameter)

    def place(self, node: Node) -> Place | None:
        kind = node.type
        if kind == "identifier":
            return self.text(node), []
        if kind not in ("attribute", "subscript"):
            return None
        owner, key = self._owner_and_key(node)
        place = self.place(owner) if owner else None
        return place and (place[0], [*place[1], key])

    def _owner_and_key(self, node: Node) -> tuple[Node | None, Term]:
        if node.type == "attribute":
            name = self.text(node.child_by_field_name("attribute"))
            return node.child_by_field_name("object"), Const(node.start_byte, name)
        return node.child_by_field_name("value"), self.part(node, "subscript")

    def _assign(self, target: Node | None, value: Term) -> None:
        if target is None:
            return
        kind = target.type
        if kind == "identifier":
            self.bind(self.text(target), value)
        elif kind in ("attribute", "subscript"):
            self.store(target, *self._owner_and_key(target), value, computed=kind == "subscript")
        elif kind in _SEQUENCES:
            exact = True
            slots = value.slots if isinstance(value, Container) and value.is_list else []
            for number, item in enumerate(self.children(target)):
                if "splat" in item.type:
                    exact = False
                    self._assign(item, value)
                elif exact and number < len(slots) and slots[number][0]:
                    self._assign(item, slots[number][1])
                else:
                    self._assign(item, Attr(item.start_byte, value, number if exact else ANY))
        else:
            for child in self.children(target):
                self._assign(child, value)

    # Statements

    def on_block(self, node: Node) -> None:
        self.statements(node.named_children)

    def on_expression_statement(self, node: Node) -> None:
        for child in node.named_children:
            if child.type == "string":
                continue
            value = self.lower(child)
            if child.type == "await":
                child = child.named_children[-1]
            if child.type == "call" and isinstance(value, Call):
                name = last_name(value.callee)
                if name not in ("pop", "shift"):
                    arguments = self.children(child.child_by_field_name("arguments"))
                    self.after_call(value, self._receiver(child), arguments[: len(value.arguments)])
                if name in _NEVER_RETURN and self._is_plain(value.callee):
                    self.stop()

    @staticmethod
    def _is_plain(callee: Term) -> bool:
        return not isinstance(callee, Attr) or last_name(callee.base) in ("sys", "os", "flask", "bottle")

    def on_assignment(self, node: Node) -> Term:
        right, left = node.child_by_field_name("right"), node.child_by_field_name("left")
        if right is None:
            if self.scope.kind == "class":
                self._assign(left, Op(node.start_byte, "typed", [self.part(node, "type")]))
            return NOTHING
        value = self.lower(right)
        if right.type == "identifier":
            self.note_alias(self.text(left), value)
        elif right.type == "lambda" and isinstance(value, Definition):
            value.scope.name = self.text(left)
        self._assign(left, value)
        return value

    def on_augmented_assignment(self, node: Node) -> None:
        left = node.child_by_field_name("left")
        operator = self.text(node.child_by_field_name("operator"))[:-1]
        self._assign(
            left, self._binary(node.start_byte, operator, self.lower(left), self.part(node, "right"))
        )

    def on_named_expression(self, node: Node) -> Term:
        value = self.part(node, "value")
        self._assign(node.child_by_field_name("name"), value)
        return value

    def on_return_statement(self, node: Node) -> None:
        self.leave(node, self.lower(next(iter(self.children(node)), None)))

    def on_yield(self, node: Node) -> Term:
        value = self.lower(next(iter(self.children(node)), None))
        self.emit(node, Spread(node.start_byte, value) if node.child_count > 2 else value)
        return UNKNOWN

    def on_raise_statement(self, node: Node) -> None:
        self.statements(node.named_children)
        self.stop()

    def on_assert_statement(self, node: Node) -> None:
        self.assume(self.lower(node.named_children[0]), True)

    def on_break_statement(self, node: Node) -> None:
        self.jump(continues=False)

    def on_continue_statement(self, node: Node) -> None:
        self.jump(continues=True)

    def on_global_statement(self, node: Node) -> None:
        self.body.outer.update(self.text(name) for name in node.named_children)

    on_nonlocal_statement = on_global_statement

    def on_if_statement(self, node: Node) -> None:
        arms: list[tuple[Callable[[], Term] | None, Action]] = []
        for arm in (node, *node.children_by_field_name("alternative")):
            if arm.type == "else_clause":
                arms.append((None, partial(self.part, arm, "body")))
            else:
                arms.append((partial(self.part, arm, "condition"), partial(self.part, arm, "consequence")))
        self.branches(arms, node.end_byte)

    def on_match_statement(self, node: Node) -> None:
        subject = self.part(node, "subject")
        cases = [
            case for case in self.children(node.child_by_field_name("body")) if case.type == "case_clause"
        ]
        arms = [
            (partial(self._case, case, subject), partial(self.part, case, "consequence")) for case in cases
        ]
        self.branches(arms, node.end_byte)

    def _case(self, case: Node, subject: Term) -> Term:
        patterns = [child for child in case.named_children if child.type == "case_pattern"]
        tests = [self._pattern(pattern, subject) for pattern in patterns]
        test = tests[0] if len(tests) == 1 else UNKNOWN
        if guard := case.child_by_field_name("guard"):
            return Op(case.start_byte, "and", [test, self.lower(guard.named_children[0])])
        return test

    def _pattern(self, node: Node, subject: Term) -> Term:
        """Binds the pattern's names, and gives its test."""
        at, kind, parts = node.start_byte, node.type, self.children(node)
        if kind in ("string", "integer", "true", "false", "none"):
            return Op(at, "==", [subject, self.lower(node)])
        if self.text(node) == "_":
            return Const(at, True)
        if kind == "identifier" or (kind == "dotted_name" and len(parts) == 1):
            self.bind(self.text(node), subject)
            return Const(at, True)
        if kind == "case_pattern" and node.child_count == 1 and parts:
            return self._pattern(parts[0], subject)
        if kind == "union_pattern" and "-" not in (child.type for child in node.children):
            test = self._pattern(parts[0], subject)
            for part in parts[1:]:
                test = Op(at, "or", [test, self._pattern(part, subject)])
            return test
        if kind != "dotted_name":
            whole = kind == "as_pattern"
            for part in parts[kind in ("class_pattern", "keyword_pattern") :]:
                self._pattern(part, subject if whole else Op(at, "?", [subject]))
        return UNKNOWN

    def on_for_statement(self, node: Node) -> None:
        items = Attr(node.start_byte, self.part(node, "right"), EACH)
        enter = partial(self._assign, node.child_by_field_name("left"), items)
        self.loop(node, enter, partial(self.part, node, "body"))
        self._loop_else(node)

    def on_while_statement(self, node: Node) -> None:
        self.loop(node, partial(self.part, node, "condition"), partial(self.part, node, "body"))
        self._loop_else(node)

    def _loop_else(self, node: Node) -> None:
        if clause := node.child_by_field_name("alternative"):
            self.branches([(lambda: UNKNOWN, partial(self.part, clause, "body"))], node.end_byte)

    def on_try_statement(self, node: Node) -> None:
        clauses = node.named_children
        handlers = [partial(self._handler, clause) for clause in clauses if clause.type.startswith("except")]
        blocks = {clause.type: clause.named_children[-1] for clause in clauses if clause.named_child_count}
        otherwise = partial(self.lower, blocks.get("else_clause"))
        self.attempt(partial(self.part, node, "body"), handlers, otherwise, node.end_byte)
        self.finally_(blocks.get("finally_clause"))

    def _handler(self, clause: Node) -> None:
        for child in clause.named_children:
            if child.type == "as_pattern":
                self._assign(child.child_by_field_name("alias"), UNKNOWN)
            elif child.type == "block":
                self.lower(child)

    def on_with_statement(self, node: Node) -> None:
        self.statements(node.named_children)

    def on_as_pattern(self, node: Node) -> None:
        self._assign(
            node.child_by_field_name("alias"),
            Op(node.start_byte, "enter", [self.lower(node.named_children[0])]),
        )

    def on_import_statement(self, node: Node) -> None:
        for item in node.children_by_field_name("name"):
            if alias := item.child_by_field_name("alias"):
                self.bind(
                    self.text(alias), Import(node.start_byte, self.text(item.child_by_field_name("name")))
                )
            else:
                top = self.text(item).partition(".")[0]
                self.bind(top, Import(node.start_byte, top))

    def on_import_from_statement(self, node: Node) -> None:
        module = Import(node.start_byte, self.text(node.child_by_field_name("module_name")))
        items = node.children_by_field_name("name")
        if not items:
            self.body.star_imports.append(module)
        for item in items:
            alias = item.child_by_field_name("alias")
            name = self.text(item.child_by_field_name("name") if alias else item)
            self.bind(self.text(alias) or name, Attr(node.start_byte, module, name))

    def on_decorated_definition(self, node: Node) -> None:
        decorators = [self.lower(c.named_children[0]) for c in node.named_children if c.type == "decorator"]
        definition = self.part(node, "definition")
        if isinstance(definition, Definition):
            definition.scope.decorators = tuple(decorators)
            for decorator in decorators:
                definition.scope.style = _STYLES.get(last_name(decorator), definition.scope.style)

    def on_function_definition(self, node: Node) -> Term:
        scope = self.define("function", self.text(node.child_by_field_name("name")), node)
        if self.scope.kind == "class":
            scope.owner = self.scope
        self.bind(scope.name, definition := Definition(node.start_byte, scope))
        return definition

    def on_class_definition(self, node: Node) -> Term:
        scope = self.define("class", self.text(node.child_by_field_name("name")), node)
        bases = self.children(node.child_by_field_name("superclasses"))
        scope.bases = tuple(
            self.part(base, "value") if base.type == "subscript" else self.lower(base)
            for base in bases
            if base.type != "keyword_argument"
        )
        self.bind(scope.name, definition := Definition(node.start_byte, scope))
        return definition

    # Expressions

    def on_lambda(self, node: Node) -> Term:
        return Definition(node.start_byte, self.define("function", "", node))

    def on_identifier(self, node: Node) -> Term:
        return self.read(self.text(node), node.start_byte)

    def on_attribute(self, node: Node) -> Term:
        return Attr(
            node.start_byte, self.part(node, "object"), self.text(node.child_by_field_name("attribute"))
        )

    def on_subscript(self, node: Node) -> Term:
        base, keys = self.part(node, "value"), node.children_by_field_name("subscript")
        if len(keys) != 1:
            return self.member(
                node.start_byte, base, self.sequence(node.start_byte, [*map(self.lower, keys)])
            )
        if keys[0].type != "slice":
            return self.member(node.start_byte, base, self.lower(keys[0]))
        bounds: list[Term] = [NOTHING]
        for child in keys[0].children:
            if child.type == ":":
                bounds.append(NOTHING)
            else:
                bounds[-1] = self.lower(child)
        return Op(node.start_byte, "slice", [base, *bounds])

    def on_generic_type(self, node: Node) -> Term:
        name, arguments = node.named_children[0], self.children(node.named_children[-1])
        items = self.sequence(node.start_byte, [*map(self.lower, arguments)])
        return self.member(node.start_byte, self.lower(name), items)

    def on_union_type(self, node: Node) -> Term:
        return Op(node.start_byte, "|", [*map(self.lower, self.children(node))])

    def _receiver(self, call: Node) -> Node | None:
        function = call.child_by_field_name("function")
        if function is None or function.type != "attribute":
            return None
        return function.child_by_field_name("object")

    def on_call(self, node: Node) -> Term:
        callee = self.part(node, "function")
        listed = node.child_by_field_name("arguments")
        arguments: list[Term] = []
        keywords: dict[str, Term] = {}
        starts: list[int] = []
        for child in [listed] if listed and listed.type == "generator_expression" else self.children(listed):
            if child.type == "keyword_argument":
                value = child.child_by_field_name("value") or child
                keywords[self.text(child.child_by_field_name("name"))] = self.lower(value)
                starts.append(value.start_byte)
            elif child.type == "dictionary_splat":
                keywords[f"**{len(keywords)}"] = self.lower(child.named_children[0])
                starts.append(child.start_byte)
            else:
                starts.insert(len(arguments), child.start_byte)
                arguments.append(self.lower(child))
        if isinstance(callee, Attr) and callee.key == "format" and isinstance(callee.base, Const):
            if parts := brace_parts(callee.base, arguments, keywords):
                return self.concat(node.start_byte, parts)
        if last_name(callee) == "super" and (receiver := self.body.receiver):
            return Op(node.start_byte, "super", [self.read(receiver.name, node.start_byte)])
        call = self.call(node, callee, arguments, keywords, starts)
        if isinstance(callee, Attr) and callee.key == "pop":
            self.take_item(call, self._receiver(node))
        return call

    def on_string(self, node: Node) -> Term:
        at, children = node.start_byte, node.named_children
        raw = "r" in self.text(children[0]).lower() if children else False
        parts: list[Term] = []
        for child in children[1:-1]:
            if child.type == "interpolation":
                parts.append(self.part(child, "expression"))
            else:
                parts.append(Const(at, self.text(child) if raw else unescape(self.text(child))))
        if len(parts) == 1 and children[1].type != "interpolation":
            return parts[0]
        return self.concat(at, [Const(at, ""), *parts]) if parts else Const(at, "")

    def on_concatenated_string(self, node: Node) -> Term:
        parts = [self.lower(child) for child in self.children(node)]
        if all(isinstance(part, Const) for part in parts):
            return Const(node.start_byte, "".join(str(p.value) for p in parts if isinstance(p, Const)))
        return self.concat(node.start_byte, parts)

    def on_integer(self, node: Node) -> Term:
        with suppress(ValueError):
            return Const(node.start_byte, int(self.text(node), 0))
        return Op(node.start_byte, "number", [])

    def on_float(self, node: Node) -> Term:
        with suppress(ValueError):
            return Const(node.start_byte, float(self.text(node)))
        return Op(node.start_byte, "number", [])

    def on_true(self, node: Node) -> Term:
        return Const(node.start_byte, True)

    def on_false(self, node: Node) -> Term:
        return Const(node.start_byte, False)

    def on_none(self, node: Node) -> Term:
        return NOTHING

    on_ellipsis = on_none

    def on_parenthesized_expression(self, node: Node) -> Term:
        return self.lower(next(iter(self.children(node)), None))

    on_await = on_type = on_parenthesized_expression

    def on_list_splat(self, node: Node) -> Term:
        return Spread(node.start_byte, self.on_parenthesized_expression(node))

    on_dictionary_splat = on_list_splat

    def on_list(self, node: Node) -> Term:
        return self.sequence(node.start_byte, [self.lower(child) for child in self.children(node)])

    on_tuple = on_set = on_expression_list = on_list

    def on_dictionary(self, node: Node) -> Term:
        return Container(node.start_byte, False, [self._slot(child) for child in self.children(node)])

    def _slot(self, node: Node) -> tuple[Term | None, Term]:
        if node.type == "pair":
            return self.part(node, "key"), self.part(node, "value")
        return None, self.lower(node)

    def on_list_comprehension(self, node: Node) -> Term:
        variables, facts = dict(self.variables), self.facts
        result, *clauses = self.children(node)
        for clause in clauses:
            if clause.type == "for_in_clause":
                items = Attr(clause.start_byte, self.part(clause, "right"), EACH)
                self._assign(clause.child_by_field_name("left"), items)
            elif clause.named_child_count:
                self.assume(self.lower(clause.named_children[0]), True)
        key, value = self._slot(result)
        if self.facts is not facts:
            value = Phi(node.start_byte, [(value, self.facts)])
            key = key and Phi(node.start_byte, [(key, self.facts)])
        self.variables, self.facts = variables, facts
        return Container(node.start_byte, key is None, [(key, value)])

    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension

    def on_conditional_expression(self, node: Node) -> Term:
        parts = self.children(node)
        if len(parts) != 3:
            return Op(node.start_byte, "?", [*map(self.lower, parts)])
        return self.choose(node.start_byte, self.lower(parts[1]), parts[0], parts[2])

    def on_boolean_operator(self, node: Node) -> Term:
        operator = self.text(node.child_by_field_name("operator"))
        return self.logical(
            node.start_byte, operator, self.part(node, "left"), node.child_by_field_name("right")
        )

    def on_not_operator(self, node: Node) -> Term:
        return Op(node.start_byte, "not", [self.part(node, "argument")])

    def on_unary_operator(self, node: Node) -> Term:
        operator, value = self.text(node.child_by_field_name("operator")), self.part(node, "argument")
        if operator == "-" and isinstance(value, Const) and isinstance(value.value, int | float):
            return Const(node.start_byte, -value.value)
        return Op(node.start_byte, "number", [value])

    def on_comparison_operator(self, node: Node) -> Term:
        at, operands = node.start_byte, [self.lower(child) for child in self.children(node)]
        result: Term | None = None
        for token, left, right in zip(
            node.children_by_field_name("operators"), operands, operands[1:], strict=False
        ):
            operator = token.type
            negated = {"!=": "==", "not in": "in", "is not": "is"}.get(operator)
            test: Term = Op(at, negated or operator, [left, right])
            if negated:
                test = Op(at, "not", [test])
            result = Op(at, "and", [result, test]) if result else test
        return result or UNKNOWN

    def on_binary_operator(self, node: Node) -> Term:
        operator = self.text(node.child_by_field_name("operator"))
        return self._binary(node.start_byte, operator, self.part(node, "left"), self.part(node, "right"))

    def _binary(self, at: int, operator: str, left: Term, right: Term) -> Term:
        if operator == "+":
            if any(isinstance(side, Container) for side in (left, right)):
                return Container(at, True, [(None, Spread(at, left)), (None, Spread(at, right))])
            return self.concat(at, [left, right])
        if operator == "%" and isinstance(left, Const) and (parts := percent_parts(left, right)):
            return self.concat(at, parts)
        return Op(at, operator, [left, right])
