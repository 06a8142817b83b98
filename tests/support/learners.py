"""Simulated learners of two kinds. Each knows only what it has seen from the cells that it was in."""

import inspect
from itertools import pairwise

from marblestick.sim import autopilot
from support import probe

# This runs in the simulator. To save time it steps the scene itself, and draws no frames on the way.
_HAND = """
def look():
    run = scene.run
    cell, width, tiles = run.ball.cell, run.arena.width, run.arena.tiles
    return cell, [cell + 2 * step for step in (1, width, -1, -width) if not tiles[cell + step]], run.finished

def roll(target):
    run, ball = scene.run, scene.run.ball
    x, y = centre_x(run.arena, target), centre_y(run.arena, target)
    for steps in range(1, 300):
        tilt.x, tilt.y = _lean(4 * (x - ball.x), ball.speed_x), _lean(4 * (y - ball.y), ball.speed_y)
        scene.step()
        if run.finished or (target != run.goal and abs(x - ball.x) + abs(y - ball.y) < 2 * PIXEL):
            stick.stall(8000 * steps)
            return look()
    raise AssertionError("the ball did not get there")
"""


def give_hands(sim):
    sim.exec(inspect.getsource(autopilot) + _HAND)


class Learner:
    def __init__(self, chance):
        self.chance = chance
        self.ways = {}  # It has seen these ways out of each cell that it knows.

    def play(self, sim):
        """Play the trial that is on the screen, up to its goal screen. Return the cells walked."""
        sim.frames(2)  # The ball waits until the attempt is stored as begun.
        probe.name_inside(sim, scene="scene", tilt="tilt")
        cell, ways, finished = sim.eval("look()")
        self.walk = []
        self.begin()
        while not finished:
            self.walk.append(cell)
            self.see(cell, ways)
            cell, ways, finished = sim.eval(f"roll({self.choose(cell)})")
            assert len(self.walk) < 999
        self.walk.append(cell)
        self.arrive()
        sim.run(400)
        assert probe.scene_name(sim) == "Result"
        return self.walk

    def towards(self, cell, is_wanted, shut=()):
        """Return the first move of a shortest known way to a wanted cell, or None. Chance settles ties."""
        first, queue = {cell: None}, [cell]
        for here in queue:
            if here != cell and is_wanted(here):
                return first[here]
            ways = sorted(self.ways.get(here, ()))
            for there in self.chance.sample(ways, len(ways)):
                if there not in first and (here, there) not in shut:
                    first[there] = first[here] or there
                    queue.append(there)
        return None


class TurnLearner(Learner):
    """A learner that remembers only the turns that led to the goal, and tries the quickest first."""

    def __init__(self, chance):
        super().__init__(chance)
        self.turns = {}  # For each cell, these are the ways that led on, and how many moves were left.

    def begin(self):
        self.ways = {}

    def see(self, cell, ways):
        self.ways[cell] = set(ways)

    def choose(self, cell):
        turns = self.turns.get(cell, {})
        if untried := [turn for turn in turns if turn in self.ways[cell] and turn not in self.ways]:
            return min(untried, key=turns.get)
        start = self.walk[0]
        return self.towards(cell, lambda there: there not in self.ways) or self.towards(cell, start.__eq__)

    def arrive(self):
        last_turns = dict(pairwise(self.walk))
        route = self.walk[:1]
        while route[-1] in last_turns:
            route.append(last_turns[route[-1]])
        for moves, (cell, turn) in enumerate(pairwise(route)):
            self.turns.setdefault(cell, {}).setdefault(turn, len(route) - moves)


class MapLearner(Learner):
    """A learner that keeps every passage it has seen open, and takes the shortest way it believes clear."""

    goal = None

    def begin(self):
        self.shut = []  # Passages of the map that it found shut in this trial, in order.

    def see(self, cell, ways):
        known = self.ways.setdefault(cell, set())
        self.shut = [way for way in self.shut if way[0] != cell] + [
            (cell, there) for there in known - set(ways)
        ]
        known.update(ways)

    def choose(self, cell):
        while True:
            for is_wanted in (lambda there: there == self.goal), (lambda there: there not in self.ways):
                if move := self.towards(cell, is_wanted, self.shut):
                    return move
            self.shut.pop(0)  # There is no way, so what it found shut longest ago must have opened.

    def arrive(self):
        self.goal = self.walk[-1]
