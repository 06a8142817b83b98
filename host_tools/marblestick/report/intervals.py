"""Estimates with 95% intervals. They use ranks and counts only, because times are skewed and classes small.

Where the data set no limit, an end is infinite.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from statistics import NormalDist, median
from typing import NamedTuple

_TAIL = 0.025
_MOST_PAIRS_COUNTED = 2500  # with more, the normal curve is as good as the exact count
_STEPS = 1000  # in a second, and in the whole of a share
_NEVER = 10**13  # an infinite time, in steps.


class Interval(NamedTuple):
    low: float
    estimate: float
    high: float

    @property
    def sign(self) -> int:
        """The side of zero on which the whole interval lies, or 0."""
        return (self.low > 0) - (self.high < 0)


def shift(first: Sequence[float], second: Sequence[float]) -> Interval:
    """Return how much larger `first` is: the median of all differences (Hodges and Lehmann, 1963).

    Two infinite values tie, whatever the shift. Such a pair has no difference, and counts half to each side.
    """
    ties = first.count(math.inf) * second.count(math.inf)
    ones, others = (sorted(round(min(x * _STEPS, _NEVER)) for x in values) for values in (first, second))
    steps = range(ones[0] - others[-1], ones[-1] - others[0] + 1)

    def difference(rank: int) -> float:
        """Search for the difference of this rank, without listing them all."""
        low, high = steps.start, steps.stop
        while low < high:
            middle = (low + high) // 2
            if sum(bisect_right(ones, other + middle) for other in others) - ties * (middle >= 0) >= rank:
                high = middle
            else:
                low = middle + 1
        return low / _STEPS if abs(low) < _NEVER / 2 else math.copysign(math.inf, low)

    pairs = len(ones) * len(others) - ties
    middles = difference((pairs + 1) // 2), difference(pairs // 2 + 1)
    estimate = 0 if middles[0] == -middles[1] else sum(middles) / 2
    if (rank := _mann_whitney_rank(len(ones), len(others)) - (ties + 1) // 2) > 0:
        return Interval(difference(rank), estimate, difference(pairs + 1 - rank))
    return Interval(-math.inf, estimate, math.inf)


def of_median(values: Sequence[float]) -> Interval:
    """Return the median, with the interval of the sign test. It takes six values to have ends."""
    ordered = [-math.inf, *sorted(values), math.inf]
    rank = bisect_left(range(len(values)), True, key=lambda most: _at_most(most, len(values), 0.5) > _TAIL)
    return Interval(ordered[rank], median(values), ordered[-1 - rank])


def of_share(count: int, total: int) -> Interval:
    """Return the share, with its exact interval (Clopper and Pearson, 1934)."""

    def highest(count: int) -> float:
        def too_high(step: int) -> bool:
            return _at_most(count, total, step / _STEPS) <= _TAIL

        return bisect_left(range(_STEPS), True, 1, key=too_high) / _STEPS

    return Interval(1 - highest(total - count), count / total, highest(count))


def _at_most(count: int, total: int, chance: float) -> float:
    """Return the binomial chance of `count` successes or fewer."""
    return sum(
        math.exp(
            math.lgamma(total + 1)
            - math.lgamma(hits + 1)
            - math.lgamma(total - hits + 1)
            + hits * math.log(chance)
            + (total - hits) * math.log1p(-chance)
        )
        for hits in range(count + 1)
    )


@cache
def _mann_whitney_rank(ones: int, others: int) -> int:
    """Return which of the ordered differences is the interval's end, counted from 1, or 0 if none is."""
    pairs = ones * others
    if pairs > _MOST_PAIRS_COUNTED and min(ones, others) > 10:
        return int(NormalDist(pairs / 2, math.sqrt(pairs * (ones + others + 1) / 12)).inv_cdf(_TAIL) + 0.5)
    # How many orders of the students give each U: the coefficients of a Gaussian binomial.
    orders = [1] + [0] * pairs
    for size in range(1, min(ones, others) + 1):
        for u in range(pairs, max(ones, others) + size - 1, -1):
            orders[u] -= orders[u - max(ones, others) - size]
        for u in range(size, pairs + 1):
            orders[u] += orders[u - size]
    return bisect_right(list(accumulate(orders)), _TAIL * sum(orders))
