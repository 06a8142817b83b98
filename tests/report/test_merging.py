import itertools

import pytest

from marblestick.errors import UserError
from support.reporting import ANN, BO, EXPECTED, HEADER, ROWS, as_csv, as_xlsx, results_of, row, save, values


@pytest.fixture
def merged(tmp_path):
    def merged(*files):
        return results_of(
            *(save(tmp_path / f"{n}.csv", as_csv([HEADER, *f])) for n, f in enumerate(files, 1))
        )

    return merged


def test_a_trial_that_arrives_twice_counts_once_whatever_carried_it(tmp_path):
    save(tmp_path / "a.csv", as_csv([HEADER, *ROWS, *ROWS], ";", ","))
    save(tmp_path / "b.xlsx", as_xlsx([HEADER, *ROWS]))
    assert values(results_of(tmp_path, tmp_path / "a.csv")) == EXPECTED


@pytest.mark.parametrize(
    ("run", "again"),
    [("r1", "> > r1"), ("r1", "[10:03] Bo: r1"), ("r1", "R1"), ("007", "7"), ("7", "7.00")],
)
def test_a_run_of_any_form_is_known_again(merged, run, again):
    assert len(merged([row(run=run)], [row(run=again)]).trials) == 1


@pytest.mark.parametrize(
    ("labels", "winner"),
    [
        ((7, "王小明", 7), "王小明"),
        ((7, "", 7), "7"),
        ((7, 20270012, 7), "20270012"),
        ((7, "'007", 7), "007"),
        (("bo", "Bo ", "BO"), "Bo"),
        (("Zoe\u0308", "Zo\u00eb", 7), "Zo\u00eb"),
        (("", "", ""), ""),
    ],
)
def test_a_name_on_any_one_row_names_the_whole_run(merged, labels, winner):
    for order in itertools.permutations(labels):
        rows = [row(participant=label, trial=trial) for trial, label in enumerate(order, 1)]
        assert merged(rows).labels == {BO: winner}


def test_a_name_typed_into_a_copy_wins_over_the_original(merged):
    results = merged([row()], [row(participant="Bo")])
    assert (len(results.trials), results.labels) == (1, {BO: "Bo"})


def test_the_same_number_on_two_sticks_is_two_participants(merged):
    assert merged([row()], [row(run=ANN, seconds=50)]).labels == {BO: "7", ANN: "7"}


def test_unfinished_attempts_conflict_with_nothing(merged):
    attempts = [row(finished=0, seconds=180), row(finished=0, seconds=200), row()]
    assert [trial.seconds for trial in merged(attempts, attempts).trials] == [180, 200, 80.5]


def test_two_results_for_one_trial_are_both_named(merged):
    with pytest.raises(UserError) as refusal:
        merged([row(), ROWS[0]], [ROWS[0], row(seconds=70.25)])
    assert refusal.match(
        rf"^{BO} .* two results for trial 1: seconds 80.5 in .*1.csv line 2,"
        r" but seconds 70.25 in .*2.csv line 3: delete the wrong row$"
    )


def test_two_names_for_one_run_are_both_named(merged):
    with pytest.raises(UserError, match=r'two names: "Al" in .*2.csv line 2, but "Bo" in .*1.csv line 3'):
        merged([row(), row(participant="Bo", trial=2)], [row(participant="Al", trial=3)])


def test_ten_conflicts_are_named_and_the_rest_counted(merged):
    with pytest.raises(UserError) as refusal:
        merged(*([row(trial=trial, errors=errors) for trial in range(1, 14)] for errors in (1, 2, 3)))
    assert str(refusal.value).splitlines()[10:] == ["and 3 more like these"]
