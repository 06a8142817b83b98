"""The maze from above, painted bit by bit as the show goes on."""

import micropython
from micropython import const

from marble.display.colours import rgb
from marble.screensaver.glide import CELL
from marble.screensaver.round import COLUMNS, HEIGHT, NO_TILES, ROWS, WIDTH
from marble.screensaver.show import CARVING, WALKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.screensaver.show import Show

UNVISITED = rgb(0x289850)
CURRENT = rgb(0x4890F8)
VISITED = rgb(0xE84038)
BACKED_OUT = rgb(0x882020)
UNCARVED = rgb(0x100C08)
WALL = rgb(0xB05838)
FLOOR = rgb(0x100C08)
WALKED = rgb(0x403830)

EVERYTHING = const(1000)


class Plan:
    def __init__(self, surface: "Surface", left: int, top: int, cell_px: int, wall_px: int) -> None:
        self.shapes = surface.shapes
        self._cell_px = cell_px
        self._wall_px = wall_px
        self._left, self._top = left, top
        self.width, self.height = COLUMNS * cell_px + wall_px, ROWS * cell_px + wall_px
        across = [self._span(left, column) for column in range(WIDTH)]
        down = [self._span(top, row) for row in range(HEIGHT)]
        self._boxes = [column + row for row in down for column in across]  # left, width, top, height
        self._seen = bytearray(NO_TILES)  # for each tile
        self._carving = False
        self._done = 0  # steps of the carving, or moves
        self.forget()

    def forget(self) -> None:
        """Paint everything again at the next `catch_up`."""
        self._stale = True

    def x_of(self, east: int) -> int:
        return self._left + (self._wall_px + 2 * self._cell_px * east // CELL + 1 >> 1)

    def y_of(self, south: int) -> int:
        return self._top + (self._wall_px + 2 * self._cell_px * south // CELL + 1 >> 1)

    def catch_up(self, show: "Show") -> int:
        """Return how many steps it painted, or `EVERYTHING` and more."""
        first = self._done
        if self._stale or self._carving != (show.phase == CARVING):
            self._begin(show)
            first = -EVERYTHING
        if self._carving:
            while self._done < len(show.carved):
                self._carve(show.carved[max(0, self._done - 1)], show.carved[self._done])
        else:
            while self._done < show.moves_done + (show.phase == WALKING):
                self._walk(show)
        return self._done - first

    def _span(self, first_px: int, tile: int) -> "tuple[int, int]":
        """Return where a column or a row of tiles begins, and its size."""
        start = first_px + (tile >> 1) * self._cell_px
        return (start + self._wall_px, self._cell_px - self._wall_px) if tile & 1 else (start, self._wall_px)

    def _begin(self, show: "Show") -> None:
        maze = show.round.maze
        self._stale = False
        self._carving = show.phase == CARVING
        self._done = 0
        self._seen[:] = NO_TILES
        self.shapes.fill_rect(
            self._left, self._top, self.width, self.height, UNCARVED if self._carving else WALL
        )
        if self._carving:
            for row in maze.cell_rows():
                for cell in row:
                    self._paint(cell, UNVISITED)
        else:
            for tile in range(len(maze.tiles)):
                if not maze.tiles[tile]:
                    self._paint(tile, FLOOR)

    def _carve(self, last: int, cell: int) -> None:
        colour = BACKED_OUT if self._seen[cell] else VISITED
        self._seen[cell] = 1
        self._paint(last, colour)
        self._paint(last + cell >> 1, colour)
        self._paint(cell, CURRENT)
        self._done += 1

    def _walk(self, show: "Show") -> None:
        move = show.round.moves[self._done]
        self._tread(move.cell)
        self._tread(move.cell + show.round.maze.steps[move.heading_out])
        self._done += 1

    def _tread(self, tile: int) -> None:
        if not self._seen[tile]:  # once only, as the trace goes on top
            self._seen[tile] = 1
            self._paint(tile, WALKED)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _paint(self, tile: int, colour: int) -> None:
        box = self._boxes[tile]
        self.shapes.fill_rect(box[0], box[2], box[1], box[3], colour)
