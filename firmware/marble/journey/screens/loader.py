"""Painting ahead: the level that is likely to be next is made ready before the click."""

from time import ticks_diff, ticks_ms

from micropython import const

from marble.journey.level import Level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.journey.screens.board import Board, Scenery
    from marble.journey.screens.painting import Art
    from marble.journey.worlds import World

_SLICE_MS = const(7)  # about a frame, so that a click is seen as soon as ever
_MODULES = "elements level_run screens.terrain screens.painting screens.props screens.board screens.race"


class Loader:
    """The loader of levels. It also imports the code that only a level needs, so the picker opens sooner."""

    board: "Board"
    scenery: "Scenery"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._world: World | None = None  # With `_number`, it names the level that `_job` loads.
        self._number = 0
        self._job: Iterator[None] | None = None
        self._art: Art | None = None
        self._first_steps = self._make_board()  # Each level's job goes on with it.

    def work_ahead(self, world: "World", number: int) -> bool:
        """Do a little of the work for a level, and return whether all of it is done."""
        if self._aim_at(world, number) and not self._game.screen.stale:
            self._game.work(self._slice())
        return self._job is None

    def take(self, world: "World", number: int) -> "Scenery":
        """Do the rest of the work, and return the level. Show it before any other is begun."""
        self._game.work(self._aim_at(world, number) or ())
        self._world = None
        return self.scenery

    def _aim_at(self, world: "World", number: int) -> "Iterator[None] | None":
        """Return what is left of the job that loads this level."""
        if world is not self._world or number != self._number:
            self._world, self._number = world, number
            self._job = self._load(world, number)
        return self._job

    def _slice(self) -> "Iterator[None]":
        began = ticks_ms()
        for _ in self._job or ():
            if ticks_diff(ticks_ms(), began) >= _SLICE_MS:
                return
            yield
        self._job = None

    def _make_board(self) -> "Iterator[None]":
        for module in _MODULES.split():
            __import__("marble.journey." + module)
            yield
        __import__("marble.display.sparks")  # With so much loaded, a win could not do this under the music.
        from marble.journey.screens.board import Board

        self.board = Board(self._game.screen)

    def _load(self, world: "World", number: int) -> "Iterator[None]":
        yield from self._first_steps
        from marble.journey.screens.board import Scenery
        from marble.journey.screens.painting import Art

        if self._art is None or self._art.world_id != world.look(number):
            self._art = Art(world.look(number))
            yield
        self.scenery = Scenery(Level(*world.listings()[number][3:]), self._art, self.board.view)
        yield from self.board.paint(self.scenery)
