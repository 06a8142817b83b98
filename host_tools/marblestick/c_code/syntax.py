"""The tree of a C++ file, and the small things that are read from its nodes."""

import re
import sys
from collections.abc import Iterator

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from marblestick.errors import UserError

_WHOLE = re.compile(r"([-+]?)(0x[\da-f]{1,16}|0b[01]{1,64}|[1-9]\d{0,19}|(0[0-7]{0,22}))[ul]*")
_FRACTION = re.compile(r"([-+]?(?:\d{0,19}\.\d*|\d{1,19}(?=e))(?:e[-+]?\d)?)[fl]?")
_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|x([\da-fA-F]+)|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))")
_CONTROLS = {b"a": 7, b"b": 8, b"t": 9, b"n": 10, b"v": 11, b"f": 12, b"r": 13, b"e": 27}
TEXTS = ("string_literal", "raw_string_literal", "concatenated_string")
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


def parameters(function: Node) -> list[Node]:
    listed = next(within(part(function, "declarator"), "parameter_list"), None)
    return [each for each in listed.named_children if text_of(each) != "void"] if listed else []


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


def literal(node: Node) -> int | float | bytes | None:
    """Return the number or text that the node spells out, if it does."""
    match node.type:
        case "number_literal":
            digits = text_of(node).lower()
            if whole := _WHOLE.fullmatch(digits):
                return int(whole[1] + whole[2], 8 if whole[3] else 0)
            fraction = _FRACTION.fullmatch(digits)
            return float(fraction[1]) if fraction else None
        case kind if kind in TEXTS:
            return _bytes(node)
        case "char_literal":
            letter = _bytes(node)
            return letter[0] if len(letter) == 1 else None
    return _TRUTHS.get(node.type)


def _bytes(node: Node) -> bytes:
    """Return a text as a compiler stores it: in UTF-8, and with its escapes worked out."""
    pieces = []
    for piece in within(node, "string_literal", "char_literal", "raw_string_content"):
        text = piece.text or b""
        if piece.type != "raw_string_content":
            text = _ESCAPE.sub(_unescaped, text.lstrip(b"LUu8")[1:-1])
        pieces.append(text)
    return b"".join(pieces)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    octal, hexadecimal, short_code, long_code, letter = escape.groups()
    if letter:
        return bytes([_CONTROLS.get(letter, letter[0])])
    if code := short_code or long_code:
        return chr(min(int(code, 16), sys.maxunicode)).encode(errors="replace")
    return bytes([(int(octal, 8) if octal else int(hexadecimal, 16)) % 256])
