"""Kruskal's algorithm tries the walls in random order, and opens those between two regions (union-find)."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from mazes.grid import Maze
    from mazes.randomness import Random


def carve(maze: "Maze", random: "Random") -> "Iterator[int]":
    tiles = maze.tiles
    below = random.below
    width = maze.width
    # A cell's place is even, which leaves the lowest bit to say which of its walls: east or south.
    rows = maze.cell_rows()
    walls = [cell for row in rows for cell in row[:-1]] + [cell + 1 for row in rows[:-1] for cell in row]
    parents = [0] * len(tiles)  # 0 at the root of a region
    regions = (width // 2) * len(rows)
    while regions > 1:
        pick = below(len(walls))
        cell = walls[pick] & -2
        step = width if walls[pick] & 1 else 1
        walls[pick] = walls[-1]
        walls.pop()
        this = _root(parents, cell)
        other = _root(parents, cell + step + step)
        if this != other:
            parents[this] = other
            tiles[cell] = tiles[cell + step] = tiles[cell + step + step] = 0
            regions -= 1
        yield cell


def _root(parents: "list[int]", cell: int) -> int:
    """Return a cell's region. Halve the path on the way up, which keeps every later search short."""
    while parent := parents[cell]:
        grandparent = parents[parent]
        if not grandparent:
            return parent
        parents[cell] = grandparent
        cell = grandparent
    return cell
