"""The values of C's expressions."""

import operator
import re
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterable

from tree_sitter import Node

from marblestick.c_code import values
from marblestick.c_code.changes import Change, Changes
from marblestick.c_code.syntax import line_of, literal, name_of, part, refusal, text_of
from marblestick.c_code.values import (
    CHAR,
    Cells,
    Pointer,
    Type,
    Unknown,
    Value,
    calculated,
    converted,
    is_struct,
)

MOST_STEPS = 1_000_000
_BYTES_IN_A_STEP = 40

_PLACES = {
    "identifier",
    "qualified_identifier",
    "subscript_expression",
    "field_expression",
    "pointer_expression",
}
_WRAPPERS = {"parenthesized_expression", "condition_clause", "subscript_argument_list"}
_UNARY: dict[str, Callable[..., object]] = {"-": operator.neg, "+": operator.pos}
_UNARY |= {"!": operator.not_, "not": operator.not_, "~": operator.inv, "compl": operator.inv}


class Expressions(ABC):
    """`outside` gives a value to a name that the file does not declare, or None."""

    def __init__(self, outside: Callable[[str], Value | None]) -> None:
        self.names: ChainMap[str, Pointer] = ChainMap()
        self.types = dict(values.TYPES)
        self.changed: dict[int, Cells] = {}  # the arrays and structs that were written to
        self.definitions: dict[str, list[Node]] = {}  # of all functions and methods, by their last names
        self._outside = outside
        self._steps = 0

    @abstractmethod
    def type_of(self, node: Node) -> Type: ...

    @abstractmethod
    def initial(self, node: Node, kind: Type, name: str) -> Value: ...

    @abstractmethod
    def call(self, node: Node) -> Value: ...

    def step(self, node: Node, count: int = 1) -> None:
        self._steps += count
        if self._steps > MOST_STEPS:
            raise refusal(node, "this takes too many steps to follow")

    def value(self, node: Node) -> Value:
        self.step(node)
        kind = node.type
        if kind in _WRAPPERS and node.named_children:
            return self.value(node.named_children[-1])
        if kind in _PLACES:
            if kind == "pointer_expression" and node.children[0].type == "&":
                return self.place(part(node, "argument"))
            place = self.place(node)
            return place.read() if isinstance(place, Pointer) else place
        if method := getattr(self, f"_{kind}", None):  # such as `_binary_expression`
            return method(node)  # type: ignore[no-any-return]
        found = literal(node)
        if isinstance(found, bytes):
            letters: dict[int, Value] = dict(enumerate([*found, 0]))
            return Cells(Type(item=CHAR), "a text", line_of(node), letters, is_constant=True)
        return Unknown(" ".join(text_of(node).split())[:30]) if found is None else found

    def copied(self, node: Node, value: Value, kind: Type) -> Value:
        """Return the value as `converted` does, and count the steps that a large copy takes."""
        copy = converted(value, kind)
        if copy is not value and isinstance(copy, Cells):
            self.step(node, copy.size // _BYTES_IN_A_STEP)
        return copy

    def test(self, node: Node) -> bool | Unknown:
        value = self.value(node)
        return value if isinstance(value, Unknown) else value != 0

    def place(self, node: Node) -> Pointer | Unknown:
        """Return where the expression is stored."""
        match node.type:
            case "identifier" | "qualified_identifier":
                name = text_of(node) if text_of(node) in self.names else name_of(node)
                if name not in self.names and (given := self._outside(name)) is not None:
                    return values.variable(values.OTHER, name, given)
                return self.names.get(name, Unknown(f"{name}, which the file does not define"))
            case "parenthesized_expression":
                return self.place(node.named_children[-1])
            case "subscript_expression":
                return _moved(self.value(part(node, "argument")), self.value(part(node, "indices")))
            case "pointer_expression" if node.children[0].type == "*":
                return _moved(self.value(part(node, "argument")), 0)
            case "field_expression":
                whole = self.value(part(node, "argument"))
                whole = whole.read() if isinstance(whole, Pointer) else whole
                names = [each.name for each in whole.type.fields] if isinstance(whole, Cells) else []
                if isinstance(whole, Cells) and name_of(node) in names:
                    return Pointer(whole, names.index(name_of(node)))
                return whole if isinstance(whole, Unknown) else Unknown(text_of(node)[:30])
        value = self.value(node)
        return values.variable(values.OTHER, "", value)

    def reference(self, node: Node, kind: Type, name: str) -> Pointer:
        place = self.place(node)
        return place if isinstance(place, Pointer) else values.variable(kind, name, place)

    def store(self, place: Pointer | Unknown, value: Value) -> Value:
        if isinstance(place, Unknown):
            return value
        cells, at = place
        old, value = cells.items.get(at), converted(value, cells.type_at(at))
        if is_struct(old) and is_struct(value):  # It stays where it is, since pointers may lead to it.
            cells, old.items, old.lost = old, value.items, value.lost
        else:
            cells.items[at] = value
        if cells.line:
            self.changed[id(cells)] = cells
        return value

    def lose(self, changes: Iterable[Change], cause: Unknown | None = None) -> None:
        """Make the changed places unknown. A `cause` is given in place of their own."""
        for place, own_cause in list(changes):
            if place.cells.is_constant:
                continue
            if not place.cells.type.fields:
                place.cells.lost = cause or own_cause
            if not place.holds_table:
                self.store(place, cause or own_cause)

    def skip(self, code: Iterable[Node], cause: Unknown | None = None) -> None:
        """Make unknown what this code may change, in place of following it."""
        for node in code:
            self.lose(Changes(self, node).in_code(node), cause)

    def _binary_expression(self, node: Node) -> Value:
        sign = part(node, "operator").type
        if sign not in ("&&", "and", "||", "or"):
            return _operated(sign, self.value(part(node, "left")), self.value(part(node, "right")))
        decisive = sign in ("||", "or")
        if (left := self.test(part(node, "left"))) is decisive:
            return int(decisive)
        if (right := self.test(part(node, "right"))) is decisive:
            return int(decisive)
        return next((side for side in (right, left) if isinstance(side, Unknown)), int(not decisive))

    def _unary_expression(self, node: Node) -> Value:
        return calculated(_UNARY[part(node, "operator").type], self.value(part(node, "argument")))

    def _assignment_expression(self, node: Node) -> Value:
        place, sign = self.place(part(node, "left")), part(node, "operator").type[:-1]
        if isinstance(place, Unknown):  # as in `melody[random(8)] = 440`
            value = self.value(part(node, "right"))
            self.lose(Changes(self, node).in_write(node))
            return value
        if sign:
            operand = self.value(part(node, "right"))
            value = _operated(sign, place.read(), operand)
        else:
            value = self.initial(part(node, "right"), place.cells.type_at(place.at), place.cells.name)
        return self.store(place, value)

    def _update_expression(self, node: Node) -> Value:
        place = self.place(part(node, "argument"))
        if isinstance(place, Unknown):
            self.lose(Changes(self, node).in_write(node))
            return place
        before = place.read()
        after = self.store(place, _operated(part(node, "operator").type[0], before, 1))
        return before if node.children[0].is_named else after

    def _conditional_expression(self, node: Node) -> Value:
        test = self.test(part(node, "condition"))
        branch = part(node, "consequence" if test else "alternative")
        if isinstance(test, Unknown):
            self.skip(node.named_children[1:], test)
            return test
        return self.value(branch)

    def _comma_expression(self, node: Node) -> Value:
        return [self.value(each) for each in node.named_children][-1]

    def _cast_expression(self, node: Node) -> Value:
        return self.initial(part(node, "value"), self.type_of(part(node, "type")), "")

    _compound_literal_expression = _cast_expression

    def _call_expression(self, node: Node) -> Value:
        """Return the value of a call, or of a cast that looks like one."""
        function, arguments = part(node, "function"), part(node, "arguments")
        name = re.sub(r"^static_cast<|[()>]", "", text_of(function)).strip()
        if name in self.types:
            return self.initial(arguments, self.types[name], "")
        return self.call(node)

    def _sizeof_expression(self, node: Node) -> Value:
        inner = node.named_children[0]
        name = text_of(inner).strip("() ")
        if name not in self.names and (name in self.types or inner.type == "type_descriptor"):
            return (self.types.get(name) or self.type_of(inner)).size
        if isinstance(text := literal(inner.named_children[0] if inner.type in _WRAPPERS else inner), bytes):
            return len(text) + 1
        place = self.place(inner)
        if isinstance(place, Unknown):
            return place
        kind, value = place.cells.type_at(place.at), place.cells.items.get(place.at)
        return value.size if isinstance(value, Cells) and kind != values.OTHER else kind.size


def _moved(start: Value, by: Value) -> Pointer | Unknown:
    start = Pointer(start) if isinstance(start, Cells) else start
    if isinstance(start, Pointer) and isinstance(by, int | float):
        return Pointer(start.cells, start.at + int(by))
    return next((each for each in (start, by) if isinstance(each, Unknown)), Unknown("an address"))


def _operated(sign: str, left: Value, right: Value) -> Value:
    if isinstance(left, Cells | Pointer) and isinstance(right, int) and sign in ("+", "-"):
        return _moved(left, right if sign == "+" else -right)
    return calculated(values.OPERATORS[sign], left, right) if sign in values.OPERATORS else Unknown(sign)
