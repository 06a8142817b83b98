import io
import json
import re

import openpyxl
import pytest

from marble.lab import code, columns
from marble.lab.trial import Trial
from marblestick.cli import main
from marblestick.report import exports, page
from support.reporting import results_from, results_of, save, words

LESSON = code.make(1)
ONE, OTHER = ("fwjbv", "gcvjz")


def students(mark, *labels, experiment=LESSON, pace=1):
    return [
        Trial(
            f"r{mark}{pace}{at}",
            label,
            experiment.code,
            n,
            60_000 * pace // n,
            0,
            50,
            50,
            1,
            "tilt",
            "",
            0,
            mark,
        )
        for at, label in enumerate(labels)
        for n in (1, 2)
    ]


def sizes(results):
    return [(each.mark, len(each.students)) for each in results.classes]


def test_two_classes_with_one_code_stay_apart_and_are_drawn_over_each_other():
    results = results_of(columns.csv_text(students(ONE, 1, 2) + students(OTHER, 1, 2, 3, pace=2)))
    assert sizes(results) == [(ONE, 2), (OTHER, 3)]
    markup = page.render(results)
    assert markup.count("data-verdict") == 2
    assert "play twice" not in markup
    assert (
        len(re.findall('"median class class0" d[^>]*><[^>]*><path class="median class class1"', markup)) == 2
    )
    firsts = [each for each in json.loads(exports.json_text(results)) if each["trial"] == 1]
    assert [(each["class"], each["median_seconds"]) for each in firsts] == [
        (f"{LESSON.code} {ONE}", 60),
        (f"{LESSON.code} {OTHER}", 120),
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(exports.xlsx_bytes(results))).worksheets[0]
    assert [cell.value.split()[-1] for cell in sheet["C"]] == ["Class", ONE, ONE, OTHER, OTHER, OTHER]


def test_sticks_join_the_class_of_their_code_unless_there_are_two():
    trials = students(ONE, 1, 2) + students("", 1)
    assert sizes(results_from(trials)) == [(ONE, 3)]
    assert sizes(results_from(trials + students(OTHER, 1))) == [("", 1), (ONE, 2), (OTHER, 1)]


def test_another_class_in_the_maze_lends_its_medians_and_no_names():
    ours = results_from(students(ONE, "Ann"), title="7A")
    theirs = results_from(students(OTHER, "Zoe", experiment=LESSON.other_classes()[0], pace=2), title="<7B>")
    elsewhere = results_from(students(OTHER, "Zoe", experiment=code.make(2)), title="7C")
    shown = words(page.render(ours, beside=[theirs, elsewhere, elsewhere]))
    assert shown.startswith("7A · Marblestick Lab report")
    assert "<7B> Trial 1 2 Finished by 1 1 Median seconds 120.0 60.0" in shown
    assert not re.search("Zoe|7C", shown)


def test_the_command_keeps_named_classes_apart(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for pace in 1, 2:
        save(tmp_path / f"{pace}.csv", columns.csv_text(students("", 1, 2, pace=pace)))
    for names in ["7A", "7B"], ["Year 7"]:
        assert main(["report", "1.csv", "2.csv", "--classes", *names]) == 0
        assert re.findall('class="title">(.*?)<', (tmp_path / "report.html").read_text("utf-8")) == names
    assert main(["report", "1.csv", "--classes", "7A", "7B"]) == 1
    assert "--classes needs one name" in capsys.readouterr().err


def test_the_command_counts_a_maze_that_two_classes_share_once(tmp_path, capsys):
    trials = students(ONE, 1) + students(OTHER, 1, experiment=LESSON.other_classes()[0])
    file = save(tmp_path / "a.csv", columns.csv_text(trials))
    assert main(["report", str(file), "--out", str(tmp_path / "a.html")]) == 0
    assert capsys.readouterr().out.endswith("2 participants in 1 maze\n")


@pytest.mark.parametrize(
    ("mark", "labels", "seats", "is_asked"),
    [
        ("", ("7 Ann", "7"), 0, True),
        ("", ("2王小明", "2 王小明"), 0, True),
        ("", ("ann", "Ann"), 0, True),
        (ONE, ("7", "7"), 0, True),
        ("", ("7", "7"), 30, True),
        ("", ("7", "7"), 0, False),
        (ONE, ("7 Ann", "8 Ann"), 30, False),
        (ONE, ("", ""), 30, False),
    ],
)
def test_the_page_asks_about_runs_that_may_be_one_student(mark, labels, seats, is_asked):
    results = results_from(students(mark, *labels), seats=seats)
    assert ("Did a student play twice?" in page.render(results)) == is_asked
    nameless = words(page.render(results, show_names=False))
    assert ("Did a student play twice?" in nameless) == is_asked
    assert not re.search(r"\b[Aa]nn\b|王", nameless)


def test_a_run_with_no_finished_trial_is_not_complete():
    (found,) = results_from([Trial("r", 1, "HJLMH", 1, 5000, 0, 9, 32, 0, "tilt")]).classes
    assert not found.has_completed(*found.students)
