"""A watch, inside MicroPython, for texts that do not fit the place where they are drawn.

A text fits if it lies whole on its surface, on one plain colour. So it crosses no edge of a card, no icon
and no other text.
"""

from micropython import heap_lock, heap_unlock

from marble.text import glyphs, tr

_BODY_PX = 16  # Chinese may be smaller only along the top of a surface, as in the status bar.
_CAPTION_TOP = 1
_CHINESE_FROM = "\u2e80"

problems = {}


def watch(font_class):
    """Put the stand-ins in place. They are no closures, since a call to one allocates."""
    font_class.plain_write, font_class.write = font_class.write, _write
    font_class.plain_clip, font_class.clip = font_class.clip, _clip


def _write(font, surface, text, x, y):
    heap_lock()
    locked = heap_unlock()
    if locked:
        heap_unlock()
    words = text if isinstance(text, str) else text.decode()
    if problem := _problem(font, surface, words, x, y):
        problems[words] = problem
    if locked:
        heap_lock()
    return font.plain_write(surface, text, x, y)


def _clip(font, text, width):
    if font.width(text) > width:
        problems[text] = "is cut short"
    return font.plain_clip(text, width)


def _problem(font, surface, text, x, y):
    if not text.strip():
        return None
    if any(ord(character) > 126 and not glyphs.find(ord(character)) for character in text):
        return "lacks a glyph"
    if font.height < _BODY_PX and y > _CAPTION_TOP and max(text) >= _CHINESE_FROM:
        return "is too small"
    if tr(text) != text:
        return "is not in the chosen language"
    left, top, right, bottom = _ink(font, text, x - surface.left, y - surface.top)
    if left < 0 or top < 0 or right > surface.width or bottom > surface.height:
        return "runs off the edge"
    pixels, stride = surface.pixels, surface.width
    first = 2 * (top * stride + left)
    plain = bytes(pixels[first : first + 2]) * (right - left)
    for row in range(top, bottom):
        if pixels[2 * (row * stride + left) : 2 * (row * stride + right)] != plain:
            return "touches something else"
    return None


class _Ink:
    """A stand-in for a surface, which collects the rows that glyphs cover."""

    def __init__(self):
        self.rows = []

    def draw(self, glyph):
        for row in range(glyph.height):
            start = glyph.offset + row * glyph.width
            if any(glyph.data[start : start + glyph.width]):
                self.rows.append(glyph.y + row)


def _ink(font, text, x, y):
    ink = _Ink()
    left = x + font.width(text) - font.width(text.lstrip())
    for character in text.rstrip():
        x += font.put(ink, ord(character), x, y)
    return left, min(ink.rows or [y]), x, max(ink.rows or [y]) + 1
