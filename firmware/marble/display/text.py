"""Smooth text, from glyphs that were rendered at build time."""

import micropython
from micropython import const

from marble.assets import fonts
from marble.display.sprite import Sprite
from marble.text import glyphs, tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.text.glyphs import Sheet
    from marble.viper import object, ptr8

_FIRST = const(32)
_LAST = const(126)
_UNKNOWN = const(63)  # a question mark
_ENTRY_BYTES = const(7)
_BIAS = const(8)
_LARGEST_CELL = const(22)
_ELLIPSIS = "\u2026"
_SIZE_BITS = const(3)

_cell = bytearray(_LARGEST_CELL * _LARGEST_CELL + 2)


@micropython.viper
def character_at(text: object, index: int) -> int:
    """Return the code that starts at this byte of UTF-8, with its size in bytes in the low bits."""
    data = ptr8(text)
    code = data[index]
    size = 1
    if code >= 0xC0:
        size = 2 if code < 0xE0 else 3 if code < 0xF0 else 4
        code &= 0x7F >> size
        end = index + size
        while index + 1 < end:
            index += 1
            code = code << 6 | data[index] & 0x3F
    return code << _SIZE_BITS | size


@micropython.viper
def unpack(cells: object, start: int, count: int, cover: object) -> object:
    """Turn `count` bytes of a sheet into three times as many bytes of a sprite."""
    packed = ptr8(cells)
    pixels = ptr8(cover)
    write = 0
    end = start + count
    while start < end:
        shades = packed[start] - 48
        pixels[write] = (shades & 3) * 43 >> 2  # from 0 to 32
        pixels[write + 1] = (shades >> 2 & 3) * 43 >> 2
        pixels[write + 2] = (shades >> 4) * 43 >> 2
        write += 3
        start += 1


class Font:
    """A size of text. `y` is the top of the line. Only `clip` allocates. Bytes must be ASCII."""

    def __init__(self, face: "tuple[int, int, bytes, bytes]", sheet: int) -> None:
        self.height, self._baseline, self._entries, self._ascii = face
        self._sheet = sheet
        self.glyph = Sprite((0, 0, self._ascii), 0)
        self._index = 0  # the next byte of the text that is being read

    @micropython.native  # As bytecode, it would take its frame from the heap.
    def width(self, text: "str | bytes") -> int:
        total = self._index = 0
        for _ in range(len(text)):
            total += self.advance(self._next(text))
        return total

    def draw(self, surface: "Surface", text: "str | bytes", x: int, y: int, colour: int) -> int:
        """Draw a text, and return the x at which it ends."""
        self.glyph.colour = colour
        return self.write(surface, text, x, y)

    def centre(self, surface: "Surface", text: "str | bytes", middle: int, y: int, colour: int) -> None:
        self.draw(surface, text, middle - self.width(text) // 2, y, colour)

    def right(self, surface: "Surface", text: "str | bytes", end: int, y: int, colour: int) -> None:
        self.draw(surface, text, end - self.width(text), y, colour)

    @micropython.native  # As bytecode, it would take its frame from the heap.
    def write(self, surface: "Surface", text: "str | bytes", x: int, y: int) -> int:
        """Draw a text in the colour of `glyph`."""
        self._index = 0
        for _ in range(len(text)):
            x += self.put(surface, self._next(text), x, y)
        return x

    def clip(self, text: str, width: int) -> str:
        """Return the text, with an ellipsis in place of its end if it is too wide."""
        if self.width(text) <= width:
            return text
        kept = self.count_within(text, width - self.width(_ELLIPSIS))
        return f"{text[:kept].rstrip()}{_ELLIPSIS}"

    def count_within(self, text: str, width: int) -> int:
        """Return how many of the text's first characters fit."""
        self._index = 0
        for count in range(len(text)):
            width -= self.advance(self._next(text))
            if width < 0:
                return count
        return len(text)

    def advance(self, code: int) -> int:
        if _FIRST <= code <= _LAST:
            return self._entries[(code - _FIRST) * _ENTRY_BYTES + 6]
        table = glyphs.find(code)
        return table[1][self._sheet][2][table[0][code]] if table else self.advance(_UNKNOWN)

    def put(self, surface: "Surface", code: int, x: int, y: int) -> int:
        """Draw one character in the colour of `glyph`, and return its advance."""
        self.glyph.x = x
        self.glyph.y = y
        if _FIRST <= code <= _LAST:
            advance = self._shape_ascii((code - _FIRST) * _ENTRY_BYTES)
        else:
            advance = self._shape_other(code)
        surface.draw(self.glyph)
        return advance

    def _next(self, text: "str | bytes") -> int:
        found = character_at(text, self._index)
        self._index += found & (1 << _SIZE_BITS) - 1
        return found >> _SIZE_BITS

    def _shape_other(self, code: int) -> int:
        """Give `glyph` the shape of a character beyond ASCII, and return its advance."""
        if table := glyphs.find(code):
            return self._shape_cell(table[1][self._sheet], table[0][code])
        return self._shape_ascii((_UNKNOWN - _FIRST) * _ENTRY_BYTES)

    def _shape_ascii(self, entry: int) -> int:
        glyph = self.glyph
        entries = self._entries
        glyph.data = self._ascii
        glyph.offset = entries[entry + 1] << 8 | entries[entry]
        glyph.width = entries[entry + 2]
        glyph.height = entries[entry + 3]
        glyph.x += entries[entry + 4] - _BIAS
        glyph.y += entries[entry + 5] - _BIAS
        return entries[entry + 6]

    def _shape_cell(self, sheet: "Sheet", index: int) -> int:
        glyph = self.glyph
        glyph.data = _cell  # type: ignore[assignment]
        glyph.offset = 0
        glyph.width = glyph.height = sheet[0]
        glyph.y += self._baseline - sheet[1]
        size = (sheet[0] * sheet[0] + 2) // 3
        unpack(sheet[3], index * size, size, _cell)
        return sheet[2][index]


BAR = Font(fonts.BAR, 0)  # fits the status bar
SMALL = Font(fonts.SMALL, 1)
BODY = Font(fonts.BODY, 2)
LARGE = Font(fonts.LARGE, 2)  # of ASCII, only digits, their punctuation and the letters of class codes


def wrap(text: str, width: int, font: Font = SMALL) -> "list[str]":
    """Break a text into lines, by the rules of its language."""
    from marble.text.lines import pieces  # Start-up does without it.

    lines: list[str] = []
    room = 0
    for piece in pieces(text):
        room -= font.width(piece)
        if lines and room >= 0:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
            while font.width(lines[-1]) > width and len(lines[-1]) > 1:  # a word longer than a line
                kept = max(1, font.count_within(lines[-1], width))
                lines[-1:] = [lines[-1][:kept], lines[-1][kept:]]
            room = width - font.width(lines[-1])
    return lines


def clock_text(time_ms: int) -> str:
    """Return a time to a tenth: 1:05.3."""
    return f"{time_ms // 60000}:{time_ms // 1000 % 60:02d}.{time_ms // 100 % 10}"


def seconds_text(time_ms: int) -> str:
    """Return a time to a hundredth, rounded up so that a single step shows: 1.27 s."""
    hundredths = (time_ms + 9) // 10
    return tr("{seconds} s").format(seconds=f"{hundredths // 100}.{hundredths % 100:02d}")
