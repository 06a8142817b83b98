"""What a run, the screen and the autopilot ask of a thing on the board."""

from marble.journey.level import CELL
from marble.physics import STEP_MS, centre_x, centre_y, length

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    stands_on = CELL
    solid = False  # its tile stops the ball
    hazard_px = 0  # how far from its middle a careful player keeps the ball's middle
    floor: "tuple[int, int] | None" = None  # the dark and light colours of a floor of its own
    lively = False  # its `look` changes

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        self.run = run
        self.ball = run.ball
        self.variant = self.symbols.index(symbol)
        self.tile = tile
        self.x = centre_x(run.arena, tile)
        self.y = centre_y(run.arena, tile)
        self._stirred = _LONG_AGO

    def reach(self) -> "list[int]":
        """The cells in which the ball can feel it."""
        return [self.tile] if self.stands_on == CELL else []

    def touch(self) -> None:
        """Called before each step of a ball within reach."""

    def reset(self) -> None:
        """The run starts again."""

    def look(self) -> int:
        """The frame of its picture to show now."""
        return self.variant

    def traces(self) -> "list[tuple[str, int, int]]":
        """What it leaves on the floor, under every element: pictures, each with its frame and its tile."""
        return []

    def distance(self) -> int:
        """From its middle to the ball's."""
        return length(self.ball.x - self.x, self.ball.y - self.y)

    def pull(self, strength: int, distance: int) -> None:
        """Draw the ball towards its middle, with `strength` at that distance and less when it is nearer."""
        self.run.push_x += (self.x - self.ball.x) * strength // distance
        self.run.push_y += (self.y - self.ball.y) * strength // distance

    def around(self, cells: int) -> "list[int]":
        """The cells that are at most this many away on both axes, walls or no walls."""
        arena = self.run.arena
        row, column = divmod(self.tile, arena.width)
        return [
            y * arena.width + x
            for y in range(max(1, row - 2 * cells), min(arena.height, row + 2 * cells + 1), 2)
            for x in range(max(1, column - 2 * cells), min(arena.width, column + 2 * cells + 1), 2)
        ]

    def stir(self, score: "tuple[tuple[int, int], ...]") -> None:
        """Something has happened to it: sound that, and start `stirred_ms` again."""
        self.run.score = score
        self._stirred = self.run.steps

    def stirred_ms(self) -> int:
        return min(self.run.steps - self._stirred, -_LONG_AGO) * STEP_MS
