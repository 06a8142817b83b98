"""One attempt, with a ball, a goal and a clock."""

from marble.rules.arena import Arena
from marble.rules.physics import PIXEL, STEP_MS, Ball, centre_x, centre_y

_GOAL_REACH = 6 * PIXEL


class Run:
    """An attempt. Its clock counts steps, so it stops whenever the ball is not being stepped."""

    def __init__(self, arena: Arena, start: int, goal: int) -> None:
        self.arena = arena
        self.start = start
        self.goal = goal
        self.ball = Ball(arena, start)
        self.restart()

    def restart(self) -> None:
        self.ball.place(self.start)
        self.time_ms = 0
        self.finished = False

    def step(self, lean_x: int, lean_y: int) -> None:
        ball = self.ball
        ball.step(lean_x, lean_y)
        time_ms = self.time_ms
        if time_ms or ball.cell != self.start:
            self.time_ms = time_ms + STEP_MS
        if ball.cell == self.goal:
            self.finished = abs(ball.offset_x) < _GOAL_REACH and abs(ball.offset_y) < _GOAL_REACH

    def sink(self) -> None:
        """Let the ball sink into the goal, in place of a step."""
        self.ball.glide(centre_x(self.arena, self.goal), centre_y(self.arena, self.goal))
