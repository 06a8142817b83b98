"""What a plan of the maze shows: a kind for each tile, which tiles have been seen, and the walker's line."""

from marble.rules.const import const, micropython
from marble.screensaver.space import CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

# Kinds of tile. The first two are a maze's own.
FLOOR = const(0)
WALL = const(1)
WALKED = const(2)
UNSEEN = const(3)
UNVISITED = const(4)  # while it is carved
CURRENT = const(5)
VISITED = const(6)
BACKED_OUT = const(7)
# Kinds of ink.
LEFT_HAND = const(8)
RIGHT_HAND = const(9)
MARKED_ONCE = const(10)
MARKED_TWICE = const(11)
FIRST_ISLAND = const(12)  # Each piece of wall that stands free has a kind of its own.


class Scale:
    """The size of a maze on a plan. A cell's size includes one of its walls."""

    def __init__(self, maze: "Maze", cell_px: int, wall_px: int) -> None:
        self.cell_px, self.wall_px = cell_px, wall_px
        # The first pixel of each column or row of tiles, and the tile of each pixel.
        tiles = range(max(maze.width, maze.height) + 1)
        self.starts = bytes([(tile >> 1) * cell_px + (tile & 1) * wall_px for tile in tiles])
        self.width, self.height = self.starts[maze.width], self.starts[maze.height]
        pixels = range(self.starts[-1])
        self.tiles = bytes([2 * (px // cell_px) + (px % cell_px >= wall_px) for px in pixels])

    def px(self, length: int) -> int:
        """Return the pixel that lies so far east or south in the maze."""
        return self.wall_px + 2 * self.cell_px * length // CELL + 1 >> 1


class Chart:
    def __init__(self, maze: "Maze", cell_px: int, wall_px: int) -> None:
        self.maze = maze
        self.scale = Scale(maze, cell_px, wall_px)
        self.kinds = bytearray(len(maze.tiles))
        self.seen = bytearray(len(maze.tiles))
        self.is_hidden = False  # Only what has been seen is shown.
        self.ink = bytearray(self.scale.width * self.scale.height)  # a kind for each pixel, or 0
        # The columns and rows of tiles that have changed. The right and the bottom are not included.
        self.left = self.top = self.right = self.bottom = 0
        self._carver = 0
        self.touch_all()

    def touch_all(self) -> None:
        self.left = self.top = 0
        self.right, self.bottom = self.maze.width, self.maze.height

    @micropython.native  # as bytecode, it would take its frame from the heap
    def touch(self, tile: int) -> None:
        """Note a change in this tile or in those around it."""
        column, row = tile % self.maze.width, tile // self.maze.width
        if not self.right:
            self.left, self.top, self.bottom = column, row, row
        self.left, self.right = min(self.left, column - 1), max(self.right, column + 2)
        self.top, self.bottom = min(self.top, row - 1), max(self.bottom, row + 2)

    def set(self, tile: int, kind: int) -> None:
        if self.kinds[tile] != kind:
            self.kinds[tile] = kind
            self.touch(tile)

    def begin_carving(self) -> None:
        for row in self.maze.cell_rows():
            for cell in row:
                self.kinds[cell] = UNVISITED

    def carve(self, cell: int) -> None:
        """Show the backtracker's next step, which is to this cell."""
        if self._carver:
            kind = VISITED if self.kinds[cell] == UNVISITED else BACKED_OUT
            self.set(self._carver, kind)
            self.set(self._carver + cell >> 1, kind)
        self.set(cell, CURRENT)
        self._carver = cell

    def show_walls(self) -> None:
        self.kinds[:] = self.maze.tiles
        self.touch_all()

    def tread(self, cell: int, next_cell: int) -> None:
        """Mark the way between two cells as walked. If they meet only at a corner, mark just the cells."""
        self.set(cell, WALKED)
        self.set(next_cell, WALKED)
        if not self.maze.tiles[cell + next_cell >> 1]:
            self.set(cell + next_cell >> 1, WALKED)
