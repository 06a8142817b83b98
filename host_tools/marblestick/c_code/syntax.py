"""The tree of a C++ file, and the small things that are read from its nodes."""

import re
from collections.abc import Iterator

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from marblestick.errors import UserError

_WHOLE = re.compile(r"([-+]?)(0x[\da-f]{1,16}|0b[01]{1,64}|[1-9]\d{0,19}|(0[0-7]{0,22}))[ul]*")
_FRACTION = re.compile(r"([-+]?(?:\d{0,19}\.\d*|\d{1,19}(?=e))(?:e[-+]?\d)?)[fl]?")
_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", "\\0": "\0"}
_TRUTHS = {"true": 1, "false": 0, "null": 0}


def parsed(code: bytes) -> Node:
    return Parser(Language(tree_sitter_cpp.language())).parse(code).root_node


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def part(node: Node, name: str) -> Node:
    if (found := node.child_by_field_name(name)) is None:
        raise mistake(node)
    return found


def name_of(node: Node) -> str:
    """Return the last name in `a::b` or `a.b`."""
    while inner := node.child_by_field_name("name") or node.child_by_field_name("field"):
        node = inner
    return text_of(node)


def called(call: Node) -> str:
    """Return the name of the function. That of a method begins with a full stop."""
    function = part(call, "function")
    return f".{name_of(function)}" if function.type == "field_expression" else name_of(function)


def within(node: Node, *kinds: str) -> Iterator[Node]:
    """Yield the nodes of these kinds, in the order of the text."""
    waiting = [node]
    while waiting:
        if (node := waiting.pop()).type in kinds:
            yield node
        waiting += reversed(node.named_children)


def refusal(node: Node, cause: str) -> UserError:
    return UserError(f"line {line_of(node)}: {cause}")


def mistake(node: Node) -> UserError:
    """Return the error for the first part of the node that is not C."""
    while not node.is_error and (inner := [each for each in node.children if each.has_error]):
        node = inner[0]
    if node.is_missing:
        return refusal(node, f"a {node.type} is missing")
    return refusal(node, f"{' '.join(text_of(node).split())[:30]!r} cannot be read as C")


def literal(node: Node) -> int | float | str | None:
    """Return the number or text that the node spells out, if it does."""
    match node.type:
        case "number_literal":
            digits = text_of(node).lower()
            if whole := _WHOLE.fullmatch(digits):
                return int(whole[1] + whole[2], 8 if whole[3] else 0)
            fraction = _FRACTION.fullmatch(digits)
            return float(fraction[1]) if fraction else None
        case "string_literal" | "raw_string_literal" | "concatenated_string":
            return _letters(node)
        case "char_literal":
            return ord(_letters(node)[:1] or "\0")
    return _TRUTHS.get(node.type)


def _letters(node: Node) -> str:
    pieces = within(node, "string_content", "raw_string_content", "character", "escape_sequence")
    return "".join(_ESCAPES.get(piece, piece.removeprefix("\\")) for piece in map(text_of, pieces))
