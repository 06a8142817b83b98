"""Numbers that say what a maze is like."""

from mazes.routes import shortest_route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes.grid import Maze


class Measures:
    """Counts of cells. A gap is an open side like any other, so the entrance is no dead end.

    route        the shortest route from entrance to exit; `route_cells` is its length, 0 if there is none
    dead_ends    cells with one open side
    junctions    cells with three or four
    decisions    junctions on the route, the goal aside
    bends        cells where the route turns
    difficulty   route_cells + bends + 2 * decisions: how far to roll, how often to steer and to choose
    """

    def __init__(self, maze: "Maze") -> None:
        tiles = maze.tiles
        width = maze.width

        def walls(cell: int) -> int:
            return tiles[cell - 1] + tiles[cell + 1] + tiles[cell - width] + tiles[cell + width]

        cells_by_walls = [0] * 5
        for row in maze.cell_rows():
            for cell in row:
                if not tiles[cell]:
                    cells_by_walls[walls(cell)] += 1
        self.dead_ends = cells_by_walls[3]
        self.junctions = cells_by_walls[0] + cells_by_walls[1]

        route = self.route = shortest_route(maze)
        self.route_cells = len(route)
        self.decisions = sum([walls(cell) < 2 for cell in route[:-1]])
        self.bends = sum([a + c != 2 * b for a, b, c in zip(route, route[1:], route[2:])])
        self.difficulty = self.route_cells + self.bends + 2 * self.decisions
