"""Whether a level is fair, how hard it is, and its medal marks: all from ten runs of the autopilot."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from marble.journey.elements.gem import Gem
from marble.rules.physics import STEP_MS
from marblestick.journey import drawings
from marblestick.journey.pilot import GLANCE_STEPS, Pilot, Sight
from marblestick.journey.survey import Survey
from marblestick.journey.tables import Rules

RUNS = 10
FAIR_RUNS = 9
LIMIT_MS = 90_000
MOST_FALLS = 2  # with no lives, luck alone would finish any level in the end

_SILVER = 1.5  # times the autopilot's middle time
_BRONZE = 3
_STUCK_GLANCES = 10_000 // (GLANCE_STEPS * STEP_MS)  # with no new cell


@dataclass(frozen=True)
class Proof:
    drawing: drawings.Drawing
    survey: Survey
    runs: list[list[Sight]]  # none if the survey has no route

    @property
    def finishes(self) -> list[list[Sight]]:
        """The runs that count, the quickest first."""
        good = [run for run in self.runs if run[-1].finished and run[-1].falls <= MOST_FALLS]
        return sorted(good, key=lambda run: run[-1].time_ms)

    @property
    def fair(self) -> bool:
        return len(self.finishes) >= FAIR_RUNS

    @property
    def falls(self) -> int:
        return sum(run[-1].falls for run in self.runs)

    @property
    def marks(self) -> tuple[int, ...]:
        """The marks for bronze, silver and gold in ms, or none if no run counts."""
        times = [run[-1].time_ms for run in self.finishes]
        if not times:
            return ()
        middle = median_high(times)
        gold = _rounded_up(times[0], 100)
        silver = max(gold + 100, _rounded_up(_SILVER * middle, 500))
        return max(silver + 500, _rounded_up(_BRONZE * middle, 1000)), silver, gold

    @property
    def difficulty(self) -> float:
        """The mean seconds of a run, each counted again for every hole or bumper beside the ball."""
        glances = sum(1 + self.survey.danger[sight.cell] for run in self.runs for sight in run)
        return round(glances * GLANCE_STEPS * STEP_MS / 1000 / len(self.runs), 1)

    def trouble(self) -> int | None:
        """Return the cell in which the ball most often fell, or was when time ran out."""
        cells = Counter(run[-1].cell for run in self.runs if not run[-1].finished)
        cells.update(now.cell for run in self.runs for last, now in pairwise(run) if now.falls > last.falls)
        return max(cells, key=cells.__getitem__, default=None)

    def failure(self) -> str:
        """Return a sentence that says why runs did not count."""
        if not self.runs:
            return "The autopilot found no route: every way grazes a hole or a bumper, which it avoids."
        causes = Counter(_cause(run) for run in self.runs if run not in self.finishes)
        counts = [f"{cause} in {count} of {RUNS} runs" for cause, count in causes.most_common()]
        return f"The autopilot {', and '.join(counts)}."


def prove(drawing: drawings.Drawing, first_seed: int = 0) -> Proof:
    survey = Survey(drawing.level)
    seeds = range(first_seed, first_seed + RUNS) if survey.route() else ()
    return Proof(drawing, survey, [Pilot(survey, seed).play(Rules(survey.level), LIMIT_MS) for seed in seeds])


def reaches_gem(proof: Proof) -> bool:
    """Return whether the autopilot, when it tries to, brings the gem to the goal in one of its runs."""
    survey = Survey(proof.survey.level, with_gem=True)
    ends = (Pilot(survey, seed).play(Rules(survey.level), LIMIT_MS)[-1] for seed in range(RUNS))
    return bool(survey.route()) and any(
        end.finished and end.keys & Gem.bit and end.falls <= MOST_FALLS for end in ends
    )


def _cause(run: list[Sight]) -> str:
    if run[-1].falls > MOST_FALLS:
        return f"fell more than {MOST_FALLS} times"
    earlier = {(sight.cell, sight.keys) for sight in run[:-_STUCK_GLANCES]}
    if all((sight.cell, sight.keys) in earlier for sight in run[-_STUCK_GLANCES:]):
        return "got stuck"
    return f"was still on its way after {LIMIT_MS // 1000} s"


def _rounded_up(time_ms: float, step_ms: int) -> int:
    return math.ceil(time_ms / step_ms) * step_ms
