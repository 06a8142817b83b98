import itertools

import pytest

from support.reporting import (
    ANN,
    BO,
    EXPECTED,
    HEADER,
    ROWS,
    as_csv,
    as_xlsx,
    left_out,
    results_of,
    row,
    values,
)


def merged(*files):
    return results_of(*(as_csv([HEADER, *rows]) for rows in files))


def labels(results):
    return {trial.run: trial.participant for trial in results.trials}


def test_a_trial_that_arrives_twice_counts_once_whatever_carried_it():
    assert values(results_of(as_csv([HEADER, *ROWS, *ROWS], ";", ","), as_xlsx([HEADER, *ROWS]))) == EXPECTED


@pytest.mark.parametrize(
    ("run", "again"),
    [("r1", "> > r1"), ("r1", "[10:03] Bo: r1"), ("r1", "R1"), ("007", "7"), ("7", "7.00")],
)
def test_a_run_of_any_form_is_known_again(run, again):
    assert len(merged([row(run=run)], [row(run=again)]).trials) == 1


@pytest.mark.parametrize(
    ("typed", "winner"),
    [
        ((7, "王小明", 7), "王小明"),
        ((7, "", 7), "7"),
        ((7, 20270012, 7), "20270012"),
        ((7, "'0070", 7), "0070"),
        ((3, "'03", "\uff13"), "3"),
        (("bo", "Bo ", "BO"), "Bo"),
        (("Zoe\u0308", "Zo\u00eb", 7), "Zo\u00eb"),
        (("", "", ""), ""),
    ],
)
def test_a_name_on_any_one_row_names_the_whole_run(typed, winner):
    for order in itertools.permutations(typed):
        results = merged([row(participant=label, trial=trial) for trial, label in enumerate(order, 1)])
        assert (labels(results), results.remarks) == ({BO: winner}, [])


def test_a_name_typed_into_a_copy_wins_over_the_original():
    results = merged([row()], [row(participant="Bo")])
    assert (len(results.trials), labels(results)) == (1, {BO: "Bo"})


def test_the_same_number_on_two_sticks_is_two_participants():
    assert labels(merged([row()], [row(run=ANN, seconds=50)])) == {BO: "7", ANN: "7"}


def test_unfinished_attempts_conflict_with_nothing():
    attempts = [row(finished=0, seconds=180), row(finished=0, seconds=200), row()]
    assert [trial.time_ms for trial in merged(attempts, attempts).trials] == [180_000, 200_000, 80_500]


def test_two_results_for_one_trial_are_both_named_and_neither_counts():
    results = merged([row(), ROWS[0]], [ROWS[0], row(seconds=70.25)])
    assert left_out(results) == [
        "a line 2 and b line 3 give two results for trial 1 of No. 7: delete the wrong row"
    ]
    assert list(labels(results)) == [ANN]


def test_two_names_for_one_run_are_both_named():
    results = merged([row(), row(participant="Bo", trial=2)], [row(participant="Al", trial=3)])
    assert str(*results.remarks).startswith('b line 2 says "Al" and a line 3 says "Bo" for one student')
    assert len(results.trials) == 3
