"""Charts as plain SVG. Their colours and type come from the page's style sheet."""

import math
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from marblestick.report import markup
from marblestick.report.findings import Count
from marblestick.report.learning import Result, Step, well_attended
from marblestick.text import tr

MOST_THIN_CURVES = 60  # with more, the students' own curves would hide the class's

_WIDTH, _HEIGHT = 400, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 392, 12, 208
_TYPE_SIZE = 13
_MOST_MARKS = 30
_MOST_DOTS = 200  # in one column

Point = tuple[float, float]


class Series(NamedTuple):
    """One curve. `own` has the curves of its students, if they are to lie behind it."""

    style: str
    steps: list[Step]
    own: Sequence[list[Result]] = ()


def curves(title: str, measure: str, all_series: list[Series]) -> str:
    """Draw the median of "seconds" or "errors" by trial, in a band between the quartiles."""
    all_series = [series._replace(steps=well_attended(series.steps)) for series in all_series if series.steps]
    steps = [step for series in all_series for step in series.steps]
    first, last = min(step.trial for step in steps), max(step.trial for step in steps)
    frame, y = _frame(1.15 * max(getattr(step, measure).upper for step in steps))

    def x(trial: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (trial - first + 0.4) / (last - first + 0.8)

    gap = _tick_gap(last - first, 12 if last < 100 else 6)
    parts = [frame, *(_text(x(n), _BOTTOM + 18, n) for n in range(-(-first // gap) * gap, last + 1, gap))]
    parts.append(_text((_LEFT + _RIGHT) / 2, _HEIGHT - 5, tr("Trial")))
    bands, lines = [], []
    for style, steps, own in all_series:
        thin = ([(x(r.number), y(getattr(r, measure))) for r in each if r.number <= last] for each in own)
        lower, middle, upper = (
            [(x(step.trial), y(getattr(step, measure)[at])) for step in steps] for at in range(3)
        )
        bands += [_path("thin", thin), _path(f"band {style}", [lower + upper[::-1]])]
        lines.append(_path(f"median {style}", [middle]))
        if len(steps) <= _MOST_MARKS:
            lines.append(_path(f"marks {style}", (_dot(*point) for point in middle)))
    # The inner picture cuts off the students' curves where they leave the scale.
    inner = f'<svg height="{_BOTTOM + 6}" width="{_WIDTH}">{"".join(bands + lines)}</svg>'
    return _svg(title, [*parts, inner])


def dots(title: str, columns: list[tuple[str, str, list[float]]]) -> str:
    """Draw each column's times under its name and in its style, with a bar at their median."""
    times = [time for _, _, values in columns for time in values]
    finite = [time for time in times if time < math.inf]
    ceiling = _TOP + 26 * (len(finite) < len(times))
    frame, y = _frame(max(finite, default=0), ceiling)
    parts = [frame]
    if ceiling > _TOP:
        parts.append(_text(0, _TOP + 4, tr("gave up"), "start"))
    room = (_RIGHT - _LEFT) / len(columns)
    for at, (name, style, values) in enumerate(columns):
        centre = _LEFT + room * (at + 0.5)
        parts.append(_text(centre, _BOTTOM + 18, _shortened(name, room)))
        if not values:
            continue
        shown = sorted(values)[:: len(values) // _MOST_DOTS + 1]
        # Neighbours in time stand apart, from the middle outwards, so that no dot hides another.
        places = [
            (centre + room / 18 * (0, 2, -2, 4, -4, 1, -3, 3, -1)[n % 9], v) for n, v in enumerate(shown)
        ]
        parts.append(_path(f"dots {style}", (_dot(x, y(v) if v < math.inf else _TOP) for x, v in places)))
        middle = median(values)
        level = y(middle) if middle < math.inf else _TOP
        parts.append(_path("bar", [[(centre - room / 3.4, level), (centre + room / 3.4, level)]]))
        if middle < math.inf:
            caption = tr("{seconds} s").format(seconds=markup.seconds(middle))
            parts.append(_text(centre, _HEIGHT - 5, caption, "strong"))
    return _svg(title, parts)


def shares(title: str, rows: list[tuple[str, Count, float]]) -> str:
    """Draw each named share as a bar with its interval, beside the share that chance would give."""
    left, width, parts = 14, _WIDTH - 36, []
    for at, (name, count, chance) in enumerate(rows):
        top = 18 + 76 * at
        parts.append(_text(left, top, name, "start"))
        parts.append(_text(left + width, top, f"{count.hits} / {count.total}", "end strong"))
        parts.append(f'<rect class="track" x="{left}" y="{top + 8}" width="{width}" height="26"/>')
        if count.total:
            low, share, high = (left + width * end for end in count.interval)
            parts.append(
                f'<rect class="share" x="{left}" y="{top + 8}" width="{share - left:.1f}" height="26"/>'
            )
            ends: list[list[Point]] = [[(x, top + 16), (x, top + 26)] for x in (low, high)]
            parts.append(_path("whisker", [[(low, top + 21), (high, top + 21)], *ends]))
        parts.append(_path("chance", [[(left + width * chance, top + 5), (left + width * chance, top + 39)]]))
        parts.append(_text(left + width * chance, top + 52, tr("chance"), "chance"))
    parts += [_text(left, _HEIGHT - 28, "0%", "start"), _text(left + width, _HEIGHT - 28, "100%", "end")]
    return _svg(title, parts)


def sparkline(curve: list[Result]) -> str:
    """Draw a student's times as one bare line, since a page may have thousands."""
    if len(curve) < 2:
        return ""
    across = 100 / (curve[-1].number - curve[0].number)
    up = 30 / max(result.seconds for result in curve)
    points = " ".join(f"{(r.number - curve[0].number) * across:.0f},{30 - r.seconds * up:.0f}" for r in curve)
    return f'<svg viewBox="-2 -2 104 34" aria-hidden="true"><polyline points="{points}"/></svg>'


def _frame(highest: float, ceiling: int = _TOP) -> tuple[str, Callable[[float], float]]:
    """Return the grid of a scale from zero, and the function that places a value on it."""
    gap = _tick_gap(highest, 6)
    top = gap * max(3, math.ceil(highest / gap))

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - ceiling) * value / top

    ticks = range(0, top + 1, gap)
    grid = _path("grid", ([(_LEFT, y(tick)), (_RIGHT, y(tick))] for tick in ticks))
    return grid + "".join(_text(_LEFT - 6, y(tick) + 4.5, tick, "end") for tick in ticks), y


def _tick_gap(span: float, most: int) -> int:
    gaps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return int(next(gap for gap in gaps if span <= gap * most))


def _shortened(name: str, room: float) -> str:
    """Cut a name to fit. A Chinese character is as wide as the type is high, and a letter 0.6 of that."""
    widths = accumulate(_TYPE_SIZE * (0.6 if letter.isascii() else 1) for letter in name)
    fitting = sum(width <= room - _TYPE_SIZE for width in widths)
    return name if fitting == len(name) else f"{name[: fitting - 1]}…"


def _dot(x: float, y: float) -> list[Point]:
    """Return a very short stroke. One with no length at all would be missing from a printout."""
    return [(x - 0.1, y), (x + 0.1, y)]


def _svg(title: str, parts: list[str]) -> str:
    attributes = f'class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(title)}"'
    return f"<svg {attributes}>{''.join(parts)}</svg>"


def _path(style: str, lines: Iterable[list[Point]]) -> str:
    data = "".join("M" + " ".join([f"{x:.1f},{y:.1f}" for x, y in line]) for line in lines if line)
    return f'<path class="{style}" d="{data}"/>' if data else ""


def _text(x: float, y: float, text: object, style: str = "") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(str(text))}</text>'
