"""What the autopilot makes of a level by looking at it: how each cell rolls, and the way from each."""

import heapq
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from marble.journey.elements.barrier import Barrier
from marble.journey.elements.gem import Gem
from marble.journey.elements.lock import Key
from marble.journey.elements.mover import FINE
from marble.journey.elements.slider import Slider
from marble.journey.elements.switch import Switch
from marble.journey.elements.timed_gate import TimedGate
from marble.journey.elements.turnstile import Turnstile
from marble.journey.level import CELL, Level, sort_of
from marble.journey.level_run import LevelRun
from marble.rules.arena import WALL
from marble.rules.physics import ONE_G, PITCH_PX, centre_x, centre_y

_CORNER_PX = PITCH_PX / math.sqrt(2)  # from a cell's middle to its corner
_SPARE_PX = 2
_SLIDER_GAP = 13 * FINE  # from a sliding wall's middle to that of a ball which it touches

# What a move costs, on top of its length in cells.
_HAZARD_COST = 0.25  # for each hazard beside the cell
_SQUEEZE_COST = 2.0  # for each hazard whose corner it cuts
_DRAG_COST = 1 / 30
_RAIL_COST = 1.5
_TIMED_GATE_COST = 2.0
_TURNSTILE_COST = 4.0


class Feel(NamedTuple):
    """How the ball rolls in the middle of a cell, in the units of `marble.rules.physics`."""

    x: int
    y: int
    push_x: int
    push_y: int
    grip: float
    drag: float
    friction: int


def ready_run(level: Level) -> LevelRun:
    """Return a run with its elements in place."""
    run = LevelRun(level)
    for _ in run.place_elements():
        pass
    return run


class Survey:
    def __init__(self, level: Level, with_gem: bool = False) -> None:
        """Survey a level. With `with_gem`, every way goes to the gem first."""
        run = ready_run(level)
        self.level = level
        self.tiles = level.arena().tiles
        elements = run.elements
        self.hazards = {element.tile: element.hazard_px for element in elements if element.hazard_px}
        things = [thing for thing in elements if isinstance(thing, Key | Switch | Gem)]
        # The things to be fetched, by the cell from which the ball gets each.
        self.wanted = {
            cell: thing
            for thing in things
            for cell in thing.reach()
            if cell not in self.hazards and (with_gem or not isinstance(thing, Gem))
        }
        self._bits = {cell: thing.bit for cell, thing in self.wanted.items()}
        self._goal_needs = Gem.bit if with_gem else 0
        self._gates = {gate.tile: gate.keys for gate in elements if isinstance(gate, Barrier)}
        self._timed_gates = {gate.tile: gate for gate in elements if isinstance(gate, TimedGate)}
        self.rails = {cell: wall for wall in elements if isinstance(wall, Slider) for cell in wall.cells}
        self._arms = dict(pair for hub in elements if isinstance(hub, Turnstile) for pair in _arms(hub))
        for gate in self._gates:
            run.arena.tiles[gate] = 0
        cells = [
            tile for tile, solid in enumerate(self.tiles) if sort_of(tile, level.width) == CELL and not solid
        ]
        self.feel = {cell: _feel(run, cell, cell in self.hazards) for cell in cells}
        self.danger = {cell: self._hazards_beside(cell) for cell in cells}
        self._moves = {cell: list(self._moves_into(cell)) for cell in cells}
        self._ways: dict[int, tuple[dict[int, float], dict[int, int]]] = {}

    def is_shut(self, tile: int, keys: int) -> bool:
        return self.tiles[tile] == WALL or tile in self._arms or bool(self._gates.get(tile, 0) & ~keys)

    def is_timed(self, cell: int, following: int) -> bool:
        """Return whether this move is safe at some times only."""
        return following in self.rails or (cell + following) // 2 in self._timed_gates

    def is_clear(self, cell: int, following: int, time_ms: int) -> bool:
        """Return whether the timetables leave this move free at that time."""
        gate, wall = self._timed_gates.get((cell + following) // 2), self.rails.get(following)
        if wall and abs(wall.due_at(time_ms) - wall.cells.index(following) * PITCH_PX * FINE) < _SLIDER_GAP:
            return False
        return not gate or gate.is_due_open(time_ms)

    def way(self, keys: int) -> dict[int, int]:
        """Return the next cell from each cell that has a way to the goal, with these keys in hand."""
        return self._search(keys & (self._goal_needs | ~Gem.bit))[1]

    def route(self) -> list[int]:
        """Return the cells from the start to the goal, by way of the keys, if there is a way."""
        cells, keys = [self.level.start], 0
        while cells[-1] in self.way(keys):
            if cells[-1] == self.level.goal:
                return cells
            cells.append(self.way(keys)[cells[-1]])
            keys |= self._bits.get(cells[-1], 0)
        return []

    def _search(self, keys: int) -> tuple[dict[int, float], dict[int, int]]:
        """Search back from the goal, and from each key, which starts at the cost of the way on from it."""
        if keys not in self._ways:
            goal = self.level.goal
            may_finish = not self._goal_needs & ~keys
            queue = [(0.0, goal, goal)] if may_finish else []
            for cell, bit in self._bits.items():
                if not keys & bit and cell in (onwards := self._search(keys | bit)[0]):
                    heapq.heappush(queue, (onwards[cell], cell, cell))
            costs: dict[int, float] = {}
            towards: dict[int, int] = {}
            while queue:
                cost, cell, following = heapq.heappop(queue)
                if cell not in costs:
                    costs[cell], towards[cell] = cost, following
                    for before, price, needed in self._moves[cell]:
                        if before not in costs and not needed & ~keys and (may_finish or before != goal):
                            heapq.heappush(queue, (cost + price, before, cell))
            self._ways[keys] = costs, towards
        return self._ways[keys]

    def _hazards_beside(self, cell: int) -> int:
        return sum(
            not self.tiles[cell + step] and cell + 2 * step in self.hazards for step in self.level.steps
        )

    def _moves_into(self, cell: int) -> Iterator[tuple[int, float, int]]:
        """Yield the cell before, the price and the keys needed, for each move. None leads into a hazard."""
        if cell in self.hazards:
            return
        price = 1 + _HAZARD_COST * self.danger[cell] + _DRAG_COST * ONE_G * self.feel[cell].drag
        price += _RAIL_COST * (cell in self.rails)
        for step in self.level.steps:
            edge = cell + step
            if self.tiles[edge] != WALL and self._arms.get(edge, cell) == cell:
                wait = _TURNSTILE_COST * (edge in self._arms) + _TIMED_GATE_COST * (edge in self._timed_gates)
                yield edge + step, price + wait, self._gates.get(edge, 0)
        for across in 1, -1:
            for down in self.level.width, -self.level.width:
                beside = cell + 2 * across, cell + 2 * down
                if not self.tiles[cell + across + down] and not any(at in self.rails for at in beside):
                    cut = [self.hazards[at] for at in beside if at in self.hazards]
                    if max(cut, default=0) < _CORNER_PX - _SPARE_PX:
                        yield cell + 2 * (across + down), price * math.sqrt(2) + _SQUEEZE_COST * len(cut), 0


def _arms(turnstile: Turnstile) -> Iterator[tuple[int, int]]:
    """Yield each resting arm's tile, and the cell into which a ball can follow that arm."""
    width = turnstile.run.arena.width
    cells = [turnstile.tile + step for step in (-width - 1, -width + 1, width + 1, width - 1, -width - 1)]
    for cell, following in pairwise(cells[::-1] if turnstile.variant else cells):
        yield (cell + following) // 2, following


def _feel(run: LevelRun, cell: int, is_hazard: bool) -> Feel:
    """Put the ball in the cell, and measure. A new floor or force then needs no change here."""
    pushes = []
    for lean in 0, ONE_G:
        run.ball.place(run.start if is_hazard else cell)
        run.push_x = run.push_y = lean
        run.touch_elements()
        pushes.append((run.push_x, run.push_y))
    grip = (pushes[1][0] - pushes[0][0]) / ONE_G
    middle = centre_x(run.arena, cell), centre_y(run.arena, cell)
    return Feel(*middle, *pushes[0], grip, run.ball.drag / ONE_G, run.ball.friction)
