"""What code may change where it is not followed.

A call that the reader does not know may change each table and variable whose address it is handed, and the
object whose method it is. Constants are safe.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tree_sitter import Node

from marblestick.c_code import values
from marblestick.c_code.syntax import called, line_of, name_of, parameters, part, text_of, within
from marblestick.c_code.values import OTHER, Cells, Changed, Pointer, Unknown, Value, is_struct

if TYPE_CHECKING:
    from marblestick.c_code.expressions import Expressions

# These change none of their arguments. The words may stand anywhere, as in `buzzer.playMelody`.
_READS_ARGUMENTS = re.compile(
    r"print|write|draw|play|tone|rtttl|buzz|speaker"
    r"|^(String|size|begin|end|ato[fil]|strlen|strr?chr|strstr|(str|mem)\w*cmp)(_P)?$",
    re.IGNORECASE,
)
_CHANGES_FIRST_ARGUMENT = re.compile(r"(memcpy|memmove|str[ln]?cpy|str[ln]?cat|sn?printf)(_P)?")
# These need no address to change an argument.
_REFERENCES = {
    **dict.fromkeys(["swap", "tie"], slice(None)),
    **dict.fromkeys(["exchange", "bitSet", "bitClear", "bitToggle", "bitWrite"], slice(1)),
    "EEPROM.get": slice(1, 2),
}
# These methods do not change their object.
_GIVES_ITEM = {".at", ".front", ".back"}
_GIVES_ADDRESS = {".begin", ".end", ".rbegin", ".rend", ".data", ".c_str", "begin", "end"}
_READS_OBJECT = {".size", ".length", ".empty", ".charAt", ".indexOf", ".substring", ".cbegin", ".cend"}
_READS_OBJECT |= _GIVES_ITEM | _GIVES_ADDRESS

_PASSES_ON = {"parenthesized_expression", "cast_expression", "binary_expression", "update_expression"}
_PASSES_ON |= {"conditional_expression", "initializer_list"}
_WRITES = ("assignment_expression", "update_expression")

Change = tuple[Pointer, Changed]


class Changes:
    """A search for changes. It takes every branch, and takes any index to mean each item of its table."""

    def __init__(self, source: "Expressions", code: Node) -> None:
        self._source = source
        self._code = code  # which is named if the search takes too long
        self._own: dict[str, list[Pointer]] = {}  # where the local names lead
        self._assigned: dict[str, set[Value]] = {}  # the addresses that each name is given later
        self._entered: set[object] = set()

    def in_file(self, arrays: list[Cells]) -> Iterator[Change]:
        """Yield the changes that any function makes. `arrays` has the local ones too."""
        functions = list(within(self._code, "function_definition"))
        for function in functions * 2:  # A pointer may get its address further down.
            names = {_declared_name(each) for each in parameters(function)}
            self._own = {name: [] for name in names}
            for each in arrays:
                if each.name not in names and each.name not in self._source.names:
                    self._own.setdefault(each.name, []).append(values.variable(each.type, each.name, each))
            self._entered.clear()
            yield from self.in_code(function)

    def in_code(self, code: Node) -> Iterator[Change]:
        for node in within(code, "init_declarator", "for_range_loop", "call_expression", *_WRITES):
            self._source.step(node)
            if node.type == "call_expression":
                yield from self._in_call(node)
            elif node.type in _WRITES:
                yield from self.in_write(node)
            elif node.type == "for_range_loop":
                self._own |= self._bound(node, self._items(self._values(part(node, "right"))))
            elif part(node, "value").type != "initializer_list":
                self._own |= self._bound(node, self._places(part(node, "value")))

    def in_write(self, node: Node) -> Iterator[Change]:
        target = node.child_by_field_name("left") or part(node, "argument")
        if target.type == "identifier" and (given := node.child_by_field_name("right")):
            self._assigned.setdefault(text_of(target), set()).update(_aliases(self._values(given)))
        cause = Changed(f"what line {line_of(node)} changes")
        for place in self._places(target):
            yield place, cause
            held = place.peek()
            is_string = isinstance(held, Cells) and held.name == place.cells.name == text_of(target)
            if place.holds_table or is_string:
                yield from self._behind([held], cause)

    def in_unknown_call(self, call: Node, arguments: list[Value] | None = None) -> Iterator[Change]:
        """Yield what the call may change. `arguments` are their values, where the code is followed."""
        function, nodes = part(call, "function"), part(call, "arguments").named_children
        name, handed = text_of(function).removeprefix("std::"), self._changed_object(call)
        if name in _REFERENCES:
            handed += [place for each in nodes[_REFERENCES[name]] for place in self._places(each)]
        elif _CHANGES_FIRST_ARGUMENT.fullmatch(name_of(function)):
            handed += [value for each in nodes[:1] for value in self._values(each)]
        elif not _READS_ARGUMENTS.search(name):
            for at, each in enumerate(nodes):
                if not (arguments and isinstance(arguments[at], int | float)):
                    handed += self._values(each)
        return self._behind(handed, _cause(call))

    def _changed_object(self, call: Node) -> list[Value]:
        method = called(call)
        if not method.startswith(".") or method in _READS_OBJECT or _READS_ARGUMENTS.search(method):
            return []
        return self._values(part(part(call, "function"), "argument"))

    def _in_call(self, call: Node) -> Iterator[Change]:
        """Look into one of the file's own functions if it is handed an address."""
        function = part(call, "function")
        if not (same := self._source.definitions.get(name_of(function))):
            if name_of(function) not in self._source.types:  # which would be a cast
                yield from self.in_unknown_call(call)
            return
        yield from self._behind(self._changed_object(call), _cause(call))
        for each in same:
            own: dict[str, list[Pointer]] = {}
            for parameter, given in zip(
                parameters(each), part(call, "arguments").named_children, strict=False
            ):
                own |= self._bound(parameter, self._places(given))
            key = call.id, each.id, frozenset(place.peek() for places in own.values() for place in places)
            if any(own.values()) and key not in self._entered:
                self._entered.add(key)
                outer, self._own = self._own, own
                yield from self.in_code(each)
                self._own = outer

    def _bound(self, declaration: Node, places: list[Pointer]) -> dict[str, list[Pointer]]:
        """Return where a new name leads. A reference is its place, and a pointer is a copy of an address."""
        declarator = declaration.child_by_field_name("declarator")
        if not (declarator and any(within(declarator, "reference_declarator"))):
            places = _held(_aliases(place.peek() for place in places))
        return {_declared_name(declaration): places}

    def _places(self, node: Node) -> list[Pointer]:
        """Return the places that an expression may stand for."""
        match node.type:
            case "identifier" | "qualified_identifier":
                name, names = text_of(node), self._source.names
                places = self._own.get(name, [names[name]] if name in names else [])
                return [*places, *_held(self._assigned.get(name, ()))]
            case "pointer_expression" if node.children[0].type == "&":
                return _held(self._places(part(node, "argument")))
            case "pointer_expression" | "subscript_expression":
                return self._items(self._values(part(node, "argument")))
            case "field_expression":
                wholes = self._values(part(node, "argument"))
                if part(node, "operator").type == "->":
                    wholes = [place.peek() for place in self._items(wholes)]
                return [place for place in self._items(wholes) if _may_be_field(place, name_of(node))]
            case "call_expression" if called(node) in _GIVES_ITEM | _GIVES_ADDRESS:
                owner = part(node, "function").child_by_field_name("argument")
                tables = [owner] if owner else part(node, "arguments").named_children
                items = self._items([value for each in tables for value in self._values(each)])
                return items if called(node) in _GIVES_ITEM else _held(items[:1])
            case kind if kind in _PASSES_ON:
                return [place for each in node.named_children for place in self._places(each)]
        return []

    def _values(self, node: Node) -> list[Value]:
        """Return the tables and addresses that an expression may give."""
        found = dict.fromkeys(place.peek() for place in self._places(node))
        return [each for each in found if isinstance(each, Cells | Pointer)]

    def _items(self, addresses: Iterable[Value]) -> list[Pointer]:
        """Return the places to which these tables and addresses lead."""
        places: list[Pointer] = []
        for each in dict.fromkeys(map(_widened, addresses)):
            if isinstance(each, Pointer):
                places.append(each)
            elif isinstance(each, Cells):
                has_rows = each.type.fields or isinstance(values.empty(each.type_at(0), "", 0), Cells)
                known = (at for at, item in each.items.items() if not isinstance(item, Unknown))
                indexes = range(each.length) if has_rows else {0, *known}
                self._source.step(self._code, len(indexes) // 10)
                places += [Pointer(each, at) for at in indexes]
        return places

    def _behind(self, addresses: list[Value], cause: Changed) -> Iterator[Change]:
        """Yield each place that can be reached from these addresses."""
        seen: set[Pointer] = set()
        while places := [place for place in self._items(addresses) if place not in seen]:
            seen.update(places)
            addresses = [place.peek() for place in places]
            yield from ((place, cause) for place in places)


def _cause(call: Node) -> Changed:
    return Changed(f"what {called(call).lstrip('.')}() may change on line {line_of(call)}")


def _declared_name(declaration: Node) -> str:
    declarator = declaration.child_by_field_name("declarator") or declaration
    return next(map(text_of, within(declarator, "identifier")), "")


def _widened(address: Value) -> Value:
    """Return the whole array for the address of an item, since C can step from it to the others."""
    return address.cells if isinstance(address, Pointer) and not address.cells.type.fields else address


def _aliases(given: Iterable[Value]) -> list[Value]:
    """Return the values that a variable may share with another. For safety, a vector counts too."""
    return [each for each in given if isinstance(each, Cells | Pointer) and not is_struct(each)]


def _held(given: Iterable[Value]) -> list[Pointer]:
    return [values.variable(OTHER, "", each) for each in given]


def _may_be_field(place: Pointer, name: str) -> bool:
    """Return True also for any item of a struct that is declared elsewhere."""
    fields = place.cells.type.fields
    return not fields or fields[place.at].name == name
