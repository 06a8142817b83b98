"""Times that may have been cut short, and what can still be said of them.

A time that was cut short is a lower bound: it is surely longer than any whole time up to it, and it is
never surely shorter than another.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from statistics import NormalDist, median
from typing import NamedTuple

from marblestick.report.intervals import RARE, Interval

_LIMIT = NormalDist().inv_cdf(1 - RARE / 2)
_RATIO_STEP = 1.01
_RATIO_POWERS = range(-463, 464)  # from a hundredth to a hundred times


class Time(NamedTuple):
    """A time, or its lower bound. Of two equal times, the one that was cut sorts later."""

    seconds: float
    is_cut: bool = False

    @property
    def longest(self) -> float:
        return math.inf if self.is_cut else self.seconds

    def exceeds(self, other: "Time") -> bool:
        """Tell whether this time is surely the longer one."""
        return not other.is_cut and self > other


def middle(times: Sequence[Time]) -> Time:
    """Return the median. It is a lower bound too if it depends on the times that were cut."""
    least = median(time.seconds for time in times)
    return Time(least, least < median(time.longest for time in times))


def longer_pairs(ones: Sequence[Time], others: Sequence[Time]) -> list[int]:
    """Return, for each of `ones`, how many of `others` it surely exceeds."""
    whole = sorted(time for time in others if not time.is_cut)
    return [bisect_left(whole, time) for time in ones]


def shorter_pairs(ones: Sequence[Time], others: Sequence[Time]) -> list[int]:
    """Return, for each of `ones`, how many of `others` surely exceed it."""
    ordered = sorted(others)
    return [0 if time.is_cut else len(ordered) - bisect_right(ordered, time) for time in ones]


def gehan_z(ones: Sequence[Time], others: Sequence[Time]) -> float:
    """Return by how many standard deviations `ones` are longer, in Gehan's test (1965).

    It has Mantel's variance (1967) and a continuity correction. With no cut times it is Mann and Whitney's.
    """
    everyone = [*ones, *others]
    pairs = zip(longer_pairs(everyone, everyone), shorter_pairs(everyone, everyone), strict=True)
    scores = [longer - shorter for longer, shorter in pairs]
    if not (lead := sum(scores[: len(ones)])):
        return 0
    spread = sum(score * score for score in scores) / len(scores) / (len(scores) - 1)
    return math.copysign(abs(lead) - 1, lead) / math.sqrt(len(ones) * len(others) * spread)


def chance_of(z: float) -> float:
    """Return how often chance gives a `z` as far from zero, either way."""
    return 2 * NormalDist().cdf(-abs(z))


def ratio(ones: Sequence[Time], others: Sequence[Time]) -> Interval:
    """Return how many times as long `ones` are: the ratios that Gehan's test does not rule out.

    Where the data set no limit, an end is 0 or infinite. The estimate is then of no use if it is either.
    """

    def first(is_past: Callable[[float], bool]) -> float:
        """Return the smallest factor on `others` at which the test's z is past a limit."""

        def key(power: int) -> bool:
            factor = _RATIO_STEP**power
            return is_past(gehan_z(ones, [Time(seconds * factor, is_cut) for seconds, is_cut in others]))

        at = bisect_left(_RATIO_POWERS, True, key=key)
        if 0 < at < len(_RATIO_POWERS):
            return float(_RATIO_STEP ** (_RATIO_POWERS[at] - 0.5))
        return math.inf if at else 0

    level = first(lambda z: z <= 0), first(lambda z: z < 0)
    estimate = level[0] and math.sqrt(level[0] * level[1])
    return Interval(first(lambda z: z <= _LIMIT), estimate, first(lambda z: z < -_LIMIT))
