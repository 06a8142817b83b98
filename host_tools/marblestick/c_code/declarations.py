"""C's declarations: types, variables, arrays and structs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from marblestick.c_code import values
from marblestick.c_code.expressions import Expressions
from marblestick.c_code.syntax import TEXTS, line_of, mistake, name_of, part, text_of, within
from marblestick.c_code.values import OTHER, Cells, Field, Pointer, Type, Unknown, Value, converted

DECLARATIONS = {
    "declaration",
    "type_definition",
    "alias_declaration",
    "struct_specifier",
    "class_specifier",
    "enum_specifier",
}
_LISTS = ("initializer_list", "argument_list")


class Declarations(Expressions):
    def __init__(self, outside: Callable[[str], Value | None]) -> None:
        super().__init__(outside)
        self.statics: dict[int, Pointer] = {}

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self.names
        self.names = outer.new_child()
        try:
            yield
        finally:
            self.names = outer

    def declare(self, node: Node) -> list[Pointer]:
        """Take in a declaration, and return the variables to which it gives a value."""
        base = self.type_of(node.child_by_field_name("type") or node)
        if node.type == "alias_declaration":
            self.types[name_of(node)] = base
        is_static = any(text_of(each) == "static" for each in node.children[:2] if each.child_count == 1)
        given = []
        for declarator in node.children_by_field_name("declarator"):
            name, kind = self.declared(declarator, base)
            start = declarator.child_by_field_name("value")
            if node.type == "type_definition":
                self.types[name] = kind
            elif start and part(declarator, "declarator").type == "reference_declarator":
                self.names[name] = self.reference(start, kind, name)
            elif declarator.id in self.statics:
                self.names[name] = self.statics[declarator.id]
            elif name:
                value = self.initial(start, kind, name) if start else values.empty(kind, name, line_of(node))
                if not start and (kind == OTHER or text_of(node).startswith("extern")):
                    value = Unknown(name)
                if isinstance(value, Cells) and _is_constant(node, declarator, base):
                    _make_constant(value, name)
                self.names[name] = place = values.variable(kind, name, value)
                if start:
                    given.append(place)
                if is_static:
                    self.statics[declarator.id] = place
        return given

    def declared(self, declarator: Node | None, kind: Type) -> tuple[str, Type]:
        """Return the name and whole type that a declarator gives. A function has no name here."""
        while declarator and declarator.type.endswith("declarator"):
            if declarator.type == "function_declarator":
                return "", OTHER
            if declarator.type.endswith("pointer_declarator"):
                kind = OTHER
            elif declarator.type.endswith("array_declarator"):
                size = declarator.child_by_field_name("size")
                given = self.value(size) if size else None
                length = given if isinstance(given, int) and given > 0 else None
                kind = Type(kind.size * (length or 1), item=kind, length=length)
            if declarator.type in ("reference_declarator", "parenthesized_declarator"):
                declarator = declarator.named_children[-1]
            else:
                declarator = declarator.child_by_field_name("declarator")
        return name_of(declarator) if declarator else "", kind

    def type_of(self, node: Node) -> Type:
        body = node.child_by_field_name("body")
        match node.type:
            case "type_descriptor":
                base = self.type_of(part(node, "type"))
                return self.declared(node.child_by_field_name("declarator"), base)[1]
            case "sized_type_specifier":
                words = text_of(node).split()
                size = min(self.types[word].size for word in [*words, "int"] if word in self.types)
                sign = "float" if "double" in words else "unsigned" if "unsigned" in words else "signed"
                return Type(8 if words.count("long") > 1 else size, sign)
            case "qualified_identifier":
                return self.type_of(part(node, "name"))
            case "template_type" if name_of(node) in ("array", "vector"):
                if arguments := part(node, "arguments").named_children:
                    return Type(item=self.type_of(arguments[0]), is_container=True)
            case "enum_specifier" if body:
                self._enumerate(body)
            case "struct_specifier" | "class_specifier" if body:
                self.types[name_of(node)] = self._struct(body)
        return self.types.get(name_of(node), OTHER)

    def initial(self, node: Node, kind: Type, name: str) -> Value:
        """Return the value with which a variable of this type starts."""
        if node.type in TEXTS and isinstance(text := self.value(node), Cells):
            return _own_copy(text, kind, name)
        if node.type not in _LISTS:
            return self.copied(node, self.value(node), kind)
        if kind.number and len(node.named_children) == 1:
            return self.initial(node.named_children[0], kind, name)
        cells = Cells(kind if kind.item or kind.fields else Type(item=OTHER), name, line_of(node))
        cells.items = {at: each.default for at, each in enumerate(kind.fields) if each.default is not None}
        at = 0
        for item in node.named_children:
            if item.has_error:
                raise mistake(item)
            if item.type == "initializer_pair":
                at, item = self._designated(part(item, "designator"), cells, at), part(item, "value")
            if line_of(item) != cells.line:
                cells.lines[at] = line_of(item)
            if item.type == "number_literal":  # A long list of numbers is no reason to give up.
                self.step(item, -1)
            cells.items[at] = self.initial(item, cells.type_at(at), name)
            at += 1
        if node.has_error:
            raise mistake(node)
        return _with_inner_braces(cells)

    def forget(self, node: Node, cause: Unknown) -> None:
        """Make unknown each number that the code in `node` may change."""
        for change in within(node, "assignment_expression", "update_expression"):
            self.step(change)
            target = change.child_by_field_name("left") or part(change, "argument")
            if (place := self.names.get(text_of(target))) and not isinstance(place.read(), Cells):
                self.store(place, cause)

    def _designated(self, designator: Node, cells: Cells, at: int) -> int:
        names = [each.name for each in cells.type.fields]
        if designator.type == "subscript_designator":
            index = self.value(designator.named_children[0])
            return index if isinstance(index, int) else at
        name = text_of(designator).strip(". ")
        if name not in names:  # The struct is declared elsewhere.
            cells.type = Type(fields=(*cells.type.fields, Field(name, OTHER)))
        return [*names, name].index(name)

    def _enumerate(self, body: Node) -> None:
        value: Value = -1
        for each in body.named_children:
            given = each.child_by_field_name("value")
            value = self.value(given) if given else values.calculated(values.OPERATORS["+"], value, 1)
            self.names[name_of(each)] = values.variable(OTHER, name_of(each), value)

    def _struct(self, body: Node) -> Type:
        """Return the struct's type. If it has a constructor, the parameters of that are its fields."""
        members = [each for each in body.named_children if each.type == "field_declaration"]
        for each in body.named_children:
            if each.type == "function_definition" and not each.child_by_field_name("type"):
                members = part(part(each, "declarator"), "parameters").named_children or members
        fields = []
        for member in members:
            for declarator in member.children_by_field_name("declarator"):
                name, kind = self.declared(declarator, self.type_of(part(member, "type")))
                default = member.child_by_field_name("default_value")
                if name:
                    fields.append(Field(name, kind, default and self.initial(default, kind, name)))
        return Type(sum(each.type.size for each in fields) or 1, fields=tuple(fields))


def _own_copy(text: Cells, kind: Type, name: str) -> Cells:
    """Return a text as the array or String that starts with it."""
    letters = {at: converted(letter, kind.item or OTHER) for at, letter in text.items.items()}
    return Cells(Type(item=values.CHAR, length=kind.length), name or text.name, text.line, letters)


def _is_constant(declaration: Node, declarator: Node, base: Type) -> bool:
    """Return True also for pointers to texts in quotes, which no code may change."""
    qualifiers = {text_of(each) for each in declaration.children if each.type == "type_qualifier"}
    points_to_text = base == values.CHAR and text_of(declarator).startswith("*")
    return points_to_text or bool(qualifiers & {"const", "constexpr"})


def _make_constant(cells: Cells, name: str) -> None:
    """Mark the table of this name and its rows, but no other table to which it points."""
    if cells.name == name:
        cells.is_constant = True
        for item in cells.items.values():
            if isinstance(item, Cells):
                _make_constant(item, name)


def _with_inner_braces(cells: Cells) -> Cells:
    """Return `{1, 2, 3, 4}` as `{{1, 2}, {3, 4}}`, where the type asks for that."""
    inner = cells.type.item or OTHER
    count = len(inner.fields) or inner.length
    if not count or any(isinstance(item, Cells) for item in cells.items.values()):
        return cells
    whole = Cells(cells.type, cells.name, cells.line)
    for at, item in cells.items.items():
        row = whole.items.setdefault(at // count, Cells(inner, cells.name, cells.line_at(at)))
        assert isinstance(row, Cells)
        row.items[at % count] = converted(item, row.type_at(at % count))
    return whole
