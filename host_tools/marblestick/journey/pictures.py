"""Pictures of levels, as the simulated stick paints them."""

from array import array
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageDraw

from marble.journey.level import Level
from marble.rules.physics import PIXEL
from marblestick.journey.proof import Proof
from marblestick.sim import Simulator

_GAP_PX = 4
_PAPER = (56, 48, 40)
_TRAIL = (255, 255, 255, 110)
_FALL = (255, 64, 48, 255)

_SET_UP = """
from binascii import b2a_base64
from marble.journey.level import Level
from marble.journey.screens.board import Board, Scenery
from marble.journey.screens.painting import Art

board = Board(game.screen)

def painted(look, level):
    scenery = Scenery(level, Art(look), board.view)
    game.work(board.paint(scenery))
    game.work(board.show(scenery))
    sheet = scenery.sheet
    return sheet.width, sheet.height, b2a_base64(sheet.pixels[: 2 * sheet.width * sheet.height]).decode()
"""


def boards(
    firmware: dict[str, bytes], levels: Iterable[tuple[str, Level, Proof | None]], zoom: int
) -> Iterator[Image.Image]:
    """Paint each level in the look that comes with it. A proof adds the autopilot's trails and falls."""
    with Simulator(firmware) as stick:
        stick.boot()
        stick.exec(_SET_UP)
        for look, level, proof in levels:
            fields = level.content, level.width, level.height, level.gem
            width, height, text = stick.eval(f"painted({look!r}, Level{fields!r})")
            pixels = array("H", b64decode(text))
            pixels.byteswap()
            board = Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "BGR;16")
            board = board.resize((width * zoom, height * zoom), Image.Resampling.NEAREST)
            if proof:
                _trace(board, proof, zoom)
            yield board


def contact_sheet(images: Sequence[Image.Image], width: int) -> Image.Image:
    """Lay the images in rows that are no wider than `width`, or than the widest image."""
    places, x, top, bottom = [], _GAP_PX, _GAP_PX, 0
    for image in images:
        if x > _GAP_PX and x + image.width > width:
            x, top = _GAP_PX, bottom + _GAP_PX
        places.append((x, top))
        x, bottom = x + image.width + _GAP_PX, max(bottom, top + image.height)
    right = max(x + image.width for (x, _), image in zip(places, images, strict=True))
    sheet = Image.new("RGB", (right + _GAP_PX, bottom + _GAP_PX), _PAPER)
    for image, place in zip(images, places, strict=True):
        sheet.paste(image, place)
    return sheet


def _trace(board: Image.Image, proof: Proof, zoom: int) -> None:
    pen = ImageDraw.Draw(board, "RGBA")
    for run in proof.runs:
        last = None
        for sight in run:
            middle = proof.survey.feel[sight.cell]
            x = (middle.x + sight.offset_x) / PIXEL * zoom
            y = (middle.y + sight.offset_y) / PIXEL * zoom
            if last and sight.falling_ms:
                pen.circle((x, y), 3 * zoom, outline=_FALL, width=zoom)
            elif last:
                pen.line([last, (x, y)], _TRAIL)
            last = None if sight.falling_ms else (x, y)
