import html
import json
import random
import re

import numpy
import pytest

from marblestick.cli import main
from marblestick.report import learning, page
from support.reporting import ANN, HEADER, ROWS, as_csv, as_xlsx, results_of, row, save


def series(name, seconds, errors, **changes):
    return [
        row(run=f"run {name}", participant=name, trial=trial, seconds=time, errors=count, **changes)
        for trial, (time, count) in enumerate(zip(seconds, errors, strict=True), 1)
    ]


CLASS = [
    *series("Ann", (100, 60, 20), (8, 0, 1)),
    *series("Bo", (80, 50, 40), (6, 2, 0)),
    *series("王小明", (60, 66), (4, 3)),
    row(run="run Bo", participant="Bo", trial=3, seconds=999, errors=99, finished=0),
]


@pytest.fixture
def results(tmp_path):
    return lambda rows: results_of(save(tmp_path / "trials.csv", as_csv([HEADER, *rows])))


def words(markup):
    markup = re.sub("</?b>", "", markup)
    return " ".join(html.unescape(re.sub("<style>.*?</style>|<[^>]*>", " ", markup, flags=re.S)).split())


def test_json_has_the_medians_of_finished_trials_of_all_inputs(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [*CLASS, *series("Cy", (70.25,), (1,), input="keys"), ROWS[4]]
    assert main(["report", str(save(tmp_path / "a.csv", as_csv([HEADER, *rows]))), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"maze": "HJLMH", "trial": 1, "n": 4, "median_seconds": 75.125, "median_errors": 5},
        {"maze": "HJLMH", "trial": 2, "n": 3, "median_seconds": 60, "median_errors": 2},
        {"maze": "HJLMH", "trial": 3, "n": 2, "median_seconds": 30, "median_errors": 0.5},
        {"maze": "JJLMV", "trial": 1, "n": 1, "median_seconds": 9.25, "median_errors": 2},
    ]
    assert not (tmp_path / "report.html").exists()


def test_quartiles_agree_with_numpy(results):
    chance = random.Random(4)
    times = [[chance.randrange(20000) / 100 for _ in range(trials)] for trials in range(1, 25)]
    rows = [each for name, own in enumerate(times) for each in series(name, own, [0] * len(own))]
    chance.shuffle(rows)
    (group,) = learning.groups_by_maze(results(rows))["HJLMH"]
    assert [step.n for step in group.steps] == list(range(24, 0, -1))
    for at, step in enumerate(group.steps):
        assert step.seconds == pytest.approx(numpy.percentile([own[at] for own in times[at:]], [25, 50, 75]))


def test_the_page_states_what_the_class_and_each_participant_learned(results):
    text = words(page.render(results(CLASS)))
    for expected in (
        "Maze HJLMH 39x39 depth-first; the shortest route, from left to right, is 32 cells",
        "3 participants, 8 finished trials, 1 unfinished attempt",
        "80.0 → 40.0 s median time, first to last trial, 50% less",
        "6 → 1 median errors",
        "3 trials until the first error-free run (median); 2 of 3 had one",
        "Trial 1 2 3 Finished by 3 3 2 Median seconds 80.0 60.0 30.0 Median errors 6 2 0.5",
        "Ann 100.0 → 20.0 s, 80% less 8 → 1 error, trials 1\u20133 first error-free: trial 2",
        "first error-free: trial 3 1 unfinished attempt",
        "王小明 60.0 → 66.0 s, 10% more 4 → 3 errors, trials 1\u20132 no error-free run",
    ):
        assert expected in text


def test_there_is_no_median_until_half_have_run_without_error(results):
    rows = [*series("Ann", (9,), (0,)), *series("Bo", (9,), (1,)), *series("Cy", (9,), (1,))]
    assert "1 of 3 had an error-free run" in words(page.render(results(rows)))


def test_the_plotted_median_lies_where_the_axis_says(results):
    chart = re.search(r'aria-label="Median seconds.*?</svg>', page.render(results(CLASS)))[0]
    grid = [float(y) for y in re.findall(r'd="M \S+ (\S+) L \S+ \S+ ?"[^>]*#dde2e7', chart)]
    top = int(re.findall(r">(\d+)</text>", chart)[-1])
    heights = re.search(r'd="([^"]*)"[^>]*stroke-width: 2.6', chart)[1].split()[2::3]
    plotted = [top * (grid[0] - float(y)) / (grid[0] - grid[-1]) for y in heights]
    assert plotted == pytest.approx([80, 60, 30], abs=0.01)


def test_kinds_of_input_are_shown_apart(results):
    markup = page.render(results([*CLASS, *series("Cy", (30, 10), (2, 0), input="keys")]))
    text = words(markup)
    assert "Steered by tilt 3 participants" in text
    assert "Steered by keys 1 participant, 2 finished trials 30.0 → 10.0 s" in text
    assert markup.count("steered by keys") == markup.count("steered by tilt") == 2
    ids = re.findall(r' id="([^"]*)"', markup)
    assert len(ids) == len(set(ids))


def test_names_stay_text_and_the_page_needs_nothing_else(results):
    name = '<script src="x">{seconds}$a$&amp;'
    markup = page.render(results([row(run="<img>", participant=""), *series(name, (9, 8), (1, 0))]))
    assert name in words(markup)
    assert not re.search(r'<(script|img|link)|href="[^#]|url\([^#]', markup)


def test_participants_come_in_register_order_and_namesakes_show_their_run(results):
    rows = [row(run=f"r{at}", participant=name) for at, name in enumerate(["Zoe", 10, "Émile", 2, 2])]
    assert re.findall("<h4[^>]*>(.*?)</h4>(?:<small>(.*?)<)?", page.render(results(rows))) == [
        ("No. 2", "r3"),
        ("No. 2", "r4"),
        ("No. 10", ""),
        ("Émile", ""),
        ("Zoe", ""),
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([row(finished=0)], "0 finished trials, 1 unfinished attempt"),
        (series("Ann", (0, 0), (0, 0)), "0.0 → 0.0 s"),
        ([row(trial=5000)], "3 errors in trial 5000"),
        (series("Ann", range(1, 201), [1] * 200), "Later trials, up to 200"),
        ([row(run=f"r{at}", participant=f"Seat {at}") for at in range(1000)], "Seat 999"),
    ],
    ids=["none finished", "no time", "one late trial", "many trials", "many participants"],
)
def test_unusual_classes_get_a_page(results, rows, expected):
    assert expected in words(page.render(results(rows)))


def test_the_same_trials_give_the_same_page(tmp_path, capsys):
    pages = set()
    for name, contents in ("a.csv", as_csv([HEADER, *ROWS])), ("b.xlsx", as_xlsx([HEADER, *ROWS[::-1] * 2])):
        out = tmp_path / "new" / "page.html"
        assert main(["report", str(save(tmp_path / name, contents)), "--out", str(out)]) == 0
        assert capsys.readouterr().out == f"{out}: 4 finished trials of 3 participants in 2 mazes\n"
        pages.add(out.read_bytes())
    assert len(pages) == 1


@pytest.mark.parametrize(
    ("rows", "out", "message"),
    [
        (ROWS, "a.csv", "--out must end in .html"),
        ([], "old.html", "there are no trials in these files"),
        ([row(run=ANN), *ROWS], "old.html", "two results"),
    ],
)
def test_a_failure_overwrites_nothing(tmp_path, capsys, rows, out, message):
    files = [save(tmp_path / "a.csv", as_csv([HEADER, *rows])), save(tmp_path / "old.html", "old")]
    before = [file.read_bytes() for file in files]
    assert main(["report", str(files[0]), "--out", str(tmp_path / out)]) == 1
    assert message in capsys.readouterr().err
    assert [file.read_bytes() for file in files] == before
