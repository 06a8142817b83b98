"""C's statements and functions, followed step by step."""

from abc import abstractmethod
from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress

from tree_sitter import Node

from marblestick.c_code import values
from marblestick.c_code.declarations import DECLARATIONS
from marblestick.c_code.source import Source
from marblestick.c_code.syntax import line_of, mistake, parameters, part, refusal, text_of
from marblestick.c_code.values import Cells, Changed, Pointer, Unknown, Value


class Jump(Exception):
    """A `break`, `continue` or `return` on its way out."""

    def __init__(self, value: Value = 0) -> None:
        self.value = value


class Break(Jump): ...


class Continue(Jump): ...


class Return(Jump): ...


class Statements(Source):
    """The flow of a program. A subclass decides what an unknown condition and an endless loop mean."""

    @abstractmethod
    def undecided(self, node: Node, test: Unknown, branches: list[Node]) -> None: ...

    @abstractmethod
    def forever(self, node: Node, one_pass: Callable[[], object]) -> None: ...

    def follow(self, node: Node) -> None:
        self.step(node)
        if node.is_error or (node.has_error and node.type in ("expression_statement", "declaration")):
            raise mistake(node)
        match node.type:
            case "compound_statement" | "else_clause":
                with self.scope():
                    for child in node.named_children:
                        self.follow(child)
            case "case_statement":
                for child in node.named_children:
                    if child != node.child_by_field_name("value"):
                        self.follow(child)
            case "expression_statement":
                for child in node.named_children:
                    self.value(child)
            case "if_statement":
                self._if(node)
            case "switch_statement":
                self._switch(node)
            case "for_statement" | "while_statement" | "do_statement":
                with self.scope(), suppress(Break):
                    self.loop(node)
            case "for_range_loop":
                with self.scope(), suppress(Break):
                    self._for_each(node)
            case "break_statement":
                raise Break
            case "continue_statement":
                raise Continue
            case "return_statement":
                raise Return(self.value(node.named_children[0]) if node.named_children else 0)
            case kind if kind in DECLARATIONS:
                self.declare(node)
            case kind if kind.endswith("expression"):
                self.value(node)
            case _:
                raise refusal(node, f"{text_of(node).split()[0][:20]} cannot be followed")

    def call(self, node: Node) -> Value:
        arguments = part(node, "arguments").named_children
        same = self.functions.get(text_of(part(node, "function")), [])
        fitting = [each for each in same if len(parameters(each)) >= len(arguments)]
        if not fitting:
            return super().call(node)
        return self.enter(min(fitting, key=lambda each: len(parameters(each))), arguments)

    def enter(self, function: Node, arguments: list[Node]) -> Value:
        """Follow one of the file's own functions, which sees only its parameters and the global names."""
        own = {}
        for at, parameter in enumerate(parameters(function)):
            declarator = parameter.child_by_field_name("declarator")
            name, kind = self.declared(declarator, self.type_of(part(parameter, "type")))
            given = arguments[at] if at < len(arguments) else parameter.child_by_field_name("default_value")
            if given and declarator and declarator.type == "reference_declarator":
                own[name] = self.reference(given, kind, name)
            else:
                kind = values.OTHER if kind.item else kind  # an array is passed as its address
                value = self.initial(given, kind, name) if given else Unknown(name)
                own[name] = values.variable(kind, name, value)
        outer, self.names = self.names, ChainMap(own, self.names.maps[-1])
        try:
            self.follow(part(function, "body"))
        except Jump as end:
            result = function.child_by_field_name("type")
            return self.copied(function, end.value, self.type_of(result) if result else values.OTHER)
        finally:
            self.names = outer
        return Unknown(f"line {line_of(function)}")

    def loop(self, node: Node) -> None:
        start, condition, update = map(node.child_by_field_name, ("initializer", "condition", "update"))

        def one_pass() -> None:
            with suppress(Continue):
                self.follow(part(node, "body"))
            if update:
                self.value(update)

        if start:
            self.follow(start)
        if not condition or text_of(condition).strip("() ") in ("1", "true"):
            self.forever(node, one_pass)
            return
        if node.type == "do_statement":
            one_pass()
        while (test := self.test(condition)) is True:
            one_pass()
        if isinstance(test, Changed if node.type == "do_statement" else Unknown):
            with suppress(Continue):
                self.undecided(node, test, [part(node, "body")])

    def _for_each(self, node: Node) -> None:
        whole = self.value(part(node, "right"))
        if not isinstance(whole, Cells):
            raise refusal(node, f"{text_of(part(node, 'right'))[:20]} is not known")
        if isinstance(count := whole.count, Unknown):
            self.undecided(node, count, [part(node, "body")])
            return
        declarator = part(node, "declarator")
        name, kind = self.declared(declarator, self.type_of(part(node, "type")))
        for at in range(count):
            item = Pointer(whole, at)
            if declarator.type != "reference_declarator":
                item = values.variable(kind, name, self.copied(node, item.read(), kind))
            self.names[name] = item
            with suppress(Continue):
                self.follow(part(node, "body"))

    def _if(self, node: Node) -> None:
        branches = [part(node, "consequence"), *node.children_by_field_name("alternative")]
        test = self.test(part(node, "condition"))
        if isinstance(test, Unknown):
            self.undecided(node, test, branches)
        elif test:
            self.follow(branches[0])
        elif branches[1:]:
            self.follow(branches[1])

    def _switch(self, node: Node) -> None:
        chosen, cases = self.value(part(node, "condition")), part(node, "body").named_children
        with self.scope(), suppress(Break):
            if isinstance(chosen, Unknown):
                self.undecided(node, chosen, cases)
                return
            labels = [
                self.value(each) if (each := case.child_by_field_name("value")) else None for case in cases
            ]
            first = next((labels.index(label) for label in (chosen, None) if label in labels), len(cases))
            for case in cases[first:]:
                self.follow(case)
