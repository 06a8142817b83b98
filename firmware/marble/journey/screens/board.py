"""The board: levels are painted on a sheet, out of sight, and then shown in the view."""

from marble.display.scrolling import ScrollingView
from marble.display.surface import Surface
from marble.journey.level_run import LevelRun
from marble.journey.screens.props import Props

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.journey.level import Level
    from marble.journey.screens.painting import Art


class Scenery:
    """A level that is ready to be played, as often as the player likes."""

    sheet: Surface

    def __init__(self, level: "Level", art: "Art", view: ScrollingView) -> None:
        self.run = LevelRun(level)
        self.art = art
        self.props = Props(view)


class Board:
    """Memory for two sheets, so that the next level can be painted while the last one is still shown."""

    def __init__(self, screen: "Screen") -> None:
        self.view = ScrollingView(screen)
        self._shown_memory = self._spare_memory = bytearray()
        self._shown: Scenery | None = None

    def paint(self, scenery: Scenery) -> "Iterator[None]":
        """Make a new scenery ready. This job spoils one that was painted before and not shown."""
        run = scenery.run
        yield from run.place_elements()
        width, height = run.arena.width_px, run.arena.height_px
        if len(self._spare_memory) < 2 * width * height:
            self._spare_memory = bytearray(2 * width * height)
            yield
        scenery.sheet = Surface(width, height, self._spare_memory)
        yield from scenery.art.paint(scenery.sheet, run)
        yield from scenery.props.set_up(run, scenery.art, scenery.sheet)

    def show(self, scenery: Scenery) -> "Iterator[None]":
        """Put the scenery that was last painted, or last shown, in the view. This is a job."""
        if scenery is not self._shown:
            self._shown = scenery
            self._shown_memory, self._spare_memory = self._spare_memory, self._shown_memory
        yield from scenery.props.paint_all()
        self.view.look_at(scenery.sheet)
