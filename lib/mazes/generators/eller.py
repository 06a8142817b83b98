"""Eller's algorithm works a row at a time, and knows only which of that row's cells are connected."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    below = random.below
    # Connected columns form a ring, in order. Passages cannot cross, so two columns side by side are
    # connected only if one follows the other in a ring, and joining or leaving takes constant time.
    columns = maze.width // 2
    after = list(range(columns))
    before = list(range(columns))
    for row in maze.cell_rows():
        is_last = row[-1] == maze.goal
        for column, cell in enumerate(row):
            tiles[cell] = 0
            coins = below(4)
            east = column + 1
            if east < columns and after[column] != east and (is_last or coins & 1):
                after[before[east]] = after[column]
                before[after[column]] = before[east]
                after[column] = east
                before[east] = column
                tiles[cell + 1] = 0
            if after[column] != column and coins & 2:
                after[before[column]] = after[column]
                before[after[column]] = before[column]
                after[column] = before[column] = column
            elif not is_last:
                tiles[cell + maze.width] = 0
            yield cell
