"""A simulated player with an unsteady hand, so that the ball keeps moving and knocks against the walls."""

import math
import random

import mazes
from marble.arena import Arena
from marble.physics import ONE_G, Ball
from marblestick.autopilot import Autopilot
from marblestick.bench.rig import Rig

_REACTION_FRAMES = 3
_TREMOR_G = (0.05, 0.3)
_SWING_MS = (150, 600)
_GOAL_MARGIN = 6  # cells of the route that a roaming ball does not head for
_LONGEST_RUN_MS = 300_000
_BALL = ("cell", "x", "y", "speed_x", "speed_y")
_WATCH = "def ball_state(run=game.scene.run): return run.finished" + "".join(f", run.ball.{n}" for n in _BALL)


class Player:
    """Plays the run that is on the screen when it is made."""

    def __init__(self, rig: Rig, chance: random.Random) -> None:
        self._rig = rig
        self._chance = chance
        run = "game.scene.run"
        width, height, self._start, self._goal = rig.eval(
            f"{run}.arena.width, {run}.arena.height, {run}.start, {run}.goal"
        )
        self._arena = Arena(width, height, bytearray(rig.eval(f"{run}.arena.tiles")))
        rig.exec(_WATCH)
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
            target = self._chance.choice(cells)
            pilot = Autopilot(self._arena, target)
            while self._ball.cell != target and self._rig.now_ms < end_ms:
                if self._steer(pilot):
                    raise RuntimeError("the simulated player fell into the goal")

    def win(self, last_cells: int | None = None) -> None:
        """With `last_cells`, the ball is first put that near the goal."""
        if last_cells:
            cell = mazes.shortest_route(self._maze(), self._start, self._goal)[-last_cells:][0]
            self._rig.exec(f"game.scene.run.ball.place({cell})")
        pilot = Autopilot(self._arena, self._goal)
        end_ms = self._rig.now_ms + _LONGEST_RUN_MS
        while not self._steer(pilot):
            if self._rig.now_ms > end_ms:
                raise RuntimeError("the simulated player did not reach the goal")
        self._rig.tilt(0, 0)

    def _maze(self) -> mazes.Maze:
        maze = mazes.Maze(self._arena.width, self._arena.height)
        maze.tiles[:] = self._arena.tiles
        return maze

    def _steer(self, pilot: Autopilot) -> bool:
        """Returns whether the run is finished."""
        rig = self._rig
        finished, *state = rig.eval("ball_state()")
        vars(self._ball).update(zip(_BALL, state, strict=True))
        if rig.now_ms >= self._swing_end_ms:
            size, angle = self._chance.uniform(*_TREMOR_G), self._chance.uniform(0, math.tau)
            self._tremor = size * math.cos(angle), size * math.sin(angle)
            self._swing_end_ms = rig.now_ms + self._chance.uniform(*_SWING_MS)
        right, down = pilot.lean(self._ball)
        rig.tilt(right / ONE_G + self._tremor[0], down / ONE_G + self._tremor[1])
        rig.frames(_REACTION_FRAMES)
        return bool(finished)
