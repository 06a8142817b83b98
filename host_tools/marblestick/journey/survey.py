"""What the autopilot makes of a level by looking at it: how each cell rolls, and the way from each."""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from marble.journey.elements.lock import Gate, Key
from marble.journey.level import CELL, STEPS, TILES, WIDTH, Level, sort_of
from marble.journey.level_run import LevelRun
from marble.rules.arena import WALL
from marble.rules.physics import ONE_G, PITCH_PX, centre_x, centre_y

_DIAGONAL = [(across, down) for across in (1, -1) for down in (WIDTH, -WIDTH)]
_CORNER_PX = PITCH_PX / math.sqrt(2)  # from a cell's middle to its corner
_SPARE_PX = 2

# What a move costs, on top of its length in cells.
_HAZARD_COST = 0.25  # for each hazard beside the cell
_SQUEEZE_COST = 2.0  # for each hazard whose corner it cuts
_DRAG_COST = 1 / 30


class Feel(NamedTuple):
    """How the ball rolls in the middle of a cell, in the units of `marble.rules.physics`."""

    x: int
    y: int
    push_x: int
    push_y: int
    grip: float
    drag: float
    friction: int


def furnished(level: Level) -> LevelRun:
    run = LevelRun(level)
    for _ in run.furnish():
        pass
    return run


class Survey:
    def __init__(self, level: Level) -> None:
        run = furnished(level)
        self.level = level
        self.tiles = level.arena().tiles
        self.hazards = {element.tile: element.hazard_px for element in run.elements if element.hazard_px}
        self._keys = {key.tile: key.bit for key in run.elements if isinstance(key, Key)}
        self._gates = {gate.tile: gate.keys for gate in run.elements if isinstance(gate, Gate)}
        cells = [tile for tile in range(TILES) if sort_of(tile) == CELL and not self.tiles[tile]]
        self.feel = {cell: _feel(run, cell, cell in self.hazards) for cell in cells}
        self.danger = {cell: self._hazards_beside(cell) for cell in cells}
        self._moves = {cell: list(self._moves_into(cell)) for cell in cells}
        self._ways: dict[int, tuple[dict[int, float], dict[int, int]]] = {}

    def is_shut(self, tile: int, keys: int) -> bool:
        return self.tiles[tile] == WALL or bool(self._gates.get(tile, 0) & ~keys)

    def way(self, keys: int) -> dict[int, int]:
        """With these keys in hand, the next cell from each cell that has a way to the goal."""
        return self._search(keys)[1]

    def route(self) -> list[int]:
        """The cells from the start to the goal, by way of the keys; none if there is no way."""
        cells, keys = [self.level.start], 0
        while cells[-1] in self.way(keys):
            if cells[-1] == self.level.goal:
                return cells
            cells.append(self.way(keys)[cells[-1]])
            keys |= self._keys.get(cells[-1], 0)
        return []

    def _search(self, keys: int) -> tuple[dict[int, float], dict[int, int]]:
        """Dijkstra's, back from the goal and from each key, which is worth the way on from it."""
        if keys not in self._ways:
            queue = [(0.0, self.level.goal, self.level.goal)]
            for cell, bit in self._keys.items():
                if not keys & bit and cell in (onwards := self._search(keys | bit)[0]):
                    heapq.heappush(queue, (onwards[cell], cell, cell))
            costs: dict[int, float] = {}
            towards: dict[int, int] = {}
            while queue:
                cost, cell, following = heapq.heappop(queue)
                if cell not in costs:
                    costs[cell], towards[cell] = cost, following
                    for before, price, needed in self._moves[cell]:
                        if before not in costs and not needed & ~keys:
                            heapq.heappush(queue, (cost + price, before, cell))
            self._ways[keys] = costs, towards
        return self._ways[keys]

    def _hazards_beside(self, cell: int) -> int:
        return sum(not self.tiles[cell + step] and cell + 2 * step in self.hazards for step in STEPS)

    def _moves_into(self, cell: int) -> Iterator[tuple[int, float, int]]:
        """Each as the cell before, the price and the keys that it needs. A hazard is only ever left."""
        if cell in self.hazards:
            return
        price = 1 + _HAZARD_COST * self.danger[cell] + _DRAG_COST * ONE_G * self.feel[cell].drag
        for step in STEPS:
            if self.tiles[cell + step] != WALL:
                yield cell + 2 * step, price, self._gates.get(cell + step, 0)
        for across, down in _DIAGONAL:
            if not self.tiles[cell + across + down]:
                cut = [self.hazards[at] for at in (cell + 2 * across, cell + 2 * down) if at in self.hazards]
                if max(cut, default=0) < _CORNER_PX - _SPARE_PX:
                    yield cell + 2 * (across + down), price * math.sqrt(2) + _SQUEEZE_COST * len(cut), 0


def _feel(run: LevelRun, cell: int, is_hazard: bool) -> Feel:
    """Found by trying it, so that the autopilot needs telling of no new element."""
    pushes = []
    for lean in 0, ONE_G:
        run.ball.place(run.start if is_hazard else cell)
        run.push_x = run.push_y = lean
        run.feel()
        pushes.append((run.push_x, run.push_y))
    grip = (pushes[1][0] - pushes[0][0]) / ONE_G
    middle = centre_x(run.arena, cell), centre_y(run.arena, cell)
    return Feel(*middle, *pushes[0], grip, run.ball.drag / ONE_G, run.ball.friction)
