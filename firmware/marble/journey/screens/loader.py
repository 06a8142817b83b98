"""Painting ahead: the level that is likely to be next is made ready before the click."""

from time import ticks_diff, ticks_ms

from micropython import const

from marble.journey.level import Level
from marble.journey.screens import heap
from marble.journey.worlds import OWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.journey.screens.board import Board, Scenery
    from marble.journey.screens.painting import Art
    from marble.journey.worlds import World

SLICE_MS = const(7)  # about a frame, so that a click is seen as soon as ever
_PAUSE_MS = const(120)
_MODULES = "elements level_run screens.terrain screens.painting screens.props screens.board screens.race"


class Loader:
    """The loader of levels. It also imports the code that only a level needs, so the picker opens sooner."""

    board: "Board"
    scenery: "Scenery"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._place: tuple[World, int] | None = None
        self._job: Iterator[None] | None = None
        self._art: Art | None = None
        self._first_steps = self._make_board()  # Each level's job goes on with it.

    def make_room(self) -> None:
        """Collect garbage before the picker is shown, so that no click has to wait for that."""
        if self._art and self._game.sound.is_quiet():
            heap.before_browsing()

    def work_ahead(self, world: "World", number: int, slice_ms: int = SLICE_MS) -> None:
        """Do a little of the work for a level. The work begins in silence, since it may collect garbage."""
        game = self._game
        if game.screen.stale:
            return
        if self._place != (world, number):
            if game.scene.music:
                game.pause_music(_PAUSE_MS)
            if game.sound.is_quiet():
                self._begin(world, number)
        elif self._job is not None:
            self._work(world, self._slice(self._job, slice_ms))

    def take(self, world: "World", number: int) -> "Scenery":
        """Do the rest of the work, and return the level. Show it before any other is begun."""
        if self._place != (world, number):
            self._begin(world, number)
        if self._job is not None:
            self._work(world, self._job)
        self._place = self._job = None
        return self.scenery

    def _begin(self, world: "World", number: int) -> None:
        self._place = world, number
        self._job = self._load(world, number)

    def _work(self, world: "World", job: "Iterator[None]") -> None:
        """Make a level ready. The music waits for an own level, which may need more memory."""
        if world.id == OWN and self._game.sound.music_wanted:
            self._game.pause_music(_PAUSE_MS)
        self._game.work(job)

    def _slice(self, job: "Iterator[None]", slice_ms: int) -> "Iterator[None]":
        began = ticks_ms()
        for _ in job:
            if ticks_diff(ticks_ms(), began) >= slice_ms:
                return
            yield
        self._job = None

    def _make_board(self) -> "Iterator[None]":
        yield from heap.grow()
        for module in _MODULES.split():
            __import__("marble.journey." + module)
            yield
        from marble.journey.screens.board import Board

        self.board = Board(self._game.screen)

    def _load(self, world: "World", number: int) -> "Iterator[None]":
        yield from self._first_steps
        from marble.journey.screens.board import Scenery
        from marble.journey.screens.painting import Art

        if self._art is None or self._art.world_id != world.id:
            self._art = Art(world.id)
            yield
        if self._game.sound.is_quiet():
            yield from heap.before_level()
        self.scenery = Scenery(Level(*world.listings()[number][3:]), self._art, self.board.view)
        yield from self.board.paint(self.scenery)
        if world.id == OWN and self._game.sound.is_quiet():
            heap.before_play()
