"""The algorithms. Each is a module with `carve(maze, random)`, which makes a solid maze perfect.

It is a Python generator that yields, after every short step, the cell it is working on.
What an algorithm makes of a seed must never change: libraries and class codes are stored as seeds.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes.grid import Maze
    from mazes.randomness import Random


def cell_map(maze: "Maze") -> bytearray:
    """Return a map with 1 at every cell. A move out of the maze finds 0, on a row of walls or a spare row."""
    width = maze.width
    walls_then_cells = bytes(width) + b"\0\1" * (width // 2) + b"\0"
    return bytearray(walls_then_cells * (maze.height // 2) + bytes(2 * width))


def moves(maze: "Maze") -> "tuple[int, int, int, int]":
    """Return the moves from a cell to its four neighbours. Half of a move leads to the wall between."""
    return 2, 2 * maze.width, -2, -2 * maze.width


def random_cell(maze: "Maze", random: "Random") -> int:
    column = random.below(maze.width // 2)
    row = random.below(maze.height // 2)
    return maze.start + 2 * (row * maze.width + column)


def toss(random: "Random") -> int:
    """Return fifteen coin tosses from one draw. Shift them out at the bottom until only a 1 is left."""
    return 0x8000 | random.below(0x8000)
