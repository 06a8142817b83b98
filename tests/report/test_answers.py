import random
import re

import pytest

from marble.lab import code
from marble.lab.experiment import Experiment
from marble.lab.trial import Trial
from marblestick.report import lesson, page, worksheet
from support.reporting import answer, results_from, simulated_class, words

OLD_INSIGHT = Experiment(5, 39, "backtracker", True, "insight", 6)
NEW_INSIGHT = code.make(5, design="insight")
TOO_FEW = "There is no answer for the class: fewer than half can be counted."


def played(experiment, *runs):
    """Return the trials of runs. Each is a list of seconds, where a negative time was not finished."""
    return [
        Trial(
            f"r{seat}",
            seat,
            experiment.code,
            number,
            round(abs(time) * 1000),
            0,
            50,
            50,
            int(time > 0),
            "tilt",
        )
        for seat, run in enumerate(runs, 1)
        for number, time in enumerate(run, 1)
    ]


def shown(trials):
    return page.render(results_from(trials))


def two_groups(a, b):
    one, other = code.make(1, design="groups", trials=8).groups()
    return shown(played(one, *a) + played(other, *[[]] * len(a), *b))


def chose(experiment, **counts):
    """Return a page of students who took these paths: `mml=3` is three who went middle, middle, long."""
    free = [30] * (experiment.trials - len(experiment.blocks))
    ways = [way.strip("_") for way, count in counts.items() for _ in range(count)]
    trials = played(experiment, *(free + [30] * len(way) for way in ways))
    for trial in (trial for trial in trials if trial.trial > len(free)):
        trial.choice = {"m": "middle", "l": "long"}[ways[trial.participant - 1][trial.trial - len(free) - 1]]
    return shown(trials)


@pytest.mark.parametrize(
    ("design", "options", "verdict", "start"),
    [
        ("learning", {}, "faster", "The class got faster: from each student's first time to their last"),
        ("fog", {"slower": 2}, "a-slower", "“Fog” was slower than “Clear”: trials 1 to 3 took about 2."),
        ("groups", {"slower": 0.4}, "b-slower", "“silence” was slower than “music”: trials 1 to 3 took"),
        ("groups", {}, "none", "These results cannot tell whether"),
        ("transfer", {"kept": 0}, "route", "The class learned the route:"),
        ("transfer", {"kept": 0.6}, "both", "The class learned both:"),
        ("transfer", {"kept": 1}, "steering", "The class learned to steer:"),
        ("insight", {"maps": 1}, "map", "The class learned a map: of the 24 who"),
        ("insight", {"maps": 0}, "list", "The class learned a list of turns: of the 24 who"),
    ],
)
def test_the_page_opens_with_the_answer_and_states_its_rule(design, options, verdict, start):
    markup = page.render(results_from(simulated_class(design, 24, 1, **options), names=("music", "silence")))
    found, sentence = answer(markup)
    assert (found, sentence[: len(start)]) == (verdict, start)
    assert sentence.endswith("Counted: 24 of 24 students who handed in.")
    assert "How the page decides" in markup


@pytest.mark.parametrize("design", ["learning", "fog", "transfer", "insight"])
def test_wherever_the_bell_falls_the_answers_figures_are_in_its_table(design):
    whole = simulated_class(design, 16, 1, slower=3, quitting=0.2, maps=0.95)
    for seed in range(8):
        chance = random.Random(seed)
        reached = {str(seat): chance.randint(1 + seed, 8) for seat in range(1, 17)}
        markup = shown([trial for trial in whole if trial.trial <= reached[trial.participant]])
        verdict, sentence = answer(markup)
        claim, count = re.fullmatch(r"(.*) Counted: (\d+) of 16 students who handed in.", sentence).groups()
        table = words(re.search('<table class="evidence">.*?</table>', markup)[0]).split()
        assert set(re.findall(r"\d+\.?\d*\b", claim.replace("trials 1 to 3", ""))) <= set(table)
        assert (int(count) < 8) == (claim == TOO_FEW)
        assert int(count) >= 8 or verdict == "none"
        assert not re.search("\u221e|gave up", markup)


@pytest.mark.parametrize("experiment", [code.make(1, trials=8), code.parse("HJLMH")], ids=["nine", "five"])
def test_learning_counts_the_slow_students_whom_the_bell_stopped(experiment):
    quick, slow = [100, 60, 50, 40, 30, 30, 30, 30], [400, 300, -90]
    assert answer(shown(played(experiment, *[quick] * 3, *[slow] * 6, [-500]))) == (
        "faster",
        "The class got faster: from each student's first time to their last, the median fell from 400.0 s to"
        " 300.0 s. Counted: 9 of 10 students who handed in.",
    )


@pytest.mark.parametrize("stopped", [0, 3])
def test_a_curve_that_loses_students_says_so(stopped):
    markup = shown(played(code.make(1), *[[90, 40, 30]] * 6, *[[200, 150]] * stopped))
    assert ("they may be the quicker ones" in markup) == bool(stopped)


@pytest.mark.parametrize(("unfinished", "verdict"), [(-170, "slower"), (-45, "faster")])
def test_an_unfinished_last_trial_counts_if_it_already_took_longer_than_the_first(unfinished, verdict):
    found, sentence = answer(shown(played(code.make(1), *[[50, 40, unfinished]] * 8)))
    assert (found, "to ≥170.0 s" in sentence) == (verdict, verdict == "slower")


@pytest.mark.parametrize(("second", "verdict"), [(40, "route"), (50, "none"), (70, "none")])
def test_a_class_that_never_got_faster_did_not_learn_the_route(second, verdict):
    experiment = code.make(1, design="transfer", trials=3).for_group("A")
    assert answer(shown(played(experiment, *[[50, second, 90]] * 8)))[0] == verdict


def test_a_class_can_get_slower():
    assert answer(shown(played(code.make(1), *[[30, 50]] * 6)))[0] == "slower"


@pytest.mark.parametrize(("others", "verdict"), [(8, "faster"), (9, "none")])
def test_half_of_the_class_is_the_least_for_a_verdict(others, verdict):
    assert answer(shown(played(code.make(1), *[[90, 40]] * 8, *[[90]] * others)))[0] == verdict


@pytest.mark.parametrize(
    ("runs", "verdict", "count"),
    [
        ([[120, 90, 70, -8]] * 10 + [[120, 90, 70, 60]] * 2, "none", "2 of 12"),
        ([[120, 90, 70, 110]] * 6 + [[120, 90, 70]] * 24, "none", "6 of 30"),
        ([[120, 90, 70, -100]] * 10 + [[120, 90, 70, -8]] * 2, "route", "10 of 12"),
    ],
)
def test_an_unfinished_time_in_the_new_maze_is_a_lower_bound(runs, verdict, count):
    found, sentence = answer(shown(played(code.make(1, design="transfer", trials=4).for_group("A"), *runs)))
    assert (found, f"Counted: {count} " in sentence) == (verdict, True)


def test_a_group_that_only_stopped_sooner_is_not_slower():
    runs = [[180 + 9 * n, 110 + n, 90, 80, 70, 60, 60, 60] for n in range(6)]
    markup = two_groups([run[:5] for run in runs], runs)
    assert answer(markup)[0] == "none"
    assert "In “Group A”, 6 of 6 did not finish all 8 trials." in markup


def test_a_group_is_not_quicker_because_only_its_quick_students_finished():
    runs = [[100 + 9 * n] * 3 for n in range(12)]
    quick = [[99 - n] * 3 for n in range(6)]
    slow = [[210 + n] for n in range(6)]  # They stop after one trial, with less than anyone's total.
    markup = two_groups(quick + slow, runs)
    assert answer(markup)[0] == "none"
    assert "as if those who stopped had kept their pace" in markup
    low, high = re.search(r"\((\S+) to (\S+)\)", markup).groups()
    assert float(low) < 1 < float(high)
    assert answer(two_groups(quick + [[80 + n] for n in range(6)], runs))[0] == "b-slower"


@pytest.mark.parametrize("groups", ["A", "AB"])
def test_transfer_says_so_if_everyone_had_the_mazes_in_one_order(groups):
    trials = simulated_class("transfer", 16, 1)
    markup = shown([trial for trial in trials if code.parse(trial.maze).group in groups])
    assert ("in the same order" in markup) == (groups == "A")


def test_a_class_that_stops_halfway_did_not_finish_and_still_has_an_answer():
    markup = two_groups([[200 + n, 90, 60, 50] for n in range(6)], [[80 + n, 60, 50, 50] for n in range(6)])
    assert answer(markup)[0] == "a-slower"
    assert markup.count("6 of 6 did not finish") == 2


@pytest.mark.parametrize(
    ("a", "verdict", "start"),
    [
        (
            [[300, -170]] * 6,
            "a-slower",
            "“Group A” was slower than “Group B” in trials 1 to 3. Counted: 12 of",
        ),
        ([[100, -20]] * 6, "none", "These results cannot tell whether “Group A” and “Group B” differ."),
        ([], "none", "There is no answer yet: both groups need results."),
    ],
)
def test_a_total_that_was_cut_short_counts_only_where_it_is_surely_longer(a, verdict, start):
    found, sentence = answer(two_groups(a, [[100 + n, 80, 60] for n in range(6)]))
    assert (found, sentence[: len(start)]) == (verdict, start)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ({"mmlm": 24, "mmmm": 6}, "map"),
        ({"mmlm": 6, "mmmm": 24}, "list"),
        ({"mmlm": 13, "mmmm": 5}, "map"),  # Coins give so many in 4.8% of classes,
        ({"mmlm": 12, "mmmm": 6}, "none"),  # and so many in 11.9%.
        ({"mmlm": 3, "mmmm": 15}, "list"),  # They give so few in 0.4%,
        ({"mmlm": 4, "mmmm": 14}, "none"),  # and so few in 1.5%.
        ({"mmlm": 17, "mmmm": 13}, "none"),
        ({"mlml": 10, "lmlm": 20}, "none"),
        ({"mmll": 30}, "none"),
        ({"mmlm": 15, "llll": 15}, "none"),
        ({"mmlm": 16, "llll": 14}, "map"),
        ({"mmlm": 14, "mml": 16}, "none"),
    ],
)
def test_insight_tests_the_far_choice_of_those_who_were_steady_at_the_near_block(counts, verdict):
    assert answer(chose(NEW_INSIGHT, **counts))[0] == verdict


@pytest.mark.parametrize(
    ("counts", "verdict", "start"),
    [
        ({"ml": 25, "mm": 5}, "map", "The class chose as a map would: 25 of 30 took the long path"),
        ({"ml": 5, "mm": 25}, "list", "The class chose as a list of turns would: 25 of 30"),
        ({"ml": 17, "mm": 13}, "none", "These results cannot tell"),
        ({"ml": 13, "mm": 17}, "none", "These results cannot tell"),
        ({"ml": 18, "lm": 12}, "none", "These results cannot tell"),
        ({"ml": 17, "ll": 13}, "none", "These results cannot tell"),
        ({"ml": 7, "_": 23}, "none", f"{TOO_FEW} Counted: 7 of 30"),
    ],
)
def test_an_old_insight_code_shows_no_more_than_how_the_class_chose(counts, verdict, start):
    found, sentence = answer(chose(OLD_INSIGHT, **counts))
    assert (found, sentence[: len(start)]) == (verdict, start)
    assert "learned" not in sentence


@pytest.mark.parametrize("experiment", [OLD_INSIGHT, NEW_INSIGHT], ids=["old", "new"])
def test_the_worksheet_does_not_give_insights_test_away(experiment):
    made = lesson.Lesson(experiment.code)
    sheet = words(worksheet.for_students(made))
    assert not re.search(r"\bmap|block|last|list of turns|path|surprise|insight", sheet, re.IGNORECASE)
    assert "Which way did you try first" in sheet
    assert ("last two trials" in worksheet.for_teacher(made)) == experiment.is_old


def test_no_name_in_a_chart_is_cut():
    names = "Listen to loud music", "安" * 20
    for design, expected in ("groups", names), ("transfer", ["Previous trial"]):
        markup = page.render(results_from(simulated_class(design, 8, 1), names=names))
        assert all(f">{name}</text>" in markup for name in expected)
