"""How many moves each method needs, to set beside the player's."""

import mazes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

NEVER = -1


def count_moves(maze: mazes.Maze, cell: int, heading: int, goal: int, moves: "list[int]") -> "Iterator[None]":
    """Append those of the left hand, the right hand, Tremaux and the shortest way, in short steps."""
    for walker in (
        mazes.WallFollower(maze, cell, heading, goal, mazes.LEFT),
        mazes.WallFollower(maze, cell, heading, goal, mazes.RIGHT),
        mazes.Tremaux(maze, cell, heading, goal),
    ):
        count = 0
        while not (walker.arrived or walker.circled):
            walker.step()
            count += 1
            yield
        moves.append(count if walker.arrived else NEVER)
    for distance, ring in enumerate(mazes.rings(maze, cell)):
        if goal in ring:
            moves.append(distance)
            return
        yield
