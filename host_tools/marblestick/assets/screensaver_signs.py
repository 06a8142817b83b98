"""The 3D maze's start sign in each language. It has a maker of its own, since it reads the catalogues."""

from PIL import Image, ImageDraw, ImageFont

from marblestick.assets.drawing import ZOOM, Sketch
from marblestick.assets.screensaver.things import billboards
from marblestick.building.constants import module_source
from marblestick.text import catalogue, glyphs, speaking, tr
from marblestick.text.roboto import roboto

_CREAM = 0xF8F8F0FF
_LETTER_PX = 25.5
_WIDEST_PX = 84


def modules() -> dict[str, bytes]:
    palettes, signs = billboards({tag: ([_sign(tag)], 4) for tag in catalogue.tags()}, 32)
    source = module_source("The start sign.", {"PALETTES": palettes, "SIGNS": signs})
    return {"marble/assets/screensaver_signs.py": source}


def _sign(tag: str) -> Image.Image:
    board = Sketch(96, 48).box((17, 0, 20, 14), 0, 0x383840FF).box((76, 0, 79, 14), 0, 0x383840FF)
    board.box((0, 12, 96, 48), 5, _CREAM).box((2, 14, 94, 46), 3.5, 0x107848FF)
    sign = board.image()
    sign.paste(tuple(_CREAM.to_bytes(4)), mask=_word(tag).reduce(ZOOM))
    return sign


def _word(tag: str) -> Image.Image:
    with speaking(tag):
        # Translators: one short word, on a sign at the start of the 3D maze.
        word = tr("START")
    is_chinese = max(word) >= "\u2e80"
    path, index = glyphs.face(tag)
    font = (
        ImageFont.truetype(path, _LETTER_PX * ZOOM, index)
        if is_chinese
        else roboto(_LETTER_PX * ZOOM, "Bold")
    )
    font = font.font_variant(size=font.size * min(1, _WIDEST_PX * ZOOM / font.getlength(word)))
    mask = Image.new("L", (96 * ZOOM, 48 * ZOOM))
    bolder = ZOOM // 2 if is_chinese else 0  # Noto comes only in its regular weight.
    ImageDraw.Draw(mask).text((48 * ZOOM, 39 * ZOOM), word, 255, font, anchor="ms", stroke_width=bolder)
    return mask
