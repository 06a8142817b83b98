"""Roboto, the font of the game's Latin letters."""

import functools
from importlib.resources import files

from PIL import ImageFont

ROBOTO = files("font_roboto") / "files"


@functools.cache
def roboto(size: float, weight: str = "Medium") -> ImageFont.FreeTypeFont:
    path = str(ROBOTO / f"Roboto-{weight}.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
