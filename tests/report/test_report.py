import json
import random
import re
import subprocess
import sys

import numpy
import openpyxl
import pytest

from marble.lab import code, columns
from marble.lab.trial import Trial
from marblestick.cli import main
from marblestick.report import exports, findings, learning, page
from marblestick.text import speaking
from support.reporting import (
    ANN,
    HEADER,
    ROWS,
    as_csv,
    as_xlsx,
    left_out,
    results_of,
    row,
    save,
    simulated_class,
    words,
)


def series(name, seconds, errors, **changes):
    return [
        row(run=f"run {name}", participant=name, trial=trial, seconds=time, errors=count, **changes)
        for trial, (time, count) in enumerate(zip(seconds, errors, strict=True), 1)
    ]


CLASS = [
    *series("Ann", (100, 60, 20), (8, 0, 1)),
    *series("Bo", (80, 50, 40), (6, 2, 0)),
    *series("王小明", (60, 66), (4, 3)),
    row(run="run Bo", participant="Bo", trial=4, seconds=99, errors=9, finished=0),
]


def results(rows, **options):
    return results_of(as_csv([HEADER, *rows]), **options)


def text(rows, **options):
    return words(page.render(results(rows, **options)))


def simulated(*args, names=("", ""), **options):
    return results_of(columns.csv_text(simulated_class(*args, **options)), names=names)


@pytest.fixture
def report(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def report(*words, status=0):
        assert main(["report", *words]) == status
        return capsys.readouterr()

    return report


def test_json_has_the_medians_of_finished_trials_of_all_inputs(tmp_path, report):
    save(tmp_path / "a.csv", as_csv([HEADER, *CLASS, *series("Cy", (70.25,), (1,), input="keys"), ROWS[4]]))
    printed = report("a.csv", "--json").out
    assert json.loads(printed) == [
        {"maze": "HJLMH", "trial": 1, "n": 4, "median_seconds": 75.125, "median_errors": 5},
        {"maze": "HJLMH", "trial": 2, "n": 3, "median_seconds": 60, "median_errors": 2},
        {"maze": "HJLMH", "trial": 3, "n": 2, "median_seconds": 30, "median_errors": 0.5},
        {"maze": "JJLMV", "trial": 1, "n": 1, "median_seconds": 9.25, "median_errors": 2},
    ]
    report("a.csv", "--json", "--out", "r.json")
    assert (tmp_path / "r.json").read_text() == printed
    assert not (tmp_path / "report.html").exists()


def test_json_names_groups_and_trials_that_are_in_no_curve():
    entries = json.loads(exports.json_text(simulated("transfer", 4, 1, trials=3)))
    assert [(each["group"], each["trial"], each.get("role"), each["n"]) for each in entries] == [
        (group, trial, role, 2) for group in "AB" for trial, role in ((1, None), (2, None), (3, "transfer"))
    ]
    assert all(code.parse(each["maze"]).group == each["group"] for each in entries)


def test_quartiles_agree_with_numpy():
    chance = random.Random(4)
    times = [[chance.randrange(100, 20000) / 100 for _ in range(trials)] for trials in range(1, 25)]
    rows = [each for name, own in enumerate(times) for each in series(name, own, [0] * len(own))]
    chance.shuffle(rows)
    (found,) = results(rows).classes
    steps = found.whole_curve
    assert [step.n for step in steps] == list(range(24, 0, -1))
    for at, step in enumerate(steps):
        assert step.seconds == pytest.approx(numpy.percentile([own[at] for own in times[at:]], [25, 50, 75]))


def test_the_page_states_what_the_class_and_each_student_learned():
    for expected in (
        "These results cannot tell whether the class got faster. Counted: 3 of 3 students",
        "First to last 3 1 2 80.0 66.0 \u2013 100%",  # Bo gave up after longer than his first trial.
        "HJLMH · 3 students · 39\u00d739 maze",
        "6 → 1 median errors",
        "2 / 3 had a trial with no error 3 median trial",
        "Trial 1 2 3 Finished by 3 3 2 Median seconds 80.0 60.0 30.0 Median errors 6 2 0.5",
        "Ann tilt 100.0 8 60.0 0 20.0 1 2",
        "Bo tilt 80.0 6 50.0 2 40.0 0 (99.0) 9 3",
        "王小明 tilt 60.0 4 66.0 3 -",
        "The shortest route, from left to right, is 32 cells.",
    ):
        assert expected in text(CLASS)


def test_an_abandoned_attempt_counts_towards_its_trial():
    rows = [row(seconds=4.3, errors=0), row(seconds=42, errors=4, finished=0), row(trial=2, errors=0)]
    (first, _) = json.loads(exports.json_text(results(rows)))
    assert (first["median_seconds"], first["median_errors"]) == (46.3, 4)
    assert "46.3* 4 80.5 0 2" in text(rows)


def test_an_interrupted_trial_has_no_known_time_and_is_not_error_free():
    rows = [row(seconds="", errors="", path_cells="", finished=0), row(seconds=4.3, errors=0), row(trial=2)]
    assert [each["trial"] for each in json.loads(exports.json_text(results(rows)))] == [2]
    assert "≥4.3 0 80.5 3 -" in text(rows)


def test_a_choice_counts_only_if_no_interrupted_attempt_came_before_it():
    *earlier, last = simulated_class("insight", 1, 1, maps=1)
    cut = Trial(*tuple(last)[:4], 0, 0, 0, last.shortest_cells, 0, last.input)
    given_up = Trial(*tuple(last)[:8], 0, last.input, "long")
    for before, choice in ([], "middle"), ([cut], ""), ([given_up, cut], "long"):
        (found,) = results_of(columns.csv_text([*earlier, *before, last])).classes
        assert findings.choices(found, found.students[0]) == ("middle", "middle", "long", choice)


def test_an_old_attempt_that_may_hold_idle_time_leaves_its_trial_with_no_known_time():
    rows = [row(seconds=180.6, finished=0), row(seconds=5.7), row(trial=2)]
    assert [each["trial"] for each in json.loads(exports.json_text(results(rows)))] == [2]
    assert "≥5.7" in text(rows)
    assert "186.3" not in text(rows)


def test_a_long_attempt_counts_if_its_row_says_that_idle_time_is_left_out():
    attempts = (180_600, 0), (5_700, 1)
    trials = [Trial(ANN, 7, "HJLMH", 1, ms, 0, 32, 32, finished, "tilt", "", 0) for ms, finished in attempts]
    (found,) = learning.classes(trials)
    assert [step.seconds.median for step in found.whole_curve] == [186.3]


def test_a_student_who_changes_input_has_one_curve():
    rows = [
        row(trial=1),
        row(trial=2, seconds=40, input="touch"),
        *series("Cy", (30, 10), (2, 0), input="keys"),
    ]
    shown = text(rows)
    assert "2 students" in shown
    assert "Students steered by: keys (1), tilt + touch (1)" in shown
    assert "tilt + touch (1) Trial 1 2 Finished by 1 1 Median seconds 80.5 40.0" in shown


def test_a_time_is_shown_as_on_the_goal_screen():
    assert re.findall(r"16\.\d", text([row(seconds=16.29)])) == ["16.2", "16.2"]


@pytest.mark.parametrize(
    ("firsts", "expected"), [((1, 1, 7, 7), ["4"]), ((1, 2, 7, 9), ["4.5"]), ((1, 1, 9, 9), [])]
)
def test_the_median_first_error_free_trial_is_a_median(firsts, expected):
    rows = [
        r
        for at, first in enumerate(firsts)
        for r in series(at, [9] * 8, [int(n < first) for n in range(1, 9)])
    ]
    assert re.findall(r"(\S+) median trial that", text(rows)) == expected


def test_the_plotted_median_lies_where_the_axis_says():
    chart = re.search(r'aria-label="Time to the goal.*?</svg>', page.render(results(CLASS)))[0]
    grid = [float(y) for y in re.findall(r"M[\d.]+,([\d.]+)", re.search(r'"grid" d="(.*?)"', chart)[1])]
    top = int(re.findall(r'"end"[^>]*>(\d+)<', chart)[-1])
    heights = re.findall(r",([\d.]+)", re.search(r'"median seconds" d="(.*?)"', chart)[1])
    plotted = [top * (grid[0] - float(y)) / (grid[0] - grid[-1]) for y in heights]
    assert plotted == pytest.approx([80, 60, 30], abs=0.1)


def test_groups_are_drawn_over_each_other_with_their_sizes_dropouts_and_inputs():
    trials = simulated_class("fog", 9, 3, quitting=0.4)
    markup = page.render(results_of(columns.csv_text(trials)))
    assert len(re.findall(r'"median a" d[^>]*><[^>]*><path class="median b"', markup)) == 2
    for group, name in ("A", "Fog"), ("B", "Clear"):
        last = {trial.run: trial for trial in trials if code.parse(trial.maze).group == group}.values()
        kinds = [sum(trial.input == kind for trial in last) for kind in ("tilt", "keys", "touch")]
        counts = [len(last), sum(not trial.finished for trial in last), *kinds]
        assert f"{name} {' '.join(map(str, counts))} " in words(markup)


def test_forced_and_blocked_trials_are_in_no_curve():
    (found,) = simulated("insight", 4, 1, trials=9).classes
    assert [step.trial for step in found.whole_curve] == [4, 5]


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("design", ["learning", "fog", "groups", "transfer", "insight"])
def test_a_class_gets_a_page_and_a_workbook_however_little_has_arrived(design, language):
    trials = simulated_class(design, 8, 2, quitting=0.7, trials=8 if language == "en" else 6)
    with speaking(language):
        for count in 0, 1, 6, 12, len(trials):
            found = results_of(columns.csv_text(trials[:count]))
            markup = page.render(found)
            assert f'<html lang="{language}">' in markup
            assert not re.search(r"\b(nan|inf|None)\b|\u221e|{\w+}", markup.partition("<body>")[2])
        assert exports.xlsx_bytes(found).startswith(b"PK")


def test_missing_seats_are_listed():
    rows = [row(run=f"r{at}", participant=name) for at, name in enumerate(["03", "5 Ann", "\uff11", "Bo", 5])]
    assert "Seats with no results: 2, 4, 6 " in text(rows, seats=6)
    assert "Seats with" not in text(rows)


def test_a_group_may_have_the_name_that_the_other_has_by_default():
    shown = words(page.render(simulated("groups", 4, 1, names=("Group B", ""))))
    assert shown.count("Group B Trial 1 2 3") == 2


def test_names_stay_text_and_the_page_needs_nothing_else():
    name = '<script src="x">{seconds}$a$&amp;'
    rows = [row(run="<img>", participant=""), *series(name, (9, 8), (1, 0)), row(seconds="<img>")]
    markup = page.render(results(rows)) + page.render(simulated("groups", 4, 1, names=("<img>", "<link>")))
    assert name in words(markup)
    assert not re.search(r'<(script|img|link)|href="[^#]|url\(', markup)


def test_a_page_without_names_has_none(tmp_path, report):
    save(tmp_path / "class" / "a.csv", as_csv([HEADER, *CLASS]))
    save(tmp_path / "class" / "Ann.txt", "sorry")
    report("class", "--hide-names")
    shown = (tmp_path / "report.html").read_text("utf-8")
    assert "1 file or row was left out" in shown
    assert not re.search("Ann|Bo|王", words(shown))


def test_a_page_with_names_says_so_and_has_no_switch_that_only_covers_them():
    named, nameless = (page.render(results(CLASS), show_names) for show_names in (True, False))
    assert "This file holds students' names" in words(named)
    assert "holds students' names" not in words(nameless)
    assert "<input" not in named


def test_students_come_in_register_order_and_namesakes_show_their_run():
    rows = [row(run=f"r{at}", participant=name) for at, name in enumerate(["Zoe", 10, "Émile", 2, 2])]
    assert re.findall("<bdi>(.*?)</bdi>(?:<small>(.*?)<)?", page.render(results(rows))) == [
        ("No. 2", "r3"),
        ("No. 2", "r4"),
        ("No. 10", ""),
        ("Émile", ""),
        ("Zoe", ""),
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([row(finished=0)], "fewer than half can be counted. Counted: 0 of 1 student who"),
        ([row(trial=5000)], "5000 80.5 3"),
        (series("Ann", range(1, 201), [1] * 200), "Later trials, up to 200"),
        ([row(run=f"r{at}", participant=f"Seat {at}") for at in range(1000)], "Seat 999"),
    ],
    ids=["none finished", "one late trial", "many trials", "many students"],
)
def test_unusual_classes_get_a_page(rows, expected):
    assert expected in text(rows)


def test_the_workbook_has_students_by_trial_and_names_stay_text(tmp_path, report):
    rows = [*CLASS, *series("'=1+1", (9,), (0,)), *series("'0070", (8,), (0,))]
    save(tmp_path / "a.csv", as_csv([HEADER, *rows]))
    report("a.csv", "--out", "marks.xlsx")
    seconds, errors, raw = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    assert list(seconds.values)[:4] == [
        ("Student", "Class code", "Group", "Steered by", "Trial 1", "Trial 2", "Trial 3", "Trial 4"),
        ("0070", "HJLMH", None, "tilt", 8, None, None, None),
        ("=1+1", "HJLMH", None, "tilt", 9, None, None, None),
        ("Ann", "HJLMH", None, "tilt", 100, 60, 20, None),
    ]
    assert list(errors.values)[3][4:7] == (8, 0, 1)
    assert {cell.data_type for sheet in (seconds, errors, raw) for line in sheet for cell in line} == {
        "s",
        "n",
    }


@pytest.mark.parametrize("design", ["fog", "insight"])
@pytest.mark.parametrize("export", [exports.xlsx_bytes, exports.csv_bytes])
def test_what_is_exported_reads_back_whole(export, design):
    before = simulated(design, 6, 1, quitting=0.5)
    after = results_of(export(before))
    assert (set(after.trials), left_out(after)) == (set(before.trials), [])


def test_the_same_trials_give_the_same_page(tmp_path, report):
    pages = set()
    for name, contents in ("a.csv", as_csv([HEADER, *ROWS])), ("b.xlsx", as_xlsx([HEADER, *ROWS[::-1] * 2])):
        save(tmp_path / name, contents)
        printed = report(name, "--out", "new/page.html")
        assert printed.out.endswith("page.html: 4 finished trials of 3 participants in 2 mazes\n")
        pages.add((tmp_path / "new" / "page.html").read_bytes())
    assert len(pages) == 1


def test_what_is_left_out_is_named_in_english_and_on_the_page(tmp_path, report):
    folder = tmp_path / "class"
    save(folder / "a.CSV", as_csv([HEADER, *ROWS[:2], row(seconds=0)]))
    save(folder / "phones" / "b.xlsx", as_xlsx([HEADER, *ROWS[2:]]))
    for name in "~$b.xlsx", "._a.csv", "register.csv":
        save(folder / name, "Ann\nBo\n")
    for out in "class/first.html", "class/second.html", "class/second.html":
        printed = report("class", "--out", out, "--language", "zh-Hant")
        first, second = printed.err.splitlines()
        assert re.match("marblestick: left out class.a.CSV line 4: no trial can have these numbers", first)
        assert re.match("marblestick: left out class.register.csv: it holds no Lab trials", second)
        assert "4 finished trials" in printed.out
        assert re.search("a.CSV 第 4 行.*register.csv", (tmp_path / out).read_text("utf-8"))


@pytest.mark.parametrize(
    ("rows", "out", "message"),
    [
        (ROWS, "a.csv", "is also read by this command"),
        (ROWS, "old.html", "is there already"),
        (ROWS, "r.pdf", "--out must end in .html"),
        ([], "old.html", "there are no trials in these files"),
        ([row(run=ANN, seconds=0)], "old.html", "no trial can have these numbers"),
    ],
)
def test_a_failure_overwrites_nothing(tmp_path, report, rows, out, message):
    files = [save(tmp_path / "a.csv", as_csv([HEADER, *rows])), save(tmp_path / "old.html", "old")]
    before = [file.read_bytes() for file in files]
    assert message in report("a.csv", "--out", out, status=1).err
    assert [file.read_bytes() for file in files] == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_private_report_stays_private(tmp_path, report):
    save(tmp_path / "a.csv", as_csv([HEADER, *ROWS]))
    report("a.csv")
    (tmp_path / "report.html").chmod(0o600)
    report("a.csv", "--hide-names")
    assert (tmp_path / "report.html").stat().st_mode & 0o777 == 0o600


def test_the_report_needs_only_pure_python():
    # A browser has none of the modules that the script hides.
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "PIL", "python_calamine", "babel", "platformdirs", "lxml"]))
from marblestick.report import collection, exports, lesson, page, results, worksheet
collected = collection.Collection()
collected.add("a.xlsx", sys.stdin.buffer.read())
found = results.Results(collected)
assert exports.xlsx_bytes(found) and worksheet.for_teacher(lesson.new())
print(len(found.trials), page.render(found).count("<section"))
"""
    data = as_xlsx([HEADER, *ROWS])
    assert subprocess.check_output([sys.executable, "-c", script], input=data).split() == [b"5", b"2"]
