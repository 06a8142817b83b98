"""Plain geometry to judge the physics by."""

import math

from marble.rules.arena import Arena
from marble.rules.physics import CELL_PX, PITCH_PX, PIXEL, WALL_PX


def arena_of(*rows):
    arena = Arena(len(rows[0]), len(rows), bytearray(tile == "#" for row in rows for tile in row))
    arena.complete_walls()
    return arena


def _gap(tile, position):
    start = tile // 2 * PITCH_PX + tile % 2 * WALL_PX
    return max(start * PIXEL - position, 0, position - (start + (CELL_PX if tile % 2 else WALL_PX)) * PIXEL)


def clearance(ball):
    """Return the distance from the ball's centre to the nearest solid tile."""
    arena = ball.arena
    column, row = (2 * (position // (PITCH_PX * PIXEL)) + 1 for position in (ball.x, ball.y))
    return min(
        (
            math.hypot(_gap(x, ball.x), _gap(y, ball.y))
            for y in range(max(0, row - 2), min(arena.height, row + 3))
            for x in range(max(0, column - 2), min(arena.width, column + 3))
            if arena.tiles[y * arena.width + x]
        ),
        default=math.inf,
    )
