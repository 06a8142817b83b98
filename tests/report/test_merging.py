import itertools

import pytest

from marble.lab import columns, token
from marblestick.report import exports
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


ABANDONED = row(finished=0, seconds=3)


@pytest.mark.parametrize(
    ("files", "attempts"),
    [
        ([[ABANDONED, ABANDONED, row()]], 2),
        ([[ABANDONED, row(), ROWS[0], ABANDONED]], 2),
        ([[ABANDONED, ABANDONED, row()] * 2], 2),
        ([[ABANDONED], [ABANDONED, ABANDONED, row()], [ABANDONED, ABANDONED, row()]], 2),
        ([[ABANDONED], [ABANDONED, row()]], 1),
        ([[ABANDONED, row()] * 2], 1),
        ([[ROWS[0], ABANDONED, HEADER, ROWS[0], ABANDONED, row()]], 1),
    ],
)
def test_equal_abandoned_attempts_are_told_from_copies(files, attempts):
    results = merged(*files)
    assert sum(not trial.finished for trial in results.trials) == attempts
    assert values(results_of(exports.csv_bytes(results))) == values(results)


@pytest.mark.parametrize("attempts", [1, 2])
def test_each_hand_in_code_in_a_chat_is_a_copy_of_its_own(attempts):
    rows = [(BO, "7", "HJLMH", 1, ms, 0, 32, 32, int(ms > 3000), "tilt") for ms in [3000] * attempts + [5000]]
    chat = "\n".join(token.line("7", some) for some in (rows[:1], rows[:1], rows, rows))
    assert [trial.time_ms for trial in results_of(chat).trials] == [3000] * attempts + [5000]


def test_two_copies_of_a_hand_in_code_on_one_line_are_one():
    rows = [(BO, "7", "HJLMH", 1, ms, 0, 32, 32, int(ms > 3000), "tilt") for ms in (3000, 5000)]
    assert [trial.time_ms for trial in results_of(f"{token.line('7', rows)}, again: " * 2).trials] == [
        3000,
        5000,
    ]


def test_the_copy_with_the_fullest_route_is_kept():
    values = BO, "7", "HJLMH", 1, 5000, 0, 32, 32, 1, "tilt", "", 0, ""
    for order in itertools.permutations(["", "BB", "BBCC"]):
        results = results_of(*(columns.csv_text([(*values, route)]) for route in order))
        assert ([trial.route for trial in results.trials], results.left_out) == (["BBCC"], [])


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
