"""Wilson's algorithm walks at random from each cell to the maze, and carves that walk without its loops.

Every perfect maze is equally likely.
"""

from mazes.generators import cell_map, moves, random_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    below = random.below
    is_cell = cell_map(maze)
    around = moves(maze)
    last_exit = bytearray(len(tiles))  # leaving a cell again overwrites this, which erases the loop
    tiles[random_cell(maze, random)] = 0
    for row in maze.cell_rows():
        for origin in row:
            cell = origin
            while tiles[cell]:
                way = last_exit[cell] = below(4)
                if is_cell[cell + around[way]]:
                    yield cell
                    cell += around[way]
            cell = origin
            while tiles[cell]:
                move = around[last_exit[cell]]
                tiles[cell] = tiles[cell + (move >> 1)] = 0
                yield cell
                cell += move
