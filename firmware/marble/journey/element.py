"""What a run, the screen and the autopilot ask of a thing on the board."""

from marble.journey.level import CELL, HEIGHT, TILES, WIDTH
from marble.rules.physics import STEP_MS, centre_x, centre_y, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from marble.journey.level_run import LevelRun

_LONG_AGO = -1000


class Element:
    """An element changes the push, the ball's speed or its rolling, and never its place.

    So only `Ball.step` moves the ball, and no element can put it in a wall. `touch` and `look` are called
    in play, and must not allocate.
    """

    symbols = ""  # that stand for it in a drawing, one for each variant
    legend = ""
    picture = ""  # in `marble.assets.journey_pictures`
    trace = ""  # the picture of its `traces`
    stands_on = CELL
    most = TILES  # that one level may have
    solid = False  # its tile stops the ball
    hazard_px = 0  # how far from its middle a careful player keeps the ball's middle
    lively = False  # its `look` changes

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        self.run = run
        self.ball = run.ball
        self.variant = self.symbols.index(symbol)
        self.tile = tile
        self.x = centre_x(run.arena, tile)
        self.y = centre_y(run.arena, tile)
        self._stirred = _LONG_AGO

    @classmethod
    def placed(cls, run: "LevelRun", symbol: str, tiles: "Sequence[int]") -> "Iterator[Element]":
        for tile in tiles:
            yield cls(run, symbol, tile)

    def reach(self) -> "Sequence[int]":
        """The cells in which the ball can feel it."""
        return (self.tile,) if self.stands_on == CELL else ()

    def touch(self) -> None:
        """Called before each step of a ball within reach."""

    def reset(self) -> None:
        """The run starts again."""

    def look(self) -> int:
        """The frame of its picture to show now."""
        return self.variant

    def traces(self) -> "Iterable[tuple[int, int]]":
        """The cells that it marks, under every element, each with a frame of `trace`."""
        return ()

    def distance(self) -> int:
        """From its middle to the ball's."""
        return length(self.ball.x - self.x, self.ball.y - self.y)

    def pull(self, strength: int, distance: int) -> None:
        """Draw the ball towards its middle, with `strength` at that distance and less when it is nearer."""
        self.run.push_x += (self.x - self.ball.x) * strength // distance
        self.run.push_y += (self.y - self.ball.y) * strength // distance

    def around(self, cells: int) -> "list[int]":
        """The cells that are at most this many away on both axes, walls or no walls."""
        row, column = divmod(self.tile, WIDTH)
        rows = range(max(1, row - 2 * cells), min(HEIGHT, row + 2 * cells + 1), 2)
        columns = range(max(1, column - 2 * cells), min(WIDTH, column + 2 * cells + 1), 2)
        return [y * WIDTH + x for y in rows for x in columns]

    def stir(self, score: "tuple[tuple[int, int], ...]") -> None:
        """Something has happened to it: sound that, and start `stirred_ms` again."""
        self.run.score = score
        self._stirred = self.run.steps

    def stirred_ms(self) -> int:
        return (self.run.steps - self._stirred) * STEP_MS


class Floor(Element):
    """A surface that changes how the ball rolls. One of these serves all its cells."""

    colours = (0, 0)  # dark and light, as 0xRRGGBB
    cells: "Sequence[int]" = ()

    @classmethod
    def placed(cls, run: "LevelRun", symbol: str, tiles: "Sequence[int]") -> "Iterator[Element]":
        floor = cls(run, symbol, tiles[0])
        floor.cells = tiles
        yield floor

    def reach(self) -> "Sequence[int]":
        return self.cells

    def traces(self) -> "Iterable[tuple[int, int]]":
        return ((cell, 0) for cell in self.cells)
