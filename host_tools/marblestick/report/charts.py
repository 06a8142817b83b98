"""Charts as plain SVG. Their colours and type come from the page's style sheet."""

import math
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple

from marblestick.report import markup
from marblestick.report.bounds import Time, middle
from marblestick.report.intervals import Split, of_share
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
    shown = [step for series in all_series for step in series.steps]
    first, last = min(step.trial for step in shown), max(step.trial for step in shown)
    frame, y = _frame(1.15 * max(getattr(step, measure).upper for step in shown))

    def x(trial: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (trial - first + 0.4) / (last - first + 0.8)

    gap = _tick_gap(last - first, 12 if last < 100 else 6)
    ticks = range(math.ceil(first / gap) * gap, last + 1, gap)
    parts = [frame, *(_text(x(trial), _BOTTOM + 18, trial) for trial in ticks)]
    parts.append(_text((_LEFT + _RIGHT) / 2, _HEIGHT - 5, tr("Trial")))
    bands, lines = [], []
    for style, steps, own in all_series:
        thin = ([(x(r.number), y(getattr(r, measure))) for r in each if r.number <= last] for each in own)
        lower, median, upper = (
            [(x(step.trial), y(getattr(step, measure)[at])) for step in steps] for at in range(3)
        )
        bands += [_path("thin", thin), _path(f"band {style}", [lower + upper[::-1]])]
        lines.append(_path(f"median {style}", [median]))
        if len(steps) <= _MOST_MARKS:
            lines.append(_path(f"marks {style}", (_dot(*point) for point in median)))
    # The inner picture cuts off the students' curves where they leave the scale.
    inner = f'<svg height="{_BOTTOM + 6}" width="{_WIDTH}">{"".join(bands + lines)}</svg>'
    return _svg(title, [*parts, inner])


def dots(title: str, columns: list[tuple[str, str, list[Time]]]) -> str:
    """Draw each column's times under its name and in its style, with a bar at their median.

    A time that was cut short is an arrowhead, since the whole time lies somewhere above it.
    """
    frame, y = _frame(max((time.seconds for _, _, times in columns for time in times), default=0))
    parts, has_cut = [frame], False
    room = (_RIGHT - _LEFT) / len(columns)
    for at, (name, style, times) in enumerate(columns):
        centre = _LEFT + room * (at + 0.5)
        parts.append(_fitted(centre, _BOTTOM + 18, name, room))
        if not times:
            continue
        whole, cut = [], []
        for n, time in enumerate(sorted(times)[:: len(times) // _MOST_DOTS + 1]):
            # Neighbours in time stand apart, from the middle outwards, so that no dot hides another.
            x, level = centre + room / 18 * (0, 2, -2, 4, -4, 1, -3, 3, -1)[n % 9], y(time.seconds)
            if time.is_cut:
                cut.append([(x - 4, level + 2), (x, level - 4), (x + 4, level + 2)])
            else:
                whole.append(_dot(x, level))
        has_cut |= bool(cut)
        median = middle(times)
        level = y(median.seconds)
        parts += [_path(f"dots {style}", whole), _path(f"cut {style}", cut)]
        parts.append(_path("bar", [[(centre - room / 3.4, level), (centre + room / 3.4, level)]]))
        caption = tr("{seconds} s").format(seconds=markup.bounded(median))
        parts.append(_text(centre, _HEIGHT - 5, caption, "strong"))
    key = markup.tag("p", tr("∧ was cut short: the whole time is longer."), "key") if has_cut else ""
    return _svg(title, parts) + key


def shares(title: str, rows: list[tuple[str, Split]], tail: float) -> str:
    """Draw each named share as a bar with its interval, and mark a half."""
    left, width, parts = 14, _WIDTH - 36, []
    for at, (name, split) in enumerate(rows):
        top = 34 + 116 * at
        parts.append(_text(left, top, name, "start"))
        parts.append(_text(left + width, top, f"{split.ones} / {split.total}", "end strong"))
        box = f'x="{left}" y="{top + 10}" height="38"'
        parts.append(f'<rect class="track" {box} width="{width}"/>')
        if split.total:
            low, share, high = (left + width * end for end in of_share(split, tail))
            parts.append(f'<rect class="share" {box} width="{share - left:.1f}"/>')
            ends: list[list[Point]] = [[(x, top + 23), (x, top + 35)] for x in (low, high)]
            parts.append(_path("whisker", [[(low, top + 29), (high, top + 29)], *ends]))
        parts.append(_path("chance", [[(left + width / 2, top + 7), (left + width / 2, top + 53)]]))
        parts.append(_text(left + width / 2, top + 66, tr("half"), "chance"))
    parts += [_text(left, top + 66, "0%", "start"), _text(left + width, top + 66, "100%", "end")]
    return _svg(title, parts)


def sample(style: str) -> str:
    """Draw a short piece of a curve, for the key."""
    line = _path(f"median {style}", [[(2, 6), (38, 6)]])
    return f'<svg class="chart" viewBox="0 0 40 12" aria-hidden="true">{line}</svg>'


def sparkline(curve: list[Result]) -> str:
    """Draw a student's times as one bare line, since a page may have thousands."""
    if len(curve) < 2:
        return ""
    across = 100 / (curve[-1].number - curve[0].number)
    up = 30 / max(result.seconds for result in curve)
    points = " ".join(f"{(r.number - curve[0].number) * across:.0f},{30 - r.seconds * up:.0f}" for r in curve)
    return f'<svg viewBox="-2 -2 104 34" aria-hidden="true"><polyline points="{points}"/></svg>'


def _frame(highest: float) -> tuple[str, Callable[[float], float]]:
    """Return the grid of a scale from zero, and the function that places a value on it."""
    gap = _tick_gap(highest, 6)
    top = gap * max(3, math.ceil(highest / gap))

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / top

    ticks = range(0, top + 1, gap)
    grid = _path("grid", ([(_LEFT, y(tick)), (_RIGHT, y(tick))] for tick in ticks))
    return grid + "".join(_text(_LEFT - 6, y(tick) + 4.5, tick, "end") for tick in ticks), y


def _tick_gap(span: float, most: int) -> int:
    gaps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return int(next(gap for gap in gaps if span <= gap * most))


def _fitted(x: float, y: float, name: str, room: float) -> str:
    """Return a name in type that is small enough for its room. A letter is half as wide as a Chinese one."""
    size = min(_TYPE_SIZE, room / sum(0.6 if letter.isascii() else 1.05 for letter in name))
    return f'<text x="{x:.1f}" y="{y}" style="font-size:{size:.1f}px">{escape(name)}</text>'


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
