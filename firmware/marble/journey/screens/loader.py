"""A level takes too long to paint after the click, so the one that is likely to be next is painted before."""

from io import BytesIO
from time import ticks_diff, ticks_ms

from micropython import const

from marble.journey.level import Level
from marble.loop.upkeep import make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.game import Game
    from marble.journey.screens.board import Board, Scenery
    from marble.journey.screens.painting import Art
    from marble.journey.worlds import World

_SLICE_MS = const(7)  # about a frame, so that a click is seen as soon as ever
_PAUSE_MS = const(120)
_LEVEL_BYTES = const(120_000)  # more than painting a level and opening it allocate
_BROWSING_BYTES = const(600_000)  # enough to look at most of a world
_MODULES = "elements level_run screens.terrain screens.painting screens.props screens.board screens.race"
# The heap grows only when a collection leaves no room, so a nearly full one is collected for every other
# level. Asking once for all that Journey needs, and some more, makes it grow in one step.
_GROWTH_BYTES = const(1_400_000)
_BLOCK_BYTES = const(16)  # the least that the heap gives out
_BATCH = const(128)  # blocks
_MOST_BATCHES = const(100)


class Loader:
    """The loader also imports the code that only a level needs, so that the picker opens without it."""

    board: "Board"
    scenery: "Scenery"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._place: tuple[World, int] | None = None
        self._job: Iterator[None] | None = None
        self._art: Art | None = None
        self._has_grown = False

    def make_room(self) -> None:
        """The picker calls this before it is shown. A collection then stands in the way of no click."""
        if self._has_grown and self._game.sound.is_quiet():
            make_room(_BROWSING_BYTES)

    def work_ahead(self, world: "World", number: int) -> None:
        """This does a little of the work for a level. It begins in silence, since it may collect garbage."""
        game = self._game
        if game.screen.stale:
            return
        if self._place != (world, number):
            if game.scene.music:
                game.pause_music(_PAUSE_MS)
            if game.sound.is_quiet():
                self._begin(world, number)
        elif self._job is not None:
            game.work(self._slice(self._job))

    def take(self, world: "World", number: int) -> "Scenery":
        """This does the rest of the work. The result must be shown before any other level is begun."""
        if self._place != (world, number):
            self._begin(world, number)
        self._game.work(self._job or ())
        self._place = self._job = None
        return self.scenery

    def _begin(self, world: "World", number: int) -> None:
        self._place = world, number
        self._job = self._load(world, number)

    def _slice(self, job: "Iterator[None]") -> "Iterator[None]":
        began = ticks_ms()
        for _ in job:
            if ticks_diff(ticks_ms(), began) >= _SLICE_MS:
                return
            yield
        self._job = None

    def _load(self, world: "World", number: int) -> "Iterator[None]":
        if not self._has_grown:
            self._has_grown = True
            BytesIO(_GROWTH_BYTES).close()
            yield
        for module in _MODULES.split():
            __import__("marble.journey." + module)
            yield
        from marble.journey.screens.board import Board, Scenery
        from marble.journey.screens.painting import Art

        if self._art is None:
            self.board = Board(self._game.screen)
        if self._art is None or self._art.world_id != world.id:
            self._art = Art(world.id)
            levels = [Level(*listing[3:]) for listing in world.listings()]
            self.board.make_room(max(levels, key=lambda level: level.width * level.height))
            yield
        if self._game.sound.is_quiet():
            make_room(_LEVEL_BYTES)
            yield from _fill_gaps()
        self.scenery = Scenery(Level(*world.listings()[number][3:]), self._art, self.board.view)
        yield from self.board.paint(self.scenery)


def _fill_gaps() -> "Iterator[None]":
    """A collection leaves many small gaps in the heap, and each larger allocation searches on from the first.

    So this job fills them with tuples of one item, until a whole batch of those lies close together.
    """
    for _ in range(_MOST_BATCHES):
        yield
        first = id(object())
        all(zip(range(_BATCH)))
        if 0 < id(object()) - first < _BATCH * _BLOCK_BYTES * 5 // 4:
            return
