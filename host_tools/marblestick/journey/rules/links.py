"""A level and a ghost as the text of a link. docs/formats.md describes it.

Nothing in a link is compressed or run: it is a row of small numbers, each checked as it is read.
"""

import struct
from binascii import a2b_base64, b2a_base64, crc32

from marble.journey.level import HEIGHT, WIDTH, sort_of
from marblestick.journey.rules import board, link_ghosts
from marblestick.journey.rules.bits import Reader, bits_of, bytes_of
from marblestick.journey.rules.design import LONGEST_MS, LOOKS, MOST_CELLS, Design, Mistake
from marblestick.journey.rules.style import tidied

FORMAT = 1
LONGEST = 6000  # characters
LONGEST_NAME = 40

_HEADER = ">HI"  # the size and the CRC-32 of the rest, which begins with the format. No format changes these.
_HEADER_BYTES = 6
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-."
# What can stand on a corner, an edge and a cell, the commonest first. A new symbol goes at the end.
_SYMBOLS = (" *XY", " |123456TU$", ".O#/:B=!CM123456>V<^W$SG")


def make(design: Design, ghost: "bytes | None" = None) -> str:
    """Return the text for a design that has no mistakes, and for a ghost's file."""
    width, height = design.width, len(design.rows)
    name = [ord(letter) for letter in design.name if _is_printable(ord(letter))][:LONGEST_NAME]
    numbers = [width // 2, height // 2, LOOKS.index(design.look), LOOKS.index(design.tune)]
    numbers += [design.gold_ms // 100, len(name)] + name
    symbols = list("".join(tidied(design.rows)).replace("-", "|"))
    for tile in _inner_tiles(width, height):  # A + is only for the eye, and counts as a space.
        numbers.append(max(0, _SYMBOLS[sort_of(tile, width)].find(symbols[tile])))
    return sealed(bytes([FORMAT]) + bytes_of(bits_of(numbers) + link_ghosts.bits(ghost)))


def sealed(body: bytes) -> str:
    """Return the text for these bytes. For the sake of chat apps, it has no `_` and ends in a letter."""
    body += bytes(1 + (2 - len(body)) % 3)
    text = b2a_base64(struct.pack(_HEADER, len(body), crc32(body)) + body).decode().strip()
    return text.replace("+", "-").replace("/", ".")


def read(text: str) -> "tuple[Design, bytes | None]":
    """Return a link's design, which can be played, and its ghost's file. Otherwise raise `Mistake`."""
    body = _unsealed(text)
    if body[0] > FORMAT:
        raise Mistake("link_later")
    try:
        reader = Reader(body[1:])
        design = _design(reader)
        found = board.checked(design.rows)
        ghost = link_ghosts.read(reader, found.level.arena())
    except ValueError:
        raise Mistake("link_changed")
    if found.mistakes or body[0] != FORMAT:
        raise Mistake("link_changed")
    return design, ghost


def _unsealed(text: str) -> bytes:
    """Return the bytes that `sealed` was given. What follows them, such as a full stop, is left alone."""
    if len(text) > LONGEST:
        raise Mistake("link_too_large")
    letters = text[: len(text) - len(text.lstrip(_LETTERS))]
    data = a2b_base64(letters[: len(letters) // 4 * 4].replace("-", "+").replace(".", "/"))
    size, check = struct.unpack_from(_HEADER, data) if len(data) >= _HEADER_BYTES else (1, 0)
    body = data[_HEADER_BYTES : _HEADER_BYTES + size]
    if len(text) < (_HEADER_BYTES + size) * 4 // 3:
        raise Mistake("link_cut")
    if not 0 < size == len(body) or crc32(body) != check:
        raise Mistake("link_changed")
    return body


def _design(reader: Reader) -> Design:
    across, down = reader.number(), reader.number()
    if across * down > MOST_CELLS:
        raise Mistake("link_too_large")
    width, height = 2 * across + 1, 2 * down + 1
    look, tune = LOOKS[reader.number(len(LOOKS) - 1)], LOOKS[reader.number(len(LOOKS) - 1)]
    gold_ms = 100 * reader.number(LONGEST_MS // 100)
    name = [reader.number() for _ in range(reader.number(LONGEST_NAME))]
    if width < WIDTH or height < HEIGHT or not all(map(_is_printable, name)):
        raise ValueError("size or name")
    symbols = ["|"] * (width * height)
    for tile in _inner_tiles(width, height):
        choices = _SYMBOLS[sort_of(tile, width)]
        symbols[tile] = choices[reader.number(len(choices) - 1)]
    rows = tidied(["".join(symbols[at : at + width]) for at in range(0, len(symbols), width)])
    return Design("".join(map(chr, name)), rows, look, tune, gold_ms)


def _inner_tiles(width: int, height: int) -> "list[int]":
    return [y * width + x for y in range(1, height - 1) for x in range(1, width - 1)]


def _is_printable(code: int) -> bool:
    """Return False for control characters, those that reverse text, and lone surrogates."""
    refused = (0, 0x1F), (0x7F, 0x9F), (0x2028, 0x202E), (0x2066, 0x2069), (0xD800, 0xDFFF)
    return code <= 0x10FFFF and not any(first <= code <= last for first, last in refused)
