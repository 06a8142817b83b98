"""Insight's course, with the doors, blocks and gate of each trial, and the path that was chosen."""

from marble.lab.experiment import FORCED, FORCED_PATHS
from marble.lab.insight import MAP_CHOICES
from marble.lab.measures import Course
from marble.rules.const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.lab.experiment import Experiment

_SHUT = const(2)  # This tile stops the ball, and is not painted as a wall.
_SIGHT_CELLS = const(3)  # A block comes out of the fog in the third cell before it.
_CHOSEN_CELLS = const(2)  # A ball can slip into the first cell of a path by accident.


class InsightCourse(Course):
    """A course whose blocked trials open only the short path at first, so that everyone meets the block.

    The other two doors open when the block comes into sight. Neither path has been tried then, so someone
    who guesses takes each half of the time.
    """

    def __init__(self, experiment: "Experiment") -> None:
        self.plan = plan = experiment.three_paths()
        super().__init__(plan.maze, plan.start, plan.goal)
        self._role = experiment.role
        short = plan.paths["short"]
        self._middle = bytearray(len(self.on_route))  # 1 for each cell that only the middle path has
        for cell in plan.paths["middle"]:
            self._middle[cell] = cell not in short
        deciding = short.index(plan.fork) + _CHOSEN_CELLS
        self._choices = {plan.paths[name][deciding]: name for name in MAP_CHOICES.values()}
        self._sighting = 0  # the cell from which this trial's block is seen

    def set_up(self, trial: int) -> None:
        plan, role, tiles = self.plan, self._role(trial), self.arena.tiles
        block = plan.blocks.get(role, 0)
        first = FORCED_PATHS[trial - 1] if role == FORCED else "short"
        for name, door in plan.doors.items():
            tiles[door] = _SHUT if name != first and (block or role == FORCED) else 0
        for place in plan.blocks.values():
            tiles[place] = _SHUT if place == block else 0
        tiles[plan.gate] = _SHUT
        self.choice = ""
        self._sighting = block + 1 - 2 * _SIGHT_CELLS
        best = plan.paths[MAP_CHOICES.get(role, first)]
        self.shortest_cells = len(best)
        # The way to the block and back is no error, since nobody could know.
        self.on_route = bytearray(len(tiles))
        for cell in best + [cell for cell in plan.paths["short"] if cell < block]:
            self.on_route[cell] = 1

    def enter(self, cell: int) -> None:
        tiles = self.arena.tiles
        tiles[self.plan.gate] = 0 if self._middle[cell] else _SHUT
        if cell == self._sighting:
            tiles[self.plan.doors["middle"]] = tiles[self.plan.doors["long"]] = 0
        elif self._sighting > 0 and not self.choice:
            self.choice = self._choices.get(cell, "")
