"""Whether a level is fair, how hard it is, and its medal marks: all from ten runs of the autopilot."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from marble.journey.elements.gem import Gem
from marble.rules.physics import STEP_MS
from marblestick.errors import UserError
from marblestick.journey import drawings
from marblestick.journey.packing import level_of
from marblestick.journey.pilot import GLANCE_STEPS, Pilot, Sight
from marblestick.journey.survey import Survey, ready_run
from marblestick.journey.tables import Rules

RUNS = 10
FAIR_RUNS = 9
LIMIT_MS = 90_000
MOST_FALLS = 2  # with no lives, luck alone would finish any level in the end
MOST_PROPS = 600  # each takes up to 2 kB on the stick, which holds two levels at a time

_SILVER = 1.5  # times the autopilot's middle time
_BRONZE = 3


@dataclass(frozen=True)
class Proof:
    drawing: drawings.Drawing
    survey: Survey
    runs: list[list[Sight]]

    @property
    def finishes(self) -> list[list[Sight]]:
        """These runs count. The quickest is first."""
        good = [run for run in self.runs if run[-1].finished and run[-1].falls <= MOST_FALLS]
        return sorted(good, key=lambda run: run[-1].time_ms)

    @property
    def fair(self) -> bool:
        return len(self.finishes) >= FAIR_RUNS

    @property
    def falls(self) -> int:
        return sum(run[-1].falls for run in self.runs)

    @property
    def marks(self) -> tuple[int, int, int]:
        """The marks are for bronze, silver and gold, in ms. Gold is a time that the autopilot has made."""
        times = [run[-1].time_ms for run in self.finishes]
        middle = median_high(times)
        gold = _rounded_up(times[0], 100)
        silver = max(gold + 100, _rounded_up(_SILVER * middle, 500))
        return max(silver + 500, _rounded_up(_BRONZE * middle, 1000)), silver, gold

    @property
    def difficulty(self) -> float:
        """This is the mean seconds of a run, each counted again for every hole or bumper beside the ball."""
        glances = sum(1 + self.survey.danger[sight.cell] for run in self.runs for sight in run)
        return round(glances * GLANCE_STEPS * STEP_MS / 1000 / len(self.runs), 1)

    def trouble(self) -> int | None:
        """The result is the cell in which the ball most often fell, or was when time ran out."""
        cells = Counter(run[-1].cell for run in self.runs if not run[-1].finished)
        cells.update(now.cell for run in self.runs for last, now in pairwise(run) if now.falls > last.falls)
        return max(cells, key=cells.__getitem__, default=None)


def prove(drawing: drawings.Drawing, first_seed: int = 0) -> Proof:
    level = level_of(drawing)
    for element in ready_run(level).animated[MOST_PROPS:]:
        cause = f"a level has at most {MOST_PROPS} things that move or change; use fewer gates or fans"
        raise drawing.mistake(element.tile, cause)
    survey = Survey(level)
    if not survey.route():
        raise drawing.mistake(
            level.goal, "the goal cannot be reached: walls, holes, bumpers or gates bar every way to it"
        )
    seeds = range(first_seed, first_seed + RUNS)
    return Proof(drawing, survey, [Pilot(survey, seed).play(Rules(level), LIMIT_MS) for seed in seeds])


def prove_finished(drawing: drawings.Drawing) -> Proof:
    """A level that is to have marks may be harder than is fair, but they need a time to go by."""
    proof = prove(drawing)
    if not proof.finishes:
        raise UserError(
            f"{drawing.path}: the autopilot never finished it; `marblestick level check` says where"
        )
    return proof


def reaches_gem(proof: Proof) -> bool:
    """Whether, in one of as many runs, the autopilot brings the gem to the goal."""
    survey = Survey(proof.survey.level, with_gem=True)
    ends = (Pilot(survey, seed).play(Rules(survey.level), LIMIT_MS)[-1] for seed in range(RUNS))
    return bool(survey.route()) and any(
        end.finished and end.keys & Gem.bit and end.falls <= MOST_FALLS for end in ends
    )


def _rounded_up(time_ms: float, step_ms: int) -> int:
    return math.ceil(time_ms / step_ms) * step_ms
