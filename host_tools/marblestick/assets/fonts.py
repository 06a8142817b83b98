"""Roboto, rendered for `marble.display.text`."""

import string
import struct

from PIL import Image, ImageDraw

from marble.lab.letters import FIRST_LETTERS, LETTERS
from marblestick.assets.drawing import coverage
from marblestick.building.constants import module_source
from marblestick.text.roboto import ROBOTO, roboto

_ASCII = "".join(map(chr, range(32, 127)))
_BIAS = 8  # keeps a bearing positive


def _face(size: int, baseline: int, line_height: int, characters: str) -> tuple[int, int, bytes, bytes]:
    font = roboto(size)
    entries, glyphs = b"", b""
    for character in _ASCII:
        left, top, right, bottom = (int(edge) for edge in font.getbbox(character, anchor="ls"))
        if character not in characters:
            right, bottom = left, top
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
        advance = round(font.getlength(character))
        entries += struct.pack(
            "<H5B", len(glyphs), *image.size, left + _BIAS, baseline + top + _BIAS, advance
        )
        glyphs += coverage(image)
    return line_height, baseline, entries, glyphs


def modules() -> dict[str, bytes]:
    faces = {
        "BAR": _face(13, 11, 14, _ASCII),
        "SMALL": _face(14, 12, 17, _ASCII),
        "BODY": _face(18, 17, 22, _ASCII),
        "LARGE": _face(34, 32, 40, string.digits + LETTERS + FIRST_LETTERS + ":."),
    }
    summary = (
        "Rendered from Roboto, copyright Google Inc., under the Apache License 2.0: see Roboto-LICENSE.txt."
    )
    return {
        "marble/assets/fonts.py": module_source(summary, faces),
        "marble/assets/Roboto-LICENSE.txt": (ROBOTO / "LICENSE").read_bytes(),
    }
