"""A C file, and the arrays and numbers that it declares."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from marblestick.c_code import values
from marblestick.c_code.changes import Changes
from marblestick.c_code.declarations import DECLARATIONS, Declarations
from marblestick.c_code.syntax import (
    TEXTS,
    line_of,
    literal,
    mistake,
    name_of,
    parameters,
    parsed,
    part,
    text_of,
    within,
)
from marblestick.c_code.values import Cells, Pointer, Unknown, Value
from marblestick.errors import UserError

_GROUPS = {"translation_unit", "linkage_specification", "declaration_list", "ERROR"}
_CHANGED = Unknown("a variable that the sketch changes")
_STORAGE_WORD = re.compile(r"(?<=\]) *+[A-Z_]{4,}+(?=\s*+=)")  # a macro like PROGMEM, from a library
_QUOTED = re.compile(r""""(?:\\.|[^"\\\n])*+"?|'[{}]'""")


class Source(Declarations):
    """Preprocessed `code`, with its global names as they are before `setup` begins."""

    def __init__(self, code: str, outside: Callable[[str], Value | None] = lambda name: None) -> None:
        super().__init__(outside)
        bare = _QUOTED.sub("", code)
        if bare.count("{") > bare.count("}"):
            last = code.rstrip().count("\n") + 1
            raise UserError(f"line {last}: the braces do not match: is the file cut short?")
        self._code = _STORAGE_WORD.sub("", f"{code};").encode(errors="replace")
        self._array_spans: list[tuple[int, int]] = []
        self.tree = parsed(self._code)
        self.functions: dict[str, list[Node]] = {}
        self.arrays: list[Cells] = []
        for function in within(self.tree, "function_definition"):
            if declarator := next(within(function, "function_declarator"), None):
                self.definitions.setdefault(name_of(part(declarator, "declarator")), []).append(function)
        with limited_depth():
            self._find_functions(self.tree)
            self._read(self.tree)
        self.numbers = {
            name: value
            for name, place in self.names.items()
            if isinstance(value := place.read(), int | float)
        }

    def add_local_arrays(self) -> None:
        """Add the arrays within functions. A variable that any function changes is unknown to them."""
        functions = [each for same in self.functions.values() for each in same]
        for function in functions:
            self.forget(function, _CHANGED)
        with limited_depth():
            for function in functions:
                with self.scope():
                    for parameter in parameters(function):
                        name, kind = self.declared(parameter.child_by_field_name("declarator"), values.OTHER)
                        self.names[name] = values.variable(kind, name, Unknown(name))
                    self._survey(part(function, "body"))
        self.arrays.sort(key=lambda each: each.line)

    def mark_changed_tables(self) -> list[Cells]:
        """Mark and return the tables that any function may change. They keep their first values."""
        with limited_depth():
            changes = list(Changes(self, self.tree).in_file(self.arrays))
        causes = {place.cells: cause for place, cause in reversed(changes)}
        changed = [cells for cells in causes if cells.line and not cells.is_constant]
        for cells in changed:
            cells.lost = causes[cells]
        return changed

    def check(self) -> None:
        """Refuse a file of which some part is not C."""
        if self.tree.has_error:
            raise mistake(self.tree)

    def without_arrays(self) -> str:
        """Return the code with only the line ends of the declarations that gave `arrays`."""
        code, pieces, at = self._code, [], 0
        for start, end in sorted(self._array_spans):
            pieces += [code[at:start], b"\n" * code.count(b"\n", max(at, start), end)]
            at = max(at, end)
        return b"".join([*pieces, code[at:]]).decode(errors="replace")

    def texts(self, *, only_used: bool = False) -> Iterator[tuple[int, str]]:
        """Yield each string after the number of its line. A variable is used if its name comes again."""
        counts = Counter(map(text_of, within(self.tree, "identifier")))
        unused = {
            each.child_by_field_name("value")
            for each in within(self.tree, "init_declarator")
            if only_used and all(counts[text_of(name)] == 1 for name in within(each, "identifier"))
        }
        for node in within(self.tree, *TEXTS):
            if node not in unused and not (node.parent and node.parent.type == "concatenated_string"):
                text = literal(node)
                assert isinstance(text, bytes)
                yield line_of(node), text.decode(errors="replace")

    def call(self, node: Node) -> Value:
        """Return the value of a function of the C library. Any other is unknown, and may change things."""
        name = name_of(part(node, "function"))
        arguments = [self.value(each) for each in part(node, "arguments").named_children]
        if name in values.FUNCTIONS:
            return values.calculated(values.FUNCTIONS[name], *arguments)
        if name in ("size", "length", "strlen"):
            owner = part(node, "function").child_by_field_name("argument")
            for whole in [self.value(owner)] if owner else arguments:
                if isinstance(whole, Cells):
                    return _length_of(whole)
        if name in ("memcpy", "memcpy_P") and (copy := _copied_struct(arguments)):
            return self.store(*copy)
        self.skip(self.definitions.get(name, []))  # such as a method, which is not followed
        self.lose(Changes(self, node).in_unknown_call(node, arguments))
        return Unknown(f"{name}()")

    def _find_functions(self, node: Node) -> None:
        if node.type in _GROUPS or node.type == "namespace_definition":
            for child in node.named_children:
                self._find_functions(child)
        elif node.type == "function_definition" and node.child_by_field_name("body"):
            declarator = next(within(part(node, "declarator"), "function_declarator"), None)
            if declarator:
                self.functions.setdefault(text_of(part(declarator, "declarator")), []).append(node)

    def _read(self, node: Node) -> None:
        if node.type == "namespace_definition":
            self._read_namespace(node)
        elif node.type in _GROUPS:
            for child in node.named_children:
                self._read(child)
        elif node.type in DECLARATIONS:
            self._note(node)
            if node.type.endswith("specifier"):
                for member in within(node, "field_declaration"):
                    self._note_member(member)

    def _read_namespace(self, node: Node) -> None:
        """Make its names known as `a::b`, and as `b` alone unless that has another meaning too."""
        with self.scope():
            self._read(part(node, "body"))
            own = self.names.maps[0]
        for name, place in own.items():
            twice = values.variable(values.OTHER, name, Unknown(f"{name}, which is declared twice"))
            self.names[name] = twice if name in self.names else place
            self.names[f"{name_of(node)}::{name}"] = place

    def _note(self, declaration: Node) -> None:
        self._add(declaration, [place.read() for place in self.declare(declaration)])

    def _add(self, declaration: Node, given: Iterable[Value]) -> None:
        for each in given:
            if isinstance(each, Cells) and each.type.item != values.CHAR:
                self._array_spans.append(declaration.byte_range)
                if each not in self.arrays:
                    self.arrays.append(each)

    def _note_member(self, member: Node) -> None:
        """Note an array that is given in a class."""
        if start := member.child_by_field_name("default_value"):
            name, kind = self.declared(part(member, "declarator"), self.type_of(part(member, "type")))
            self._add(member, [self.initial(start, kind, name)])

    def _survey(self, node: Node) -> None:
        """Note the declarations in a function's body, without following its flow."""
        if node.type in DECLARATIONS:
            self._note(node)
        elif node.type == "expression_statement":
            self.forget(node, _CHANGED)
        else:
            with self.scope():
                for child in node.named_children:
                    self._survey(child)


def _copied_struct(arguments: list[Value]) -> tuple[Pointer, Cells] | None:
    """Return the place and the struct, if these arguments of memcpy copy exactly one."""
    match arguments:
        case [Pointer() as to, Pointer() as origin, size] if values.is_struct(struct := origin.read()):
            if to.cells.type_at(to.at) == struct.type and size == struct.size:
                return to, struct
    return None


def _length_of(whole: Cells) -> Value:
    """Return the number of items, or that of the letters before a text's 0."""
    if whole.type.item != values.CHAR:
        return whole.count
    at = 0
    while isinstance(letter := Pointer(whole, at).read(), int) and letter:
        at += 1
    return letter if isinstance(letter, Unknown) else at


@contextmanager
def limited_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise UserError("its code is nested too deeply") from None
