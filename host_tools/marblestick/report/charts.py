"""The class's curves, plotted by matplotlib as SVG to go inside the page.

Laying out an axis costs more than plotting thirty curves. Limits are therefore round numbers, and each
is laid out once, however many mazes the report has.
"""

import io
import itertools
import math
import re
from collections.abc import Iterable, Iterator

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from marblestick.report.learning import Group, Step

# With more, their own curves would hide the class's.
MOST_THIN_CURVES = 60
_MOST_DOTS = 30
_WIDTH, _HEIGHT = 360, 235  # points
_INK = "#44505c"
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


class Plotter:
    """Charts of one measure: "seconds" or "errors"."""

    def __init__(self, measure: str, colour: str) -> None:
        self._measure = measure
        self._drawn_axes: dict[tuple[Axis, int], str] = {}
        self._serials = itertools.count()
        figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72), dpi=72)
        self._axes = axes = figure.add_axes((0.14, 0.17, 0.83, 0.8))
        axes.set_xlabel("Trial", fontsize=12, color=_INK)
        axes.set_ylabel(measure.capitalize(), fontsize=12, color=_INK)
        axes.tick_params(bottom=False, left=False, pad=2, labelsize=11, labelcolor=_INK)
        axes.grid(axis="y", color="#dde2e7", clip_on=False)
        (self._thin,) = axes.plot([], [], color=_INK, alpha=0.25, linewidth=0.6)
        self._band = Polygon(
            [(0, 0)], color=colour, alpha=0.22, linewidth=2, joinstyle="round", clip_on=False
        )
        axes.add_patch(self._band)
        (self._median,) = axes.plot([], [], color=colour, linewidth=2.6, clip_on=False)
        (self._dots,) = axes.plot([], [], color=colour, linewidth=7, solid_capstyle="round", clip_on=False)

    def plot(self, groups: list[Group]) -> Iterator[str]:
        """A chart for each group, all on one scale so that they can be compared."""
        curves = [_well_attended(group.steps) for group in groups]
        right = _round_up(max(steps[-1].trial for steps in curves))
        top = _round_up(1.2 * max(getattr(step, self._measure).upper for steps in curves for step in steps))
        self._axes.set_xlim(0.8 - 0.02 * right, 0.2 + 1.02 * right)
        self._axes.set_ylim(-0.03 * top, top)
        frame = self._axis(self._axes.xaxis, right, ticks=12 if right <= 100 else 6)
        frame += self._axis(self._axes.yaxis, top, ticks=7)
        for group, steps in zip(groups, curves, strict=True):
            title = f"Median {self._measure} by trial, steered by {group.input}"
            drawing = frame + self._curves(group, steps)
            yield f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}">{drawing}</svg>'

    def _axis(self, axis: Axis, limit: int, ticks: int) -> str:
        if (axis, limit) not in self._drawn_axes:
            axis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
            self._drawn_axes[axis, limit] = self._draw([axis])
        return self._drawn_axes[axis, limit]

    def _curves(self, group: Group, steps: list[Step]) -> str:
        numbers = [step.trial for step in steps]
        lower, middle, upper = zip(*(getattr(step, self._measure) for step in steps), strict=True)
        self._band.set_xy(list(zip(numbers + numbers[::-1], lower + upper[::-1], strict=True)))
        self._median.set_data(numbers, middle)
        # A dot is a stroke of no length, which matplotlib draws in a fraction of a marker's time.
        dots = zip(numbers, middle, strict=True) if len(steps) <= _MOST_DOTS else ()
        self._dots.set_data(*_broken_line([dot, dot] for dot in dots))
        people = group.participants if len(group.participants) <= MOST_THIN_CURVES else []
        own_curves = (
            [(trial.number, getattr(trial, self._measure)) for trial in each.finished[: numbers[-1]]]
            for each in people
        )
        self._thin.set_data(*_broken_line(own_curves))
        return self._draw([self._thin, self._band, self._median, self._dots])

    def _draw(self, artists: Iterable[Artist]) -> str:
        """The SVG elements alone. Text stays text, and the salt keeps each chart's ids apart."""
        matplotlib.rcParams["svg.fonttype"] = "none"
        matplotlib.rcParams["svg.hashsalt"] = f"{self._measure}{next(self._serials)}"
        svg = io.StringIO()
        renderer = RendererSVG(_WIDTH, _HEIGHT, svg, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()  # type: ignore[no-untyped-call]
        elements = svg.getvalue().partition("</defs>")[2].removesuffix("</svg>\n")
        return " ".join(re.sub(r'<g id="[^"]*"', "<g", elements).split())


def _broken_line(pieces: Iterable[list[tuple[int, float]]]) -> tuple[list[float], list[float]]:
    points = [point for piece in pieces for point in (*piece, (math.nan, math.nan))]
    return [x for x, _ in points], [y for _, y in points]


def _well_attended(steps: list[Step]) -> list[Step]:
    """Up to the last trial that a quarter reached, so that one keen student does not squeeze the chart."""
    most = max(step.n for step in steps)
    last = max(at for at, step in enumerate(steps) if 4 * step.n >= most)
    return steps[: last + 1]


def _round_up(value: float) -> int:
    """Whole numbers from 3 to 12, and above that a few steps for each power of ten."""
    if value <= 12:
        return max(3, math.ceil(value))
    tenth: int = 10 ** (int(math.log10(value)) - 1)
    limits = (step * tenth for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100))
    return next(limit for limit in limits if limit >= value)
