"""The characters beyond ASCII, rendered as the tables that `marble.text.glyphs` describes."""

import functools
import itertools
import unicodedata
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

from marblestick.text import choice, speaking, tr_in
from marblestick.text.roboto import roboto

Sheet = tuple[int, int, bytes, bytes]
Table = tuple[tuple[int, ...], tuple[Sheet, ...]]

NOTO_NOTICE = "Noto Sans CJK, copyright 2014-2021 Adobe, under the SIL Open Font License 1.1"

_NOTO = Path(str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"))
_ROBOTO = "Roboto"
_USUAL_NOTO_FACE = "Noto Sans CJK SC"
_NO_SUCH_CHARACTER = "\U0010ffff"
# For the bar, small text and body text: the font's size, the cell's side, and the rows above the baseline.
_ROBOTO_CELLS = ((13, (15, 12)), (14, (17, 13)), (18, (22, 17)))
_NOTO_CELLS = ((14, (14, 12)), (16, (16, 14)))
_SHADES_FROM = (44, 120, 196)  # a little low, to make Noto's regular strokes as strong as Roboto Medium


def noto_licence() -> str:
    return f"{NOTO_NOTICE}\n\n{distribution('noto-cjk-sans-otc').read_text('licenses/LICENSE')}"


def face(tag: str) -> tuple[Path, int]:
    """Return the font collection, and the index in it, that draws Chinese for this language."""
    name = _face_name(tag)
    return _NOTO, _noto_index(_USUAL_NOTO_FACE if name == _ROBOTO else name)


def tables(text: str, tag: str | None = None) -> tuple[Table, ...]:
    """Render characters from Roboto where it has them, and all else from the language's face first.

    A character that neither font has is left out, and so is drawn as a question mark.
    """
    tag = tag or choice.computer_language()
    index, prefers_noto = face(tag)[1], _face_name(tag) != _ROBOTO
    from_roboto, from_noto = [], []
    for character in sorted({character for character in text if not character.isascii()}):
        if _has(roboto(14), character) and (character.isalpha() or not prefers_noto):
            from_roboto.append(character)
        elif _has(_noto(16, index), character):
            from_noto.append(character)
    # Chinese hangs one row lower than in Noto's own lines, to be centred on Roboto's capitals.
    made = [
        (from_roboto, [_sheet(from_roboto, roboto(size), *cell, 0) for size, cell in _ROBOTO_CELLS]),
        (from_noto, [_sheet(from_noto, _noto(size, index), *cell, 1) for size, cell in _NOTO_CELLS]),
    ]
    return tuple((tuple(map(ord, characters)), tuple(sheets)) for characters, sheets in made if characters)


def _sheet(characters: list[str], font: FreeTypeFont, side: int, baseline: int, sink: int) -> Sheet:
    advances, data = bytearray(), bytearray()
    for character in characters:
        image = Image.new("L", (side, side))
        ImageDraw.Draw(image).text((0, baseline), character, 255, font, anchor="ls")
        shades = np.digitize(np.asarray(image).ravel(), _SHADES_FROM)
        triples = np.append(shades, [0] * (-len(shades) % 3)).reshape(-1, 3)
        data += bytes((triples @ (1, 4, 16) + ord("0")).astype(np.uint8))
        advances.append(0 if unicodedata.combining(character) else round(font.getlength(character)))
    return side, baseline - sink, bytes(advances), bytes(data)


def _has(font: FreeTypeFont, character: str) -> bool:
    return bytes(font.getmask(character)) != _missing_mark(font)


@functools.cache
def _missing_mark(font: FreeTypeFont) -> bytes:
    return bytes(font.getmask(_NO_SUCH_CHARACTER))


def _face_name(tag: str) -> str:
    with speaking(tag):
        # Translators: keep Roboto, or name a face such as Noto Sans CJK TC, SC, HK, JP or KR.
        return tr_in("this language's font", "Roboto")


@functools.cache
def _noto(size: int, index: int) -> FreeTypeFont:
    return ImageFont.truetype(_NOTO, size, index, layout_engine=ImageFont.Layout.BASIC)


def _noto_index(name: str) -> int:
    return next(index for index in itertools.count() if _noto(16, index).getname()[0] == name)
