"""A simulated player who only tilts. It keeps to integers, so its source runs in MicroPython too."""

from marble.rules.arena import Arena
from marble.rules.physics import ONE_G, PIXEL, Ball, centre_x, centre_y

_STEEPEST = ONE_G * 2 // 5
_APPROACH_STEPS = 14  # it aims for the speed that would close the distance in this many steps
_RESPONSE_STEPS = 12


class Autopilot:
    """A pilot who heads for the next cell of the shortest way to the goal, and stays if there is none."""

    def __init__(self, arena: Arena, goal: int) -> None:
        self._arena = arena
        self._towards = {goal: goal}
        queue = [goal]
        for cell in queue:
            for step in (1, -1, arena.width, -arena.width):
                if not arena.tiles[cell + step] and cell + 2 * step not in self._towards:
                    self._towards[cell + 2 * step] = cell
                    queue.append(cell + 2 * step)

    def lean(self, ball: Ball) -> "tuple[int, int]":
        """Return the lean, right and down, in 1/`ONE_G` of a g."""
        target = self._towards.get(ball.cell, ball.cell)
        return (
            _lean(centre_x(self._arena, target) - ball.x, ball.speed_x),
            _lean(centre_y(self._arena, target) - ball.y, ball.speed_y),
        )


def _lean(distance: int, speed: int) -> int:
    wanted = max(-PIXEL, min(PIXEL, distance // _APPROACH_STEPS))
    return max(-_STEEPEST, min(_STEEPEST, (wanted - speed) // _RESPONSE_STEPS))
