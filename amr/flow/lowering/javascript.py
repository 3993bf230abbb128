"""The syntax trees of JavaScript and TypeScript into the value graph."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tree_sitter import Node

from amr.flow.ir import (
    EACH,
    EXPORTS,
    KEYS,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    Attr,
    Binding,
    Body,
    Call,
    Const,
    Container,
    Definition,
    Fact,
    Free,
    Import,
    Op,
    Param,
    Phi,
    Regex,
    Scope,
    Spread,
    Term,
    Update,
    Write,
    last_name,
    unchanged,
)
from amr.flow.lowering.builder import Action, Builder, Jumps, Place, State
from amr.flow.lowering.strings import unescape

_DECLARED_FUNCTIONS = ("function_declaration", "generator_function_declaration")
_MEMBERS = ("member_expression", "subscript_expression")
_TRANSPARENT = ("parenthesized_expression", "non_null_expression", "as_expression", "await_expression")
_OPERATORS = {"===": "==", "==": "~=", "&&": "and", "||": "or", "??": "??"}
_NEGATED = {"!==": "==", "!=": "~="}

_IMPORT_HELPERS = ("__importStar", "_interopRequireWildcard", "__toESM")
"""What compilers wrap around `require` for `import * as`."""


class JavaScriptBuilder(Builder):
    ignored = frozenset({
        "comment", "empty_statement", "interface_declaration", "type_alias_declaration", "type_arguments",
        "function_signature", "hash_bang_line", "jsx_text", "jsx_closing_element", "ambient_declaration",
        "html_character_reference", "method_signature", "abstract_method_signature", "index_signature",
    })  # fmt: skip

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._shadowed: list[dict[str, Term]] = []
        self._hoisted: dict[int, Definition] = {}

    def lower_scope(self, node: Node) -> None:
        if self.scope.kind == "module":
            self.bind(EXPORTS, Container(0, False, []), declares=True)
            self._block(node.named_children)
        elif self.scope.kind == "class":
            self._members(node.child_by_field_name("body"))
        else:
            if node.type == "function_expression" and (own_name := node.child_by_field_name("name")):
                self.bind(self.text(own_name), Definition(node.start_byte, self.scope), declares=True)
            self._parameters(node)
            body = node.child_by_field_name("body")
            if body is None or body.type == "statement_block":
                self._block(self.children(body))
            else:
                self.leave(body, self.lower(body))

    def _parameters(self, function: Node) -> None:
        at = function.start_byte
        if function.type != "arrow_function":
            self.body.receiver = Param(at, self.scope, RECEIVER, "this")
            self.bind("this", self.body.receiver, declares=True)
        single = function.child_by_field_name("parameter")
        for node in [single] if single else self.children(function.child_by_field_name("parameters")):
            pattern, default = node.child_by_field_name("pattern") or node, node.child_by_field_name("value")
            if pattern.type == "this":
                continue
            if pattern.type == "assignment_pattern":
                default = pattern.child_by_field_name("right")
                pattern = pattern.child_by_field_name("left") or pattern
            name = self.text(pattern).lstrip(". ") if pattern.type in ("identifier", "rest_pattern") else ""
            parameter = Param(node.start_byte, self.scope, len(self.body.parameters), name)
            parameter.gathers = "*" if pattern.type == "rest_pattern" else ""
            parameter.default = self.lower(default) if default else None
            parameter.annotation = self._type(node.child_by_field_name("type"))
            self.body.parameters.append(parameter)
            self._assign(pattern, parameter, declares=True)
            if node is not pattern and node.type.endswith("_parameter"):
                parameter.decorators = self._decorators(node)
                if any(child.type in ("accessibility_modifier", "readonly") for child in node.children):
                    self._set_field(node, name, parameter)
        if self.body.receiver and b"arguments" in self.source[at : function.end_byte]:
            self.bind("arguments", Param(at, self.scope, 0, "arguments", "*"), declares=True)
        self.body.result_type = self._type(function.child_by_field_name("return_type"))

    def _set_field(self, node: Node, name: str, value: Term) -> None:
        at, key = node.start_byte, Const(node.start_byte, name)
        self.body.changes.append(Write(at, at, self.read("this", at), key, value, None))
        self.change(("this", []), at, lambda old: Update(at, old, key, value, None))

    def _type(self, node: Node | None) -> Term | None:
        if node is None:
            return None
        kind, at = node.type, node.start_byte
        if kind in ("type_identifier", "identifier", "predefined_type"):
            return self.read(self.text(node), at)
        if kind in ("nested_type_identifier", "nested_identifier"):
            first, *rest = self.text(node).split(".")
            term = self.read(first, at)
            for name in rest:
                term = Attr(at, term, name)
            return term
        if kind == "literal_type":
            return NOTHING
        parts = self.children(node)
        if kind == "union_type":
            return Op(at, "|", [self._type(part) or UNKNOWN for part in parts])
        if kind == "generic_type" and self.text(parts[0]) in ("Promise", "Readonly", "Partial"):
            return self._type(parts[-1])
        known = kind in ("type_annotation", "generic_type", "parenthesized_type", "type_arguments")
        return self._type(parts[0]) if known and parts else None

    def _decorators(self, node: Node) -> tuple[Term, ...]:
        return tuple(self.lower(child) for child in node.children_by_field_name("decorator"))

    def _members(self, body: Node | None) -> None:
        decorators: list[Term] = []
        for node in self.children(body):
            self.position = node.start_byte
            name = self.text(node.child_by_field_name("name") or node.child_by_field_name("property"))
            if node.type == "decorator":
                decorators.append(self.lower(node))
                continue
            if node.type == "method_definition":
                value = self.lower(node)
            elif node.type.endswith("field_definition"):
                annotation = self._type(node.child_by_field_name("type"))
                initial = node.child_by_field_name("value")
                value = (
                    self.lower(initial) if initial else Op(node.start_byte, "typed", [annotation or UNKNOWN])
                )
            else:
                self.lower(node)
                continue
            if isinstance(value, Definition):
                value.scope.name, value.scope.owner = name, self.scope
                value.scope.decorators = (*decorators, *self._decorators(node))
            decorators = []
            self.body.bindings.setdefault(name, []).append(Binding(node.start_byte, value, None))

    def place(self, node: Node) -> Place | None:
        kind = node.type
        if kind in ("identifier", "this"):
            return self.text(node), []
        if kind in _TRANSPARENT and node.named_child_count:
            return self.place(node.named_children[0])
        if kind not in _MEMBERS:
            return None
        if self._is_exports(node):
            return EXPORTS, []
        owner = node.child_by_field_name("object")
        place = self.place(owner) if owner else None
        return place and (place[0], [*place[1], self._key_of(node)])

    def _is_exports(self, node: Node) -> bool:
        return node.end_byte - node.start_byte == 14 and self.text(node) == "module.exports"

    def _key_of(self, node: Node) -> Term:
        if node.type == "member_expression":
            return Const(node.start_byte, self.text(node.child_by_field_name("property")))
        return self.part(node, "index")

    def _property_key(self, node: Node | None) -> Term:
        if node is None or node.type in ("string", "number", "computed_property_name"):
            return self.lower(node)
        return Const(node.start_byte, self.text(node))

    def _assign(self, target: Node | None, value: Term, declares: bool = False) -> None:
        if target is None:
            return
        kind, at = target.type, target.start_byte
        if kind in ("identifier", "shorthand_property_identifier_pattern"):
            self._assign_name(self.text(target), value, declares)
        elif self._is_exports(target):
            self._assign_name(EXPORTS, value, declares=False)
        elif kind in _MEMBERS:
            owner, key = target.child_by_field_name("object"), self._key_of(target)
            self._name_function(value, key.value if isinstance(key, Const) else "")
            self._extend_prototype(self.place(target), value)
            self.store(target, owner, key, value, computed=not isinstance(key, Const))
        elif kind == "object_pattern":
            for item in self.children(target):
                name = item.child_by_field_name("key") or item.child_by_field_name("left") or item
                part = (
                    value if item.type == "rest_pattern" else self.member(at, value, self._property_key(name))
                )
                self._assign(item.child_by_field_name("value") or item, part, declares)
        elif kind == "array_pattern":
            number = 0
            for item in target.children:
                number += item.type == ","
                if item.is_named:
                    self._assign(
                        item, value if item.type == "rest_pattern" else Attr(at, value, number), declares
                    )
        elif kind.endswith("assignment_pattern"):
            either = Phi(at, [(value, None), (self.part(target, "right"), None)])
            self._assign(target.child_by_field_name("left"), either, declares)
        elif kind != "comment" and target.named_child_count:
            self._assign(target.named_children[0], value, declares)

    def _assign_name(self, name: str, value: Term, declares: bool) -> None:
        self._name_function(value, name)
        if declares and self._shadowed and name in self.variables:
            self._shadowed[-1].setdefault(name, self.variables[name])
        if not declares and name not in self.body.bindings:
            self.body.outer.add(name)
        self.bind(name, value, declares)

    def _name_function(self, value: Term, name: object) -> None:
        if isinstance(value, Call) and value.arguments and value.at >= self.position:
            value = value.arguments[0]
        if isinstance(value, Definition) and value.at >= self.position and name != EXPORTS:
            value.scope.name = str(name) or value.scope.name

    def _extend_prototype(self, place: Place | None, value: Term) -> None:
        """Gathers `F.prototype.m = ...` into a class, with `F` as its constructor."""
        keys = [key.value if isinstance(key, Const) else None for key in place[1]] if place else []
        if not place or keys[:1] != ["prototype"] or len(keys) > 2:
            return
        constructor = self.variables.get(place[0], NOTHING)
        while isinstance(constructor := unchanged(constructor), Update):
            constructor = constructor.old
        if not isinstance(constructor, Definition) or constructor.scope.kind != "function":
            return
        function = constructor.scope
        if function.prototype is None:
            function.prototype = self._group(function.name, function.node)
            self._adopt(function.prototype, "constructor", constructor)
        if len(keys) == 2:
            self._adopt(function.prototype, keys[1], value)
        elif isinstance(value, Container):
            for key, member in value.slots:
                self._adopt(function.prototype, key.value if isinstance(key, Const) else None, member)

    def _group(self, name: str, node: Node) -> Scope:
        """A class for functions that share a `this` without being written in one."""
        outer = self.scope
        return Scope("class", name, outer.module, outer, node, node.start_byte, node.end_byte, lowered=Body())

    def _adopt(self, group: Scope, name: object, value: Term) -> None:
        if isinstance(name, str):
            group.body.bindings.setdefault(name, []).append(Binding(value.at, value, None))
            if isinstance(value, Definition) and value.scope.node.type != "arrow_function":
                value.scope.owner = group

    # Statements

    def _block(self, nodes: list[Node]) -> None:
        for node in nodes:
            inner = node.child_by_field_name("declaration") if node.type == "export_statement" else node
            if inner and inner.type in _DECLARED_FUNCTIONS:
                self.lower(inner)
        self.statements(nodes)

    def on_statement_block(self, node: Node) -> None:
        self._shadowed.append({})
        self._block(node.named_children)
        self.position = node.end_byte
        for name, value in self._shadowed.pop().items():
            self.bind(name, value, declares=True)

    def on_expression_statement(self, node: Node) -> None:
        for child in node.named_children:
            value = self.lower(child)
            if child.type == "await_expression":
                child = child.named_children[-1]
            if child.type == "call_expression" and isinstance(value, Call):
                self._after(child, value)

    def _after(self, node: Node, call: Call) -> None:
        name = last_name(call.callee)
        if isinstance(call.callee, Op) and call.callee.operator == "super":
            return
        if name in ("exit", "throw") and isinstance(call.callee, Attr):
            if last_name(call.callee.base) in ("process", "ctx"):
                self.stop()
        elif name not in ("pop", "shift"):
            self.after_call(call, self._receiver(node), self.children(node.child_by_field_name("arguments")))

    def on_lexical_declaration(self, node: Node) -> None:
        for declarator in node.named_children:
            name, initial = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
            if initial is None and node.type == "variable_declaration" and self.text(name) in self.variables:
                continue
            value = self.lower(initial)
            if initial and initial.type == "identifier":
                self.note_alias(self.text(name), value)
            self._assign(name, value, declares=True)

    def on_variable_declaration(self, node: Node) -> None:
        blocks, self._shadowed = self._shadowed, []
        self.on_lexical_declaration(node)
        self._shadowed = blocks

    def on_assignment_expression(self, node: Node) -> Term:
        value = self.part(node, "right")
        self._assign(node.child_by_field_name("left"), value)
        return value

    def on_augmented_assignment_expression(self, node: Node) -> Term:
        left = node.child_by_field_name("left")
        operator = self.text(node.child_by_field_name("operator"))[:-1]
        value = self._binary(node.start_byte, operator, self.lower(left), node.child_by_field_name("right"))
        self._assign(left, value)
        return value

    def on_update_expression(self, node: Node) -> Term:
        target, value = node.child_by_field_name("argument"), Op(node.start_byte, "number", [])
        if target and target.type == "identifier":
            self._assign(target, value)
        return value

    def on_return_statement(self, node: Node) -> None:
        self.leave(node, self.on_parenthesized_expression(node))

    def on_yield_expression(self, node: Node) -> Term:
        value = self.on_parenthesized_expression(node)
        self.emit(node, Spread(node.start_byte, value) if node.child_count > 2 else value)
        return value

    def on_throw_statement(self, node: Node) -> None:
        self.on_parenthesized_expression(node)
        self.stop()

    def on_break_statement(self, node: Node) -> None:
        self.jump(continues=False)

    def on_continue_statement(self, node: Node) -> None:
        self.jump(continues=True)

    def on_labeled_statement(self, node: Node) -> None:
        self.part(node, "body")

    def on_if_statement(self, node: Node) -> None:
        arms: list[tuple[Callable[[], Term] | None, Action]] = []
        arm: Node | None = node
        while arm and arm.type == "if_statement":
            arms.append((partial(self.part, arm, "condition"), partial(self.part, arm, "consequence")))
            arm = next(iter(self.children(arm.child_by_field_name("alternative"))), None)
        self.branches([*arms, (None, partial(self.lower, arm))], node.end_byte)

    def on_switch_statement(self, node: Node) -> None:
        subject = self.part(node, "value")
        variables, facts, was_live = dict(self.variables), self.facts, self.live
        cases = self.children(node.child_by_field_name("body"))
        self.jumps.append(Jumps(is_loop=False))
        falling: list[State] = []
        tests: list[Term] = []
        for case in cases:
            label = case.child_by_field_name("value")
            tests.append(Op(case.start_byte, "==", [subject, self.lower(label)]) if label else UNKNOWN)
            statements = case.children_by_field_name("body")
            if not statements and case != cases[-1]:
                continue
            test = tests.pop()
            while tests:
                test = Op(case.start_byte, "or", [tests.pop(), test])
            entered = [(variables, Fact(test, True, self.scope, facts))] if was_live else []
            self.merge([*entered, *falling], facts, case.start_byte)
            self._block(statements)
            falling = self.state()
        unmatched = was_live and not any(case.type == "switch_default" for case in cases)
        outcomes = [*self.jumps.pop().breaks, *falling, *([(variables, facts)] if unmatched else [])]
        self.merge(outcomes, facts, node.end_byte)

    def on_for_in_statement(self, node: Node) -> None:
        key = KEYS if self.text(node.child_by_field_name("operator")) == "in" else EACH
        items = Attr(node.start_byte, self.part(node, "right"), key)
        declares = node.child_by_field_name("kind") is not None
        enter = partial(self._assign, node.child_by_field_name("left"), items, declares)
        self.loop(node, enter, partial(self.part, node, "body"))

    def on_for_statement(self, node: Node) -> None:
        def advance() -> None:
            self.part(node, "body")
            self.merge([*self.state(), *self.jumps[-1].continues], self.scope.facts, node.end_byte)
            self.jumps[-1].continues.clear()
            self.part(node, "increment")

        def condition() -> Term:
            test = node.child_by_field_name("condition")
            return self.lower(test) if test and test.type != "empty_statement" else Const(0, True)

        self.part(node, "initializer")
        self.loop(node, condition, advance)

    def on_while_statement(self, node: Node) -> None:
        self.loop(node, partial(self.part, node, "condition"), partial(self.part, node, "body"))

    def on_do_statement(self, node: Node) -> None:
        self.loop(node, lambda: None, lambda: (self.part(node, "body"), self.part(node, "condition")))

    def on_try_statement(self, node: Node) -> None:
        clause = node.child_by_field_name("handler")
        handlers = [partial(self.lower, clause)] if clause else []
        self.attempt(partial(self.part, node, "body"), handlers, lambda: None, node.end_byte)
        final = node.child_by_field_name("finalizer")
        self.finally_(final and final.child_by_field_name("body"))

    def on_catch_clause(self, node: Node) -> None:
        self._assign(node.child_by_field_name("parameter"), UNKNOWN, declares=True)
        self.part(node, "body")

    def _module(self, node: Node | None, default: bool = False) -> Import:
        return Import(node.start_byte if node else 0, self.text(node)[1:-1].removeprefix("node:"), default)

    def _imported(self, source: Node, name: str) -> Term:
        if name == "default":
            return self._module(source, default=True)
        return Attr(source.start_byte, self._module(source), name)

    def on_import_statement(self, node: Node) -> None:
        source = node.child_by_field_name("source")
        for clause in node.named_children:
            if clause.type == "import_require_clause":
                self._assign(clause, self._module(clause.child_by_field_name("source")), declares=True)
            for item in clause.named_children if source and clause.type == "import_clause" else ():
                if item.type != "named_imports":
                    self._assign(item, self._module(source, item.type == "identifier"), declares=True)
                    continue
                for specifier in self.children(item):
                    name = self.text(specifier.child_by_field_name("name"))
                    alias = self.text(specifier.child_by_field_name("alias"))
                    self.bind(alias or name, self._imported(source or node, name), declares=True)

    def _export(self, name: str, value: Term, at: int) -> None:
        self.bind(EXPORTS, Update(at, self.read(EXPORTS, at), Const(at, name), value, None))

    def on_export_statement(self, node: Node) -> None:
        at, source = node.start_byte, node.child_by_field_name("source")
        tokens = {child.type: child for child in node.children}
        if declaration := node.child_by_field_name("declaration"):
            value = self.lower(declaration)
            if isinstance(value, Definition):
                value.scope.decorators += self._decorators(node)
                self._export(
                    "default" if "default" in tokens else value.scope.name,
                    Free(at, self.scope, value.scope.name),
                    at,
                )
            for declarator in declaration.named_children if "default" not in tokens else ():
                if declarator.type == "variable_declarator":
                    name = self.text(declarator.child_by_field_name("name"))
                    self._export(name, Free(at, self.scope, name), at)
        elif "default" in tokens:
            self._export("default", self.part(node, "value"), at)
        elif "=" in tokens:
            self.bind(EXPORTS, self.lower(self.children(node)[-1]))
        elif "namespace_export" in tokens:
            self._export(self.text(tokens["namespace_export"].children[-1]), self._module(source), at)
        elif "*" in tokens:
            self.body.star_imports.append(self._module(source))
        for specifier in self.children(tokens.get("export_clause")):
            name = self.text(specifier.child_by_field_name("name"))
            value = self._imported(source, name) if source else Free(at, self.scope, name)
            self._export(self.text(specifier.child_by_field_name("alias")) or name, value, at)

    def on_function_declaration(self, node: Node) -> Term:
        if node.start_byte not in self._hoisted:
            definition = self._hoisted[node.start_byte] = self.on_function_expression(node)
            definition.scope.facts = self.scope.facts
            self.bind(definition.scope.name, definition, declares=True)
        return self._hoisted[node.start_byte]

    on_generator_function_declaration = on_function_declaration

    def on_class_declaration(self, node: Node) -> Term:
        definition = self.on_class(node)
        self.bind(definition.scope.name, definition, declares=True)
        return definition

    on_abstract_class_declaration = on_class_declaration

    def on_enum_declaration(self, node: Node) -> None:
        self.bind(
            self.text(node.child_by_field_name("name")), Op(node.start_byte, "number", []), declares=True
        )

    # Expressions

    def on_class(self, node: Node) -> Definition:
        scope = self.define("class", self.text(node.child_by_field_name("name")), node)
        scope.decorators = self._decorators(node)
        scope.start = (node.child_by_field_name("body") or node).start_byte
        for heritage in (child for child in node.named_children if child.type == "class_heritage"):
            for base in self.children(heritage):
                if base.type != "implements_clause":
                    scope.bases += (self.lower(base.child_by_field_name("value") or base),)
        return Definition(node.start_byte, scope)

    def on_function_expression(self, node: Node) -> Definition:
        scope = self.define("function", self.text(node.child_by_field_name("name")), node)
        if node.type == "method_definition" and any(child.type == "get" for child in node.children):
            scope.style = "property"
        return Definition(node.start_byte, scope)

    on_arrow_function = on_generator_function = on_method_definition = on_function_expression

    def on_identifier(self, node: Node) -> Term:
        return self.read(self.text(node), node.start_byte)

    on_this = on_shorthand_property_identifier = on_identifier

    def on_super(self, node: Node) -> Term:
        return Op(node.start_byte, "super", [self.read("this", node.start_byte)])

    def on_member_expression(self, node: Node) -> Term:
        if self._is_exports(node):
            return self.read(EXPORTS, node.start_byte)
        return Attr(
            node.start_byte, self.part(node, "object"), self.text(node.child_by_field_name("property"))
        )

    def on_subscript_expression(self, node: Node) -> Term:
        return self.member(node.start_byte, self.part(node, "object"), self.part(node, "index"))

    def _receiver(self, call: Node) -> Node | None:
        function = call.child_by_field_name("function")
        return function.child_by_field_name("object") if function and function.type in _MEMBERS else None

    def on_call_expression(self, node: Node) -> Term:
        function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        listed = node.child_by_field_name("arguments")
        callee = self.lower(function)
        if listed and listed.type == "template_string":
            # A tag gets the values apart from the text, which is how such functions keep them safe.
            values = [
                self.lower(part) for part in listed.named_children if part.type == "template_substitution"
            ]
            return self.call(node, callee, [Const(node.start_byte, ""), *values], {}, [])
        nodes = self.children(listed)
        if len(nodes) == 1 and nodes[0].type == "string" and self.text(function) in ("require", "import"):
            return self._module(nodes[0])
        arguments, starts = [self.lower(child) for child in nodes], [child.start_byte for child in nodes]
        if arguments and isinstance(arguments[0], Import) and self.text(function).endswith(_IMPORT_HELPERS):
            return arguments[0]
        if isinstance(callee, Op) and callee.operator == "super":
            callee = Attr(node.start_byte, callee, "constructor")
        elif isinstance(callee, Attr) and callee.key in ("call", "apply") and arguments:
            rest = [item if callee.key == "call" else Spread(item.at, item) for item in arguments[1:]]
            target = callee.base
            if isinstance(target, Attr) and self._is_borrowed(target):
                target = Attr(target.at, arguments[0], target.key)
            callee, arguments, starts = target, rest, starts[1:]
        call = self.call(node, callee, arguments, {}, starts)
        call.constructs = node.type == "new_expression"
        if isinstance(callee, Attr) and callee.key in ("pop", "shift"):
            self.take_item(call, self._receiver(node))
        return call

    on_new_expression = on_call_expression

    @staticmethod
    def _is_borrowed(method: Attr) -> bool:
        """As in `Array.prototype.slice.call(x)`, which is `x.slice()`."""
        return isinstance(method.base, Container) or last_name(method.base) == "prototype"

    def on_import(self, node: Node) -> Term:
        return Free(node.start_byte, self.scope, "import")

    def on_string(self, node: Node) -> Term:
        return Const(node.start_byte, unescape(self.text(node)[1:-1]))

    def on_template_string(self, node: Node) -> Term:
        at = node.start_byte
        parts: list[Term] = []
        start = at + 1
        for child in node.named_children:
            if child.type == "template_substitution":
                literal = self.source[start : child.start_byte].decode(errors="replace")
                parts += [Const(at, unescape(literal)), self.lower(child)]
                start = child.end_byte
        last = Const(at, unescape(self.source[start : node.end_byte - 1].decode(errors="replace")))
        return self.concat(at, [*parts, last]) if parts else last

    def on_regex(self, node: Node) -> Term:
        pattern, flags = node.child_by_field_name("pattern"), node.child_by_field_name("flags")
        return Regex(node.start_byte, self.text(pattern), self.text(flags))

    def on_number(self, node: Node) -> Term:
        for parse in (partial(int, base=0), float):
            with suppress(ValueError):
                return Const(node.start_byte, parse(self.text(node)))
        return Op(node.start_byte, "number", [])

    def on_true(self, node: Node) -> Term:
        return Const(node.start_byte, True)

    def on_false(self, node: Node) -> Term:
        return Const(node.start_byte, False)

    def on_null(self, node: Node) -> Term:
        return NOTHING

    on_undefined = on_null

    def on_parenthesized_expression(self, node: Node) -> Term:
        return self.lower(next(iter(self.children(node)), None))

    on_await_expression = on_as_expression = on_satisfies_expression = on_parenthesized_expression
    on_non_null_expression = on_template_substitution = on_jsx_expression = on_parenthesized_expression
    on_computed_property_name = on_decorator = on_instantiation_expression = on_parenthesized_expression

    def on_sequence_expression(self, node: Node) -> Term:
        return [NOTHING, *map(self.lower, self.children(node))][-1]

    on_type_assertion = on_sequence_expression

    def on_spread_element(self, node: Node) -> Term:
        return Spread(node.start_byte, self.on_parenthesized_expression(node))

    def on_array(self, node: Node) -> Term:
        return self.sequence(node.start_byte, [self.lower(child) for child in self.children(node)])

    def on_object(self, node: Node) -> Term:
        slots: list[tuple[Term | None, Term]] = []
        for child in self.children(node):
            if child.type == "pair":
                slots.append(
                    (self._property_key(child.child_by_field_name("key")), self.part(child, "value"))
                )
            elif child.type == "spread_element":
                slots.append((None, self.lower(child)))
            else:
                slots.append(
                    (self._property_key(child.child_by_field_name("name") or child), self.lower(child))
                )
        named = [(key.value, value) for key, value in slots if isinstance(key, Const)]
        if any(isinstance(value, Definition) and value.at > node.start_byte for _, value in named):
            group = self._group("", node)
            for name, value in named:
                if value.at > node.start_byte:
                    self._name_function(value, name)
                if value.at > node.start_byte or not isinstance(value, Definition):
                    self._adopt(group, name, value)
        return Container(node.start_byte, False, slots)

    def on_ternary_expression(self, node: Node) -> Term:
        yes, no = node.child_by_field_name("consequence"), node.child_by_field_name("alternative")
        return self.choose(node.start_byte, self.part(node, "condition"), yes, no)

    def on_unary_expression(self, node: Node) -> Term:
        operator, value = self.text(node.child_by_field_name("operator")), self.part(node, "argument")
        if operator == "-" and isinstance(value, Const) and isinstance(value.value, int | float):
            return Const(node.start_byte, -value.value)
        return Op(
            node.start_byte, {"!": "not", "typeof": "typeof", "~": "~"}.get(operator, "number"), [value]
        )

    def on_binary_expression(self, node: Node) -> Term:
        operator = self.text(node.child_by_field_name("operator"))
        return self._binary(
            node.start_byte, operator, self.part(node, "left"), node.child_by_field_name("right")
        )

    def _binary(self, at: int, operator: str, left: Term, right: Node | None) -> Term:
        if operator in _NEGATED:
            return Op(at, "not", [Op(at, _NEGATED[operator], [left, self.lower(right)])])
        operator = _OPERATORS.get(operator, operator)
        if operator in ("and", "or"):
            return self.logical(at, operator, left, right)
        operands = [left, self.lower(right)]
        if operator == "+":
            return self.concat(at, operands)
        # In Python these signs also join text, paths and dictionaries, so here they go by other names.
        operator = {"*": "times", "/": "over"}.get(operator, operator)
        return Op(at, "number" if operator in ("%", "|", "&") else operator, operands)

    def on_jsx_element(self, node: Node) -> Term:
        for child in node.named_children:
            self.lower(child)
        return Op(node.start_byte, "number", [])

    def on_jsx_opening_element(self, node: Node) -> Term:
        """A component is called with its properties; a tag has them written to it, as `jsx.a.href`."""
        at, name = node.start_byte, node.child_by_field_name("name")
        tag = self.text(name)
        is_component = not tag.islower() or "." in tag
        slots: list[tuple[Term | None, Term]] = []
        for attribute in node.children_by_field_name("attribute"):
            parts = attribute.named_children
            if attribute.type != "jsx_attribute":
                slots.append((None, self.lower(attribute)))
            elif len(parts) > 1:
                key, value = Const(at, self.text(parts[0])), self.lower(parts[-1])
                slots.append((key, value))
                if not isinstance(value, Const):
                    element = Attr(at, Free(at, self.scope, "jsx"), tag)
                    self.body.writes.append(Write(*attribute.byte_range, element, key, value, self.facts))
        if name and is_component:
            self.call(node, self.lower(name), [Container(at, False, slots)], {}, [])
        return Op(at, "number", [])

    on_jsx_self_closing_element = on_jsx_opening_element
