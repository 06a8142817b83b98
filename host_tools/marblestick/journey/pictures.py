"""Pictures of levels, as the simulated stick paints them."""

from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageDraw

from marble.rules.physics import PIXEL
from marblestick.journey.proof import Proof
from marblestick.journey.worlds import Listing, Palette
from marblestick.sim import Simulator

_GAP_PX = 4
_PAPER = (56, 48, 40)
_TRAIL = (255, 255, 255, 110)
_FALL = (255, 64, 48, 255)

_OPEN = """
from marble.journey.screens.race import JourneyRace
from marble.ui.race import BOARD_LEFT, BOARD_TOP
game.bar.notify(b"")
game.play(JourneyRace(game, {!r}, {!r}, None))
"""


def screens(
    firmware: dict[str, bytes], levels: Iterable[tuple[Listing, Palette, Proof | None]], zoom: int
) -> Iterator[Image.Image]:
    """With a proof, a screen shows the autopilot's trails, and a ring at each fall."""
    with Simulator(firmware) as stick:
        stick.boot()
        for listing, palette, proof in levels:
            stick.exec(_OPEN.format(listing, palette))
            stick.frames(1)
            screen = stick.screen()
            screen = screen.resize((screen.width * zoom, screen.height * zoom), Image.Resampling.NEAREST)
            if proof:
                _trace(screen, proof, stick.eval("BOARD_LEFT, BOARD_TOP"), zoom)
            yield screen


def contact_sheet(images: Sequence[Image.Image], columns: int) -> Image.Image:
    across, down = images[0].width + _GAP_PX, images[0].height + _GAP_PX
    columns = min(columns, len(images))
    sheet = Image.new(
        "RGB", (columns * across + _GAP_PX, -(-len(images) // columns) * down + _GAP_PX), _PAPER
    )
    for index, image in enumerate(images):
        sheet.paste(image, (_GAP_PX + index % columns * across, _GAP_PX + index // columns * down))
    return sheet


def _trace(screen: Image.Image, proof: Proof, corner: Sequence[int], zoom: int) -> None:
    pen = ImageDraw.Draw(screen, "RGBA")
    for run in proof.runs:
        last = None
        for sight in run:
            middle = proof.survey.feel[sight.cell]
            x = (corner[0] + (middle.x + sight.offset_x) / PIXEL) * zoom
            y = (corner[1] + (middle.y + sight.offset_y) / PIXEL) * zoom
            if last and sight.falling_ms:
                pen.circle((x, y), 3 * zoom, outline=_FALL, width=zoom)
            elif last:
                pen.line([last, (x, y)], _TRAIL)
            last = None if sight.falling_ms else (x, y)
