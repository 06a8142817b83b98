"""A level takes too long to paint after the click, so the one that is likely to be next is painted before."""

from io import BytesIO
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

_SLICE_MS = const(24)
_PAUSE_MS = const(120)
# This much is held while the game makes room for play, and freed for the click, which then collects nothing.
_SPARE_BYTES = const(48_000)
# The heap grows only when a collection leaves no room, so a nearly full one is collected for every other
# level. Asking once for all that Journey needs, and some more, makes it grow in one step.
_GROWTH_BYTES = const(1_400_000)


class Loader:
    """The loader also imports the code that only a level needs, so that the picker opens without it."""

    board: "Board"
    scenery: "Scenery"

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._place: tuple[World, int] | None = None
        self._job: Iterator[None] | None = None
        self._art: Art | None = None
        self._spare = BytesIO()
        self._has_room = False

    def work_ahead(self, world: "World", number: int) -> None:
        """This does a little of the work for a level. That may collect garbage, so the music waits for it."""
        self._aim(world, number)
        if self._job is not None:
            if self._game.sound.is_quiet():
                self._game.work(self._slice(self._job))
            self._game.pause_music(_PAUSE_MS)

    def take(self, world: "World", number: int) -> "Scenery":
        """This does the rest of the work. The result must be shown before any other level is begun."""
        self._aim(world, number)
        self._game.work(self._job or ())
        self._place = self._job = None
        self._spare.close()
        return self.scenery

    def _aim(self, world: "World", number: int) -> None:
        if self._place is None or self._place[0] is not world or self._place[1] != number:
            self._place = world, number
            self._job = self._load(world, number)

    def _slice(self, job: "Iterator[None]") -> "Iterator[None]":
        began = ticks_ms()
        for _ in job:
            if ticks_diff(ticks_ms(), began) >= _SLICE_MS:
                return
            yield
        self._job = None
        self._spare.close()
        self._spare = BytesIO(_SPARE_BYTES)

    def _load(self, world: "World", number: int) -> "Iterator[None]":
        if not self._has_room:
            self._has_room = True
            with BytesIO(_GROWTH_BYTES):
                yield
        for module in "elements", "level_run", "screens.painting", "screens.board", "screens.race":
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
        yield from self._art.prepare()
        self.scenery = Scenery(Level(*world.listings()[number][3:]), self._art, self.board.view)
        yield from self.board.paint(self.scenery)
