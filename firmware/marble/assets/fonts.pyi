"""A face is its line height, an entry a character from the space on, and the glyphs' coverage bytes.

An entry is seven bytes: the glyph's offset (two, low first), width, height, left + 8, top + 8, advance.
"""

BAR: tuple[int, bytes, bytes]
SMALL: tuple[int, bytes, bytes]
BODY: tuple[int, bytes, bytes]
LARGE: tuple[int, bytes, bytes]
