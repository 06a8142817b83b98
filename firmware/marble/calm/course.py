"""The endless course: the library's mazes, joined from left to right.

Every second maze is upside down, so that it starts in the corner where the one before ends. Two neighbours
share a column of wall, which is open between those two cells.
"""

from marble.rules.arena import Arena
from marble.rules.const import const, micropython
from marble.rules.physics import PITCH_PX, PIXEL, WALL_PX
from marble.rules.run import Run
from mazes.grid import PACKED_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.viper import object

_ROWS = const(15)
_COLUMNS = const(26)  # of tiles, from one shared wall to the next
MAZE_PX = _COLUMNS // 2 * PITCH_PX

_SOLID = const((1 << _ROWS) - 1)
_BORDER = const(1 << _ROWS - 1 | 1)
_CELLS = const(0b010101010101010)
_START_ROW = const(_ROWS - 2)

# The arena is the present maze, with one more cell and a wall on each side.
_ARENA_COLUMNS = const(_COLUMNS + 5)
# The ball must be 6 pixels past a shared wall to be in the next maze, so a wobble there moves nothing.
_LEFT_LINE = (PITCH_PX + WALL_PX // 2 - 6) * PIXEL
_RIGHT_LINE = (PITCH_PX + WALL_PX // 2 + 6 + MAZE_PX) * PIXEL


class Course(Run):
    """A ball on the course. `number` counts the mazes to its left; `goal` is the next one's first cell."""

    def __init__(self, library: bytes, number: int) -> None:
        """Put the ball at the start of a maze. `library` is the `ROWS` of a maze library."""
        self._library = library
        self._count = len(library) // PACKED_BYTES
        super().__init__(Arena(_ARENA_COLUMNS, _ROWS, bytearray(b"\1" * _ARENA_COLUMNS * _ROWS)), 0, 0)
        self._enter(number)
        self.restart()

    def step(self, lean_x: int, lean_y: int) -> None:
        ball = self.ball
        ball.step(lean_x, lean_y)
        if not _LEFT_LINE < ball.x < _RIGHT_LINE:
            onward = 1 if ball.x > _LEFT_LINE else -1
            ball.x -= onward * MAZE_PX * PIXEL
            ball.cell -= onward * _COLUMNS
            self._enter(self.number + onward)

    @micropython.viper
    def walls(self, column: int) -> int:
        """Return a column of the course's walls, with bit 0 for the top. Before the start there are none."""
        if column < 0:
            return 0
        number = column // _COLUMNS
        first = number % int(self._count) * (_COLUMNS + 1)
        inside = column - number * _COLUMNS
        if not inside:
            bits = _SOLID ^ (1 << _START_ROW if number else 0)
        else:
            bits = int(self._stored(first + inside))
            if not inside & 1:  # Add the sides of filled cells, and the posts at the ends of walls.
                bits |= int(self._stored(first + inside - 1)) | int(self._stored(first + inside + 1))
        return int(_upside_down(bits)) if number & 1 else bits

    @micropython.viper
    def _stored(self, index: int) -> int:
        """Return a row of the library, which is a column here, with the tiles above and below its walls."""
        bits = int(self._library[2 * index]) | int(self._library[2 * index + 1]) << 8 | _BORDER
        return bits | (bits & _CELLS) << 1 | (bits & _CELLS) >> 1

    @micropython.viper
    def _enter(self, number: int) -> object:
        tiles = self.arena.tiles
        for column in range(1, _ARENA_COLUMNS - 1):
            bits = int(self.walls(number * _COLUMNS + column - 2))
            for row in range(_ROWS):
                tiles[row * _ARENA_COLUMNS + column] = bits >> row & 1
        start_row = 1 if number & 1 else _START_ROW
        self.number = number
        self.left_px = number * int(MAZE_PX) - int(PITCH_PX)  # how far along the course the arena begins
        self.start = start_row * _ARENA_COLUMNS + 3
        self.goal = (_ROWS - start_row) * _ARENA_COLUMNS - 2


@micropython.viper
def _upside_down(bits: int) -> int:
    turned = 0
    for row in range(_ROWS):
        turned = turned << 1 | bits >> row & 1
    return turned
