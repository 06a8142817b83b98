"""The board: levels are made ready on a sheet, out of sight, and then shown."""

from marble.assets import ball as ball_pictures
from marble.display.ball_sprite import BallSprite
from marble.display.scrolling import ScrollingView
from marble.display.surface import Surface
from marble.journey.level import WIDTH
from marble.journey.level_run import LevelRun
from marble.journey.screens.props import Props
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.journey.level import Level
    from marble.journey.screens.painting import Art

# A level that scrolls is seen through a smaller window, as wide as Lab's. That leaves time for the props.
_SCROLLING_WINDOW = (194, 109)


def _pixels(tiles: int) -> int:
    return tiles // 2 * PITCH_PX + WALL_PX


class Scenery:
    """A level that is ready to be played, as often as the player likes."""

    def __init__(self, level: "Level", art: "Art", view: ScrollingView) -> None:
        self.run = LevelRun(level)
        self.art = art
        self.props = Props(view)


class Board:
    """One board and one sheet for every level in turn, so that a level leaves no large garbage.

    The next level can be painted on the sheet while the last one is still on the board.
    """

    def __init__(self, screen: "Screen") -> None:
        self.view = ScrollingView(
            screen, BallSprite(ball_pictures.GHOST, 0, 0), _pixels(WIDTH), _SCROLLING_WINDOW
        )
        self._memory = bytearray(2)
        self._sheet = Surface(1, 1)
        self._shown: Scenery | None = None

    def make_room(self, level: "Level") -> None:
        """Take the memory that the level will need. That can be slow, so do it in silence."""
        size = 2 * _pixels(level.width) * _pixels(level.height)
        if size > len(self._memory):
            self._memory = bytearray(size)
            self.view.backdrop.reserve(self._memory)

    def paint(self, scenery: Scenery) -> "Iterator[None]":
        """Make a new scenery ready. This job spoils one that was painted before and not shown."""
        run = scenery.run
        yield from run.place_elements()
        self.make_room(run.level)
        width, height = run.arena.width_px, run.arena.height_px
        pixels = memoryview(self._memory)[: 2 * width * height]
        self._sheet = Surface(width, height, pixels)  # type: ignore[arg-type]
        yield from scenery.art.paint(self._sheet, run)
        yield from scenery.props.set_up(run, scenery.art, self._sheet)

    def show(self, scenery: Scenery) -> "Iterator[None]":
        """Put the scenery that was last painted, or last shown, in the view. This is a job."""
        if scenery is not self._shown:
            self._shown = scenery
            self.view.load(self._sheet)
        yield from scenery.props.paint_all()
