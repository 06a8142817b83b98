import csv
import io
import random

import pytest

from marble.lab import columns, trial


def row(label=7, milliseconds=61_234):
    return "run-00ff10a0b0c0", label, "HJLMQ", 2, milliseconds, 3, 90, 70, True, "tilt"


def cells(one_row, delimiter=","):
    return list(csv.reader(io.StringIO(columns.csv_text([one_row])), delimiter=delimiter))[1]


def test_the_format():
    assert columns.csv_text([row()]) == (
        "run,participant,maze,trial,seconds,errors,path_cells,shortest_cells,finished,input\r\n"
        "run-00ff10a0b0c0,7,HJLMQ,2,61.23,3,90,70,1,tilt\r\n"
    )


def test_a_run_is_text_even_when_its_bytes_read_as_a_number():
    assert trial.run_name(bytes.fromhex("0012345678e9")) == "run-0012345678e9"


@pytest.mark.parametrize(
    ("milliseconds", "seconds"), [(0, "0.00"), (1_054, "1.05"), (1_055, "1.06"), (1_999_995, "2000.00")]
)
def test_seconds_are_rounded_to_hundredths(milliseconds, seconds):
    assert cells(row(milliseconds=milliseconds))[4] == seconds


@pytest.mark.parametrize("name", ["12", "Ann", "王小明", "Émile", "O'Neil", 'Lee, "Bo"', "Lee; Bo", "May"])
def test_plain_names_and_seat_numbers_are_written_as_they_are(name):
    assert cells(row(name))[1] == name


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+A", "-A", "@SUM(A)", "\uff1dA", "#N/A", "'t Hart", "true", "Vero"),
        *("007", "1e5", "20270104123456789", "\uff11\uff12", "3-4", "May 5", "3月4日", "12:30"),
    ],
)
def test_what_a_spreadsheet_would_change_gets_an_apostrophe(name):
    assert cells(row(name))[1] == "'" + name


def test_no_formula_appears_where_cells_are_split_at_semicolons_tabs_or_lines():
    assert cells(row("a;=1+1;b"), delimiter=";")[1] == "'=1+1"
    assert cells(row("a\t=A\r\n=B"))[1] == "a =A  =B"


def test_an_apostrophe_that_a_teacher_typed_stays():
    assert columns.unprotect("'t Hart") == "'t Hart"


def test_any_name_comes_back_whole():
    chance = random.Random(1)
    for _ in range(2000):
        name = "".join(chance.choices("aZ01 ,;\"'=+-@./王é", k=chance.randint(1, 6))).strip()
        line = cells(row(name))
        assert len(line) == len(columns.COLUMNS)
        assert columns.unprotect(line[1]) == name


def test_micropython_writes_the_same(start):
    rows = [
        row(name) for name in (7, "王小明", "Émile", "\uff1dA", "\uff11", 'a;=1,"b"', "True", "007", " \t")
    ]
    sim = start(boot=False)
    sim.exec("from marble.lab import columns, trial")
    assert sim.eval(f"columns.csv_text({rows!r})") == columns.csv_text(rows)
    assert sim.eval("trial.run_name(b'\\0\\1\\xff')") == "run-0001ff"


def test_one_trial_with_a_route_gives_every_row_the_later_columns():
    new = (*row(), "", 25_004, "bbbbb", "BCHVX")
    header, old_line, new_line = columns.csv_text([row(), new]).splitlines()
    assert header.endswith(",input,choice,idle_seconds,class_mark,route")
    assert old_line.endswith(",,,,") and new_line.endswith(",,25.00,bbbbb,BCHVX")
