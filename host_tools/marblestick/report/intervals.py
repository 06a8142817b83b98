"""Tests and 95% intervals from counts alone, because times are skewed and classes small.

Where the data set no limit, an end of an interval is infinite.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

RARE = 0.05  # A result counts only if chance gives it less often than this.

_STEPS = 1000  # in the whole of a share


class Interval(NamedTuple):
    low: float
    estimate: float
    high: float


class Split(NamedTuple):
    """How many students went one way, and how many the other."""

    ones: int
    others: int

    @property
    def total(self) -> int:
        return self.ones + self.others

    @property
    def chance(self) -> float:
        """How often tossed coins would split at least as unevenly, either way: the sign test."""
        return min(1, 2 * self.one_way_chance)

    @property
    def one_way_chance(self) -> float:
        """How often tossed coins would split at least as unevenly, and the same way."""
        return _at_most(min(self), self.total, 0.5)

    @property
    def sign(self) -> int:
        """1 if `ones` are more than chance explains, -1 if `others` are, and otherwise 0."""
        if self.chance >= RARE:
            return 0
        return 1 if self.ones > self.others else -1


def of_median(values: Sequence[float]) -> Interval:
    """Return the median, with the interval of the sign test. It takes six values to have ends."""
    ordered = [-math.inf, *sorted(values), math.inf]
    rank = _end_rank(len(values))
    return Interval(ordered[rank], median(values), ordered[-1 - rank])


def of_share(split: Split, tail: float = RARE / 2) -> Interval:
    """Return the share of `ones`, with its exact interval (Clopper and Pearson, 1934).

    `tail` is the chance that it leaves out at each end.
    """

    def highest(count: int) -> float:
        def too_high(step: int) -> bool:
            return _at_most(count, split.total, step / _STEPS) <= tail

        return bisect_left(range(_STEPS), True, 1, key=too_high) / _STEPS

    return Interval(1 - highest(split.others), split.ones / split.total, highest(split.ones))


@cache
def _end_rank(total: int) -> int:
    """Return which of the ordered values is the end of a median's interval, from 1, or 0 if none is."""
    return bisect_left(range(total), True, key=lambda most: _at_most(most, total, 0.5) > RARE / 2)


def _at_most(count: int, total: int, chance: float) -> float:
    """Return the binomial chance of `count` successes or fewer."""

    def logarithm(hits: int) -> float:  # The factorials themselves would overflow in a large class.
        ways = math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)
        return ways + hits * math.log(chance) + (total - hits) * math.log1p(-chance)

    return sum(math.exp(logarithm(hits)) for hits in range(count + 1))
