"""The class's curves, plotted by matplotlib as SVG to go inside the page.

Laying out axes costs as much as plotting thirty curves. Limits are therefore round numbers, and each
pair of them is laid out once, however many mazes the report has.
"""

import io
import itertools
import math
from collections.abc import Iterable

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from marblestick.report.learning import Group, Spread, Step

# With more, their own curves would hide the class's.
MOST_THIN_CURVES = 60
_MOST_DOTS = 30
_WIDTH, _HEIGHT = 360, 235  # points
_INK = "#44505c"


class Plotter:
    """Charts of one measure: "seconds" or "errors"."""

    def __init__(self, measure: str, colour: str) -> None:
        self._measure = measure
        self._frames: dict[tuple[int, int], str] = {}
        self._serials = itertools.count()
        figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72), dpi=72)
        self._axes = axes = figure.add_axes((0.13, 0.17, 0.85, 0.8), frameon=False)
        axes.set_xlabel("Trial", fontsize=12, color=_INK)
        axes.set_ylabel(measure.capitalize(), fontsize=12, color=_INK)
        axes.tick_params(bottom=False, left=False, pad=2, labelsize=11, labelcolor=_INK)
        axes.grid(axis="y", color="#dde2e7", clip_on=False)
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
        (self._thin,) = axes.plot([], [], color=_INK, alpha=0.25, linewidth=0.6)
        self._band = axes.add_patch(
            Polygon([(0, 0)], color=colour, alpha=0.22, linewidth=3, joinstyle="round")
        )
        (self._median,) = axes.plot(
            [], [], color=colour, linewidth=2.6, markeredgecolor="white", markersize=7
        )

    def plot(self, group: Group) -> str:
        steps = _well_attended(group.steps)
        numbers = [step.trial for step in steps]
        lower, middle, upper = zip(*(self._spread(step) for step in steps), strict=True)
        limits = _round_up(numbers[-1]), _round_up(1.2 * max(upper))
        self._axes.set_xlim(0.6, 1.02 * limits[0] + 0.2)
        self._axes.set_ylim(-0.03 * limits[1], limits[1])
        if limits not in self._frames:
            self._frames[limits] = self._draw([self._axes.xaxis, self._axes.yaxis])

        self._thin.set_data(*self._thin_curves(group, numbers[-1]))
        self._band.set_xy(list(zip(numbers + numbers[::-1], lower + upper[::-1], strict=True)))
        self._median.set_data(numbers, middle)
        self._median.set_marker("o" if len(steps) <= _MOST_DOTS else "")
        summary = (
            f"Median {self._measure}: {middle[0]:g} in trial {numbers[0]}, {middle[-1]:g} in {numbers[-1]}"
        )
        return (
            f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{summary}">'
            f"{self._frames[limits]}{self._draw([self._thin, self._band, self._median])}</svg>"
        )

    def _spread(self, step: Step) -> Spread:
        return step.seconds if self._measure == "seconds" else step.errors

    def _thin_curves(self, group: Group, last_trial: int) -> tuple[list[float], list[float]]:
        """One line, broken between participants."""
        numbers: list[float] = []
        values: list[float] = []
        if len(group.participants) <= MOST_THIN_CURVES:
            for participant in group.participants:
                trials = [trial for trial in participant.finished if trial.number <= last_trial]
                numbers += [*(trial.number for trial in trials), math.nan]
                values += [*(getattr(trial, self._measure) for trial in trials), math.nan]
        return numbers, values

    def _draw(self, artists: Iterable[Artist]) -> str:
        """The SVG elements alone. Text stays text, and the salt keeps each chart's ids apart."""
        matplotlib.rcParams["svg.fonttype"] = "none"
        matplotlib.rcParams["svg.hashsalt"] = f"{self._measure}{next(self._serials)}"
        svg = io.StringIO()
        renderer = RendererSVG(
            _WIDTH, _HEIGHT, svg, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
        return " ".join(svg.getvalue().partition("</defs>")[2].removesuffix("</svg>\n").split())


def _well_attended(steps: list[Step]) -> list[Step]:
    """Up to the last trial that a quarter reached, so that one keen student does not squeeze the chart."""
    most = max(step.n for step in steps)
    last = max(at for at, step in enumerate(steps) if 4 * step.n >= most)
    return steps[: last + 1]


def _round_up(value: float) -> int:
    scale = 10 ** int(math.log10(max(value, 1)))
    return next(
        int(step * scale) for step in (1.5, 2, 3, 4, 5, 6, 8, 10) if int(step * scale) >= max(value, 3)
    )
