"""Roboto, the font of the game's Latin letters."""

from importlib.resources import files

from PIL import ImageFont

ROBOTO = files("font_roboto") / "files"


def roboto(size: float, weight: str = "Medium") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        str(ROBOTO / f"Roboto-{weight}.ttf"), size, layout_engine=ImageFont.Layout.BASIC
    )
