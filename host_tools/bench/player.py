"""A simulated player with an unsteady hand, so that the ball keeps moving and knocks against the walls."""

import math
import random

import mazes
from bench.rig import Rig
from marble.rules.arena import Arena
from marble.rules.physics import ONE_G, Ball
from marblestick.errors import UserError
from marblestick.sim import FirmwareError
from marblestick.sim.autopilot import Autopilot

_TREMOR_G = (0.05, 0.3)
_SWING_MS = (150, 600)
_GOAL_MARGIN = 6  # cells of the route that a roaming ball does not head for
_LONGEST_RUN_MS = 300_000
_RUN = "game.scene.run"
_BALL = ("cell", "x", "y", "speed_x", "speed_y")


class Player:
    """A player of the run that is on the screen when it is made."""

    def __init__(self, rig: Rig, chance: random.Random) -> None:
        self._rig = rig
        self._chance = chance
        width, height, self._start, self._goal = rig.eval(
            f"{_RUN}.arena.width, {_RUN}.arena.height, {_RUN}.start, {_RUN}.goal"
        )
        self._arena = Arena(width, height, bytearray(rig.eval(f"{_RUN}.arena.tiles")))
        self._ball = Ball(self._arena, self._start)
        self._tremor = (0.0, 0.0)
        self._swing_end_ms = 0.0

    def roam(self, ms: float) -> None:
        """Roll from one chance cell to another, and keep away from the goal."""
        maze = self._maze()
        for cell in mazes.shortest_route(maze, self._start, self._goal)[-_GOAL_MARGIN:]:
            for step in maze.steps:
                maze.tiles[cell + step] = 1
        cells = [cell for cell, moves in enumerate(mazes.distances(maze, self._start)) if moves >= 0]
        end_ms = self._rig.now_ms + ms
        while self._rig.now_ms < end_ms:
            if self._roll(self._chance.choice(cells), end_ms):
                raise UserError("the simulated player fell into the goal: try another --seed")

    def win(self, last_cells: int | None = None) -> None:
        """Roll to the goal. With `last_cells`, first put the ball that near it."""
        if last_cells:
            cell = mazes.shortest_route(self._maze(), self._start, self._goal)[-last_cells:][0]
            self._rig.exec(f"{_RUN}.ball.place({cell})")
        if not self._roll(self._goal, self._rig.now_ms + _LONGEST_RUN_MS):
            raise UserError("the simulated player did not reach the goal")
        self._rig.tilt(0, 0)

    def roll_out(self) -> None:
        """Roll until the run has another goal, as Calm's has in the next maze."""
        self._roll(self._goal, self._rig.now_ms + _LONGEST_RUN_MS)

    def _maze(self) -> mazes.Maze:
        maze = mazes.Maze(self._arena.width, self._arena.height)
        maze.tiles[:] = self._arena.tiles
        return maze

    def _roll(self, target: int, end_ms: float) -> bool:
        """Roll until the ball is there, or that moment has come. Return whether the run is finished."""
        rig, ball, pilot = self._rig, self._ball, Autopilot(self._arena, target)

        def react(values: list[int]) -> bool:
            finished, goal, *state = values
            vars(ball).update(zip(_BALL, state, strict=True))
            now_ms = rig.stick.clock.now_us / 1000
            if now_ms >= self._swing_end_ms:
                size, angle = self._chance.uniform(*_TREMOR_G), self._chance.uniform(0, math.tau)
                self._tremor = size * math.cos(angle), size * math.sin(angle)
                self._swing_end_ms = now_ms + self._chance.uniform(*_SWING_MS)
            right, down = pilot.lean(ball)
            rig.stick.tilt(right / ONE_G + self._tremor[0], down / ONE_G + self._tremor[1])
            return goal == self._goal and not (
                finished or ball.cell == target != self._goal or now_ms >= end_ms
            )

        rig.follow(
            [f"{_RUN}.{name}" for name in ("finished", "goal", *(f"ball.{each}" for each in _BALL))], react
        )
        if rig.finished:
            raise FirmwareError("The firmware ended in the middle of a run.")
        return bool(rig.eval(f"{_RUN}.finished"))
