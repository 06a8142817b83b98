"""A face is its line height, its baseline, an entry a character from the space on, and the glyphs' coverage.

An entry is seven bytes: the glyph's offset (two, low first), width, height, left + 8, top + 8, advance.
"""

BAR: tuple[int, int, bytes, bytes]
SMALL: tuple[int, int, bytes, bytes]
BODY: tuple[int, int, bytes, bytes]
LARGE: tuple[int, int, bytes, bytes]
