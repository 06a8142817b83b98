"""The class's curves, plotted by matplotlib as SVG to go inside the page.

A report may have hundreds of mazes. Limits are therefore round numbers, so that each axis is laid out
once, and curves go straight to the renderer, which takes half the time that an artist would.
"""

import io
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter

import matplotlib
from matplotlib.axis import Axis
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, BboxTransform, Transform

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
        self._drawn_axes: dict[tuple[Axis, tuple[float, float]], str] = {}
        self._serials = itertools.count()
        figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72), dpi=72)
        self._axes = axes = figure.add_axes((0.14, 0.17, 0.83, 0.8))
        axes.set_xlabel("Trial", fontsize=12, color=_INK)
        axes.set_ylabel(measure.capitalize(), fontsize=12, color=_INK)
        axes.tick_params(bottom=False, left=False, pad=2, labelsize=11, labelcolor=_INK)
        axes.grid(axis="y", color="#dde2e7", clip_on=False)
        self._thin = _pen(_INK, 0.6, alpha=0.25)
        self._thin.set_clip_rectangle(axes.bbox.frozen())
        self._band, self._median, self._dots = _pen(colour, 2, alpha=0.22), _pen(colour, 2.6), _pen(colour, 7)

    def plot(self, groups: list[Group]) -> Iterator[str]:
        """A chart for each group, all on one scale so that they can be compared."""
        curves = [_well_attended(group.steps) for group in groups]
        right = _round_up(max(steps[-1].trial for steps in curves))
        top = _round_up(1.2 * max(getattr(step, self._measure).upper for steps in curves for step in steps))
        across, up = (0.8 - 0.02 * right, 0.2 + 1.02 * right), (-0.03 * top, top)
        frame = self._axis(self._axes.xaxis, across, ticks=12 if right <= 100 else 6)
        frame += self._axis(self._axes.yaxis, up, ticks=7)
        scale = BboxTransform(Bbox(list(zip(across, up, strict=True))), self._axes.bbox.frozen()).frozen()
        for group, steps in zip(groups, curves, strict=True):
            title = f"Median {self._measure} by trial, steered by {group.input}"
            drawing = frame + self._draw(partial(self._curves, group, steps, scale))
            yield f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}">{drawing}</svg>'

    def _axis(self, axis: Axis, limits: tuple[float, float], ticks: int) -> str:
        if (axis, limits) not in self._drawn_axes:
            axis.set_view_interval(*limits, ignore=True)
            axis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
            self._drawn_axes[axis, limits] = self._draw(axis.draw)
        return self._drawn_axes[axis, limits]

    def _curves(self, group: Group, steps: list[Step], scale: Transform, renderer: RendererBase) -> None:
        if len(group.participants) <= MOST_THIN_CURVES:
            point = attrgetter("number", self._measure)
            own_curves = (list(map(point, each.finished[: steps[-1].trial])) for each in group.finishers)
            renderer.draw_path(self._thin, _lines(own_curves), scale)
        spreads = [getattr(step, self._measure) for step in steps]
        lower, middle, upper = (
            [(step.trial, value) for step, value in zip(steps, values, strict=True)]
            for values in zip(*spreads, strict=True)
        )
        band = [*lower, *reversed(upper), lower[0]]
        renderer.draw_path(self._band, _lines([band]), scale, self._band.get_rgb())
        renderer.draw_path(self._median, _lines([middle]), scale)
        if len(steps) <= _MOST_DOTS:
            # A dot is a stroke of no length, which matplotlib draws in a fraction of a marker's time.
            renderer.draw_path(self._dots, _lines([dot, dot] for dot in middle), scale)

    def _draw(self, paint: Callable[[RendererBase], None]) -> str:
        """The SVG elements alone. Text stays text, and the salt keeps each chart's ids apart."""
        matplotlib.rcParams["svg.fonttype"] = "none"
        matplotlib.rcParams["svg.hashsalt"] = f"{self._measure}{next(self._serials)}"
        svg = io.StringIO()
        renderer = RendererSVG(_WIDTH, _HEIGHT, svg, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
        paint(renderer)
        renderer.finalize()  # type: ignore[no-untyped-call]
        elements = svg.getvalue().partition("</defs>")[2].removesuffix("</svg>\n")
        return re.sub(r'<g id="[^"]*"', "<g", elements).replace("\n", "")


def _pen(colour: str, width: float, alpha: float = 1) -> GraphicsContextBase:
    pen = GraphicsContextBase()
    pen.set_foreground(colour)
    pen.set_alpha(alpha)
    pen.set_linewidth(width)
    pen.set_capstyle("round")
    return pen


def _lines(lines: Iterable[list[tuple[int, float]]]) -> Path:
    points: list[tuple[int, float]] = []
    codes = []
    for line in lines:
        points += line
        codes += [Path.MOVETO, *[Path.LINETO] * (len(line) - 1)]
    path = Path(points, codes)
    path.should_simplify = False
    return path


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
