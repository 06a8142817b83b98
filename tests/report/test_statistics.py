import itertools
import math
import random
from statistics import median

import pytest

from marblestick.report import findings, intervals, learning
from support.reporting import simulated_class

CLASSES = 200


def differences(size, **options):
    for seed in range(CLASSES):
        (found,) = learning.classes(
            simulated_class("groups", 2 * size, seed, quitting=0.1, trials=6, **options)
        )
        yield findings.comparison(found).difference


@pytest.mark.parametrize("size", [5, 15])
def test_with_no_effect_the_interval_covers_zero_about_95_times_in_100(size):
    covered = sum(not each.sign for each in differences(size))
    assert 0.93 <= covered / CLASSES <= 0.99


@pytest.mark.parametrize(("size", "power"), [(5, 0.6), (15, 0.98)])
def test_a_large_effect_is_recovered(size, power):
    # The typical score is about 58 s, so three times as slow is 116 s more.
    found = list(differences(size, slower=3))
    assert sum(each.sign > 0 for each in found) >= power * CLASSES
    assert sum(each.estimate > 0 for each in found) >= 0.98 * CLASSES
    assert not any(each.sign < 0 for each in found)
    assert median(each.estimate for each in found) == pytest.approx(116, rel=0.15)


def test_giving_up_ranks_slowest():
    trials = simulated_class("groups", 2, 1)
    (found,) = learning.classes(trials[:3] + trials[8:15])
    early, late = found.students
    assert findings.score(early, 8) == math.inf
    assert findings.score(late, 8) == median([each.time_ms / 1000 for each in trials[8:15]] + [math.inf])


@pytest.mark.parametrize(("ones", "others"), [(3, 3), (4, 4), (2, 9), (5, 5), (7, 4)])
def test_a_shift_agrees_with_counting_every_order(ones, others):
    chance = random.Random(ones)
    first, second = ([chance.randrange(9000) / 100 for _ in range(n)] for n in (ones, others))
    ordered = [-math.inf, *sorted(a - b for a in first for b in second), math.inf]
    u_values = [sum(ranks) - sum(range(ones)) for ranks in itertools.combinations(range(ones + others), ones)]
    rank = sorted(u_values)[int(0.025 * len(u_values))]
    expected = ordered[rank], median(ordered), ordered[-1 - rank]
    assert intervals.shift(first, second) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(12))
def test_the_interval_holds_each_shift_that_the_rank_test_allows_when_both_groups_have_dropouts(seed):
    # For 8 against 8, tables reject a U of 13 or less.
    chance = random.Random(seed)
    first, second = (
        [chance.randrange(low, low + 30) for _ in range(8 - gone)] + [math.inf] * gone
        for low, gone in ((40, 1 + seed % 4), (20, 1 + seed % 3))
    )
    found = intervals.shift(first, second)
    for shift in (whole + 0.5 for whole in range(-20, 60)):
        u = sum((a - shift > b) + (a - shift == b) / 2 for a in first for b in second)
        assert (13 < u < 64 - 13) == (found.low < shift < found.high)


def test_large_groups_get_nearly_the_exact_interval(monkeypatch):
    chance = random.Random(1)
    first, second = ([chance.lognormvariate(4, 0.5) for _ in range(60)] for _ in "AB")
    nearly = intervals.shift(first, second)
    monkeypatch.setattr(intervals, "_MOST_PAIRS_COUNTED", math.inf)
    intervals._mann_whitney_rank.cache_clear()
    assert nearly == pytest.approx(intervals.shift(first, second), abs=0.1)


def test_small_cases_give_the_values_in_textbook_tables():
    assert intervals.of_median(range(1, 6)) == (-math.inf, 3, math.inf)
    assert intervals.of_median(range(1, 7)) == (1, 3.5, 6)
    assert intervals.of_median(range(1, 21)) == (6, 10.5, 15)
    assert intervals.of_share(5, 10) == pytest.approx((0.187, 0.5, 0.813), abs=0.002)
    assert intervals.of_share(10, 10) == pytest.approx((0.692, 1, 1), abs=0.002)


@pytest.mark.parametrize("size", [5, 15])
def test_guessing_seldom_passes_for_a_map_or_a_list(size):
    chance = random.Random(size)
    verdicts = 0
    for seed in range(CLASSES):
        trials = simulated_class("insight", size, seed, trials=6)
        for trial in trials:
            trial.choice = trial.choice and chance.choice(["middle", "long"])
        verdicts += bool(findings.insight(*learning.classes(trials)).verdict)
    assert verdicts <= 0.05 * CLASSES
