"""Smooth text, from glyphs that were rendered at build time."""

from micropython import const

from marble.assets import fonts
from marble.display.sprite import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface

_FIRST = const(32)
_LAST = const(126)
_UNKNOWN = const(63)  # a question mark
_ENTRY_BYTES = const(7)
_BIAS = const(8)


class Font:
    """ASCII. `y` is the top of the line. Text given as bytes is drawn without allocating."""

    def __init__(self, face: "tuple[int, bytes, bytes]") -> None:
        self.height, self._entries, glyphs = face
        self.glyph = Sprite((0, 0, glyphs), 0)

    def width(self, text: "str | bytes") -> int:
        total = 0
        for code in _codes(text):
            total += self.advance(code)
        return total

    def draw(self, surface: "Surface", text: "str | bytes", x: int, y: int, colour: int) -> int:
        """Returns the x at which the text ends."""
        self.glyph.colour = colour
        for code in _codes(text):
            x += self.put(surface, code, x, y)
        return x

    def centre(self, surface: "Surface", text: "str | bytes", middle: int, y: int, colour: int) -> None:
        self.draw(surface, text, middle - self.width(text) // 2, y, colour)

    def right(self, surface: "Surface", text: "str | bytes", end: int, y: int, colour: int) -> None:
        self.draw(surface, text, end - self.width(text), y, colour)

    def advance(self, code: int) -> int:
        return self._entries[((code if _FIRST <= code <= _LAST else _UNKNOWN) - _FIRST) * _ENTRY_BYTES + 6]

    def put(self, surface: "Surface", code: int, x: int, y: int) -> int:
        """Draw one character in the colour of `glyph`, and return its advance."""
        code = ((code if _FIRST <= code <= _LAST else _UNKNOWN) - _FIRST) * _ENTRY_BYTES
        glyph = self.glyph
        entries = self._entries
        glyph.offset = entries[code + 1] << 8
        glyph.offset |= entries[code]
        glyph.width = entries[code + 2]
        glyph.height = entries[code + 3]
        glyph.x = entries[code + 4] + x - _BIAS
        glyph.y = entries[code + 5] + y - _BIAS
        surface.draw(glyph)
        return entries[code + 6]


def _codes(text: "str | bytes") -> bytes:
    return text.encode() if isinstance(text, str) else text


def clock_text(time_ms: int) -> str:
    """To a tenth: 1:05.3."""
    return f"{time_ms // 60000}:{time_ms // 1000 % 60:02d}.{time_ms // 100 % 10}"


def seconds_text(time_ms: int) -> str:
    """To a hundredth, rounded up so that a single step shows: 1.27 s."""
    hundredths = (time_ms + 9) // 10
    return f"{hundredths // 100}.{hundredths % 100:02d} s"


BAR = Font(fonts.BAR)  # fits the status bar
SMALL = Font(fonts.SMALL)
BODY = Font(fonts.BODY)
LARGE = Font(fonts.LARGE)  # only digits, their punctuation and the letters of class codes
