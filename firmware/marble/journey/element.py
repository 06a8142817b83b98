"""What a run, the screen and the autopilot ask of a thing on the board."""

from marble.journey.level import CELL
from marble.rules.const import const
from marble.rules.physics import PITCH_PX, PIXEL, STEP_MS, centre_x, centre_y, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from marble.journey.level_run import LevelRun

BEAT_MS = const(1536)  # everything that moves by itself keeps this rhythm
NEVER = const(1 << 29)
HALF_PITCH = PITCH_PX * PIXEL // 2
_LONG_AGO = const(-1000)


class Element:
    """A thing on the board. It may change the push, the ball's speed or its rolling, but never its place.

    So only `Ball.step` moves the ball, and no element can put it in a wall. `touch`, `tick` and `look` are
    called in play, and must not allocate.
    """

    symbols = ""  # one for each variant, as in a drawing
    legend = ""
    picture = ""  # the name of its picture
    trace = ""  # the name of the picture for its `traces`
    stands_on = CELL
    most = NEVER  # how many one level may have
    solid = False  # whether its tile stops the ball
    hazard_px = 0  # how far from its middle a careful player keeps the ball's middle
    animated = False  # whether its `look` changes; only then is it `reset` or ticked
    timed = False  # whether it has a `tick`
    numbered = False  # whether it shows a `number`

    def __init__(self, run: "LevelRun", symbol: str, tile: int) -> None:
        self.run = run
        self.ball = run.ball
        self.variant = self.symbols.index(symbol)
        self.tile = tile
        width = run.arena.width
        self.x = centre_x(run.arena, tile) - (0 if tile % width & 1 else HALF_PITCH)
        self.y = centre_y(run.arena, tile) - (0 if tile // width & 1 else HALF_PITCH)
        # The screen reads these after each `look`.
        self.number = 0  # a digit to show on its picture, unless it is 0
        self.shift = 0  # how many pixels its picture has gone along its `travel`
        self.rests_until = 0  # its look cannot change before this time, unless it acts or is reset
        self._acted = _LONG_AGO

    @classmethod
    def placed(cls, run: "LevelRun", symbol: str, tiles: "Sequence[int]") -> "Iterator[Element]":
        for tile in tiles:
            yield cls(run, symbol, tile)

    def reach(self) -> "Sequence[int]":
        """Return the cells in which the ball can feel the element."""
        return (self.tile,) if self.stands_on == CELL else ()

    def touch(self) -> None:
        """Act on a ball that is within reach, before each of its steps."""

    def tick(self) -> int:
        """Act on an alarm that is due, and return the `time_ms` of the next one."""
        return NEVER

    def reset(self) -> None:
        """Go back to the start of the run."""
        self.rests_until = 0

    def look(self) -> int:
        """Return the frame of the picture to show now."""
        return self.variant

    def rest(self, frame: int) -> int:
        """Note that the frame stays until the element acts, so that the screen skips it. For `look`."""
        self.rests_until = NEVER
        return frame

    def travel(self) -> "tuple[int, int, int]":
        """Return the direction in which the picture shifts, east and south, and by how many pixels."""
        return 0, 0, 0

    def traces(self) -> "Iterable[tuple[int, int]]":
        """Return the cells that the element marks on the floor, each with a frame of `trace`."""
        return ()

    def distance(self) -> int:
        """Return the distance from the element's middle to the ball's."""
        return length(self.ball.x - self.x, self.ball.y - self.y)

    def pull(self, strength: int, distance: int) -> None:
        """Draw the ball towards the middle, with `strength` at that distance and less when nearer."""
        self.run.push_x += (self.x - self.ball.x) * strength // distance
        self.run.push_y += (self.y - self.ball.y) * strength // distance

    def around(self, tile: int, tiles_away: int) -> "list[int]":
        """Return the cells that are at most so many tiles away on both axes, walls or no walls."""
        width = self.run.arena.width
        row, column = divmod(tile, width)
        rows = range(max(1, row - tiles_away), min(self.run.arena.height, row + tiles_away + 1), 2)
        columns = range(max(1, column - tiles_away), min(width, column + tiles_away + 1), 2)
        return [y * width + x for y in rows for x in columns]

    def act(self, tune: "tuple[tuple[int, int], ...]" = ()) -> None:
        """Note that the element has just done something: play its tune, and start `idle_ms` again."""
        if tune:
            self.run.tune = tune
        self._acted = self.run.steps
        self.rests_until = 0

    def idle_ms(self) -> int:
        return (self.run.steps - self._acted) * STEP_MS


class Floor(Element):
    """A floor, which changes how the ball rolls. One of these serves many cells."""

    ground = ""  # the name of its texture
    cells: "Sequence[int]" = ()

    @classmethod
    def placed(cls, run: "LevelRun", symbol: str, tiles: "Sequence[int]") -> "Iterator[Element]":
        floor = cls(run, symbol, tiles[0])
        floor.cells = tiles
        yield floor

    def reach(self) -> "Sequence[int]":
        return self.cells
