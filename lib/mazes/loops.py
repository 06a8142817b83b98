"""Loops. Each further wall that is opened in a perfect maze makes one, and cuts a piece of wall adrift."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def with_loops(carving: "Iterator[int]", maze: "Maze", random: "Random", loops: int) -> "Iterator[int]":
    """Yield the steps of `carving`, then those of opening `loops` inner walls, all equally likely."""
    standing = (maze.width // 2 - 1) * (maze.height // 2 - 1)
    if not 0 <= loops <= standing:
        raise ValueError(f"a {maze.width}x{maze.height} maze has room for 0 to {standing} loops, not {loops}")

    def steps(wanted: int, left: int) -> "Iterator[int]":
        yield from carving
        tiles = maze.tiles
        east_and_south = maze.steps[:2]
        last_row = maze.goal - maze.width
        for row in maze.cell_rows():
            last = row[-1]
            for cell in row:
                for step in east_and_south:
                    if tiles[cell + step] and cell < (last if step == 1 else last_row):
                        if random.below(left) < wanted:
                            tiles[cell + step] = 0
                            wanted -= 1
                        left -= 1
                yield cell

    return steps(loops, standing)


def make_island(maze: "Maze", cell: int) -> None:
    """Cut every wall that touches `cell` off from the border: a hand on the border never gets there."""
    width = maze.width
    tiles = maze.tiles
    if not (2 < cell % width < width - 3 and 2 < cell // width < maze.height - 3):
        raise ValueError("a cell beside the border cannot be on an island")
    posts = [cell - width - 1, cell - width + 1, cell + width - 1, cell + width + 1]
    seen = bytearray(len(tiles))
    while posts:
        post = posts.pop()
        seen[post] = 1
        for step in maze.steps:
            beyond = post + 2 * step
            if tiles[post + step] and not seen[beyond]:
                if 0 < beyond % width < width - 1 and 0 < beyond // width < maze.height - 1:
                    posts.append(beyond)
                else:
                    tiles[post + step] = 0
