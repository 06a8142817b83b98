"""The board as the player sees it: a grid of tiles with wide cells and thin walls."""

from marble.rules.const import const
from marble.rules.physics import PITCH_PX, WALL_PX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

WALL = const(1)


class Arena:
    """Tiles in rows from the top left. Any tile but 0 stops the ball, and `WALL` is painted too.

    Tiles at odd row and odd column are cells, and a cell is named by its index in `tiles`. The border is
    closed, and every wall has a post at each end.
    """

    def __init__(self, width: int, height: int, tiles: bytearray) -> None:
        self.width = width
        self.height = height
        self.tiles = tiles
        self.width_px = width // 2 * PITCH_PX + WALL_PX
        self.height_px = height // 2 * PITCH_PX + WALL_PX

    @classmethod
    def sideways(cls, maze: "Maze") -> "Arena":
        """Lay a maze on its side, from bottom left to top right, and close both gaps."""
        width, height, upright = maze.height, maze.width, maze.tiles
        tiles = bytearray(bytes([WALL]) * len(upright))
        for y in range(1, height - 1):
            source = height - 1 - y
            for place in range(y * width + 1, (y + 1) * width - 1):
                source += height
                tiles[place] = upright[source]
        arena = cls(width, height, tiles)
        arena.complete_walls()
        return arena

    def complete_walls(self) -> None:
        """Add what a drawing may leave out: walls round filled cells, and posts at walls' ends."""
        tiles, width = self.tiles, self.width
        for row in range(width + 1, len(tiles) - width, 2 * width):
            for cell in range(row, row + width - 2, 2):
                if tiles[cell]:
                    tiles[cell - 1] = tiles[cell + 1] = tiles[cell - width] = tiles[cell + width] = WALL
        for row in range(2 * width + 2, len(tiles) - width, 2 * width):
            for post in range(row, row + width - 3, 2):
                if not tiles[post] and (
                    tiles[post - 1] or tiles[post + 1] or tiles[post - width] or tiles[post + width]
                ):
                    tiles[post] = WALL

    def bottom_left(self) -> int:
        return (self.height - 2) * self.width + 1

    def top_right(self) -> int:
        return 2 * self.width - 2

    def left_px(self, cell: int) -> int:
        return cell % self.width // 2 * PITCH_PX + WALL_PX

    def top_px(self, cell: int) -> int:
        return cell // self.width // 2 * PITCH_PX + WALL_PX
