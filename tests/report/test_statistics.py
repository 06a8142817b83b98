import itertools
import math
import random
from statistics import median

import pytest

from bench import verdicts
from marblestick.report import bounds, intervals, page
from marblestick.report.bounds import Time
from marblestick.report.intervals import Split
from support.reporting import answer, results_from

SAMPLE = range(40)


def times(text):
    """Read times such as "6 6+", where a plus marks one that was cut short."""
    return [Time(float(word.rstrip("+")), word.endswith("+")) for word in text.split()]


def drawn(chance, count, cut_share):
    return [Time(chance.randint(1, 12), chance.random() < cut_share) for _ in range(count)]


@pytest.mark.parametrize("case", verdicts.CASES, ids=lambda case: case.name)
def test_simulated_classes_get_the_right_verdict_often_enough(case):
    # A small sample may miss its target by two standard errors. The manual's table has 2,000 classes.
    target = verdicts.MOST_FALSE if case.least is None else case.least
    margin = 2 * math.sqrt(target * (1 - target) / len(SAMPLE))
    assert case.is_met(case.share(SAMPLE) + (-margin if case.least is None else margin))


@pytest.mark.parametrize("case", verdicts.CASES, ids=lambda case: case.name)
def test_the_page_gives_the_verdict_that_the_simulation_counts(case):
    assert answer(page.render(results_from(case.truth.trials(0))))[0] == case.verdict(0)


@pytest.mark.parametrize(("design", "last"), [("learning", 6), ("insight", 8)])
def test_the_simulated_bell_stops_four_in_ten(design, last):
    truth = next(case.truth for case in verdicts.CASES if case.truth.design == design)
    finishers = sum(trial.finished for seed in SAMPLE for trial in truth.trials(seed) if trial.trial == last)
    assert finishers / (30 * len(SAMPLE)) == pytest.approx(0.6, abs=0.04)


@pytest.mark.parametrize("seed", range(12))
def test_gehans_test_agrees_with_trying_every_way_to_form_the_groups(seed):
    chance = random.Random(seed)
    ones, others = drawn(chance, 3 + seed % 3, 0.4), drawn(chance, 4, 0.2)
    everyone = ones + others

    def is_longer(a, b):
        return not b.is_cut and (a.seconds > b.seconds or (a.seconds == b.seconds and a.is_cut))

    def lead(places):
        rest = [time for at, time in enumerate(everyone) if at not in places]
        return sum(is_longer(everyone[at], b) - is_longer(b, everyone[at]) for at in places for b in rest)

    leads = [lead(places) for places in itertools.combinations(range(len(everyone)), len(ones))]
    deviation = math.sqrt(sum(each * each for each in leads) / len(leads))
    assert bounds.gehan_z(ones, others) == pytest.approx(
        (leads[0] - (leads[0] > 0) + (leads[0] < 0)) / deviation
    )
    assert bounds.gehan_z(others, ones) == pytest.approx(-bounds.gehan_z(ones, others))


def test_with_no_cut_times_it_is_mann_and_whitneys_test():
    # For 8 against 8, tables reject a U of 12, and not one of 14.
    others = times("1 2 3 4 5 6 7 8")
    for last, is_rare in ("4.5", True), ("2.5", False):
        ones = times(f"9 9.1 9.2 9.3 9.4 9.5 0.5 {last}")
        assert (bounds.chance_of(bounds.gehan_z(ones, others)) < 0.05) == is_rare


def test_a_ratio_is_the_median_of_all_pairs_and_its_interval_is_what_the_test_allows():
    chance = random.Random(1)
    ones, others = ([Time(chance.lognormvariate(mean, 0.4)) for _ in range(15)] for mean in (5.7, 5))
    low, estimate, high = bounds.ratio(ones, others)
    assert estimate == pytest.approx(median(a.seconds / b.seconds for a in ones for b in others), rel=0.01)
    for factor in (step / 10 for step in range(10, 40)):
        z = bounds.gehan_z(ones, [Time(time.seconds * factor) for time in others])
        assert (bounds.chance_of(z) >= 0.05) == (low < factor < high)


def test_a_group_with_no_whole_time_sets_no_upper_limit():
    low, estimate, high = bounds.ratio(times("50+ " * 8), times("10 " * 8))
    assert (round(low), estimate, high) == (5, math.inf, math.inf)


@pytest.mark.parametrize(
    ("text", "expected"), [("1 2 3+", "2"), ("1+ 2 3", "2+"), ("1 3+", "2+"), ("4", "4")]
)
def test_a_median_is_a_bound_only_if_cut_times_could_change_it(text, expected):
    assert [bounds.middle(times(text))] == times(expected)


def test_small_cases_give_the_values_in_textbook_tables():
    assert intervals.of_median(range(1, 6)) == (-math.inf, 3, math.inf)
    assert intervals.of_median(range(1, 7)) == (1, 3.5, 6)
    assert intervals.of_median(range(1, 21)) == (6, 10.5, 15)
    assert intervals.of_share(Split(5, 5)) == pytest.approx((0.187, 0.5, 0.813), abs=0.002)
    assert intervals.of_share(Split(10, 0)) == pytest.approx((0.692, 1, 1), abs=0.002)
    assert Split(9, 1).chance == pytest.approx(22 / 1024)
    assert [Split(*each).sign for each in ((5, 0), (6, 0), (6, 14), (5, 15), (0, 0))] == [0, 1, 0, -1, 0]
