"""The hand-in token: a stored format, which a student's page writes in MicroPython."""

import random

import pytest
import segno

import mazes
from marble.lab import code, routes, token
from marble.lab.trial import Trial
from support.reporting import left_out, results_of
from support.walks import wander

ROWS = [
    ("run-3fa9c01b22de", "Ann", "JJLMV", 1, 61230, 3, 51, 23, 1, "tilt", ""),
    ("run-3fa9c01b22de", "Ann", "JJLMV", 2, 24800, 0, 23, 23, 1, "tilt", ""),
]
FORMAT_1 = (
    "MARBLE1R5BZZ7K2J7N7Y6X2K3P6H6S3K6G3H3J6J3J3M6N69H4Y6Y6DT4T4W4X4P52WNYX16P6Y22BM7S6W6M73R74GWHC0Y2G3FSY1"
)


def test_format_1_stays_as_it_is():
    assert token.line("Ann", ROWS) == f"Ann {FORMAT_1}"
    assert token.decode(FORMAT_1) == ROWS


@pytest.mark.parametrize("part", [FORMAT_1[:-9], FORMAT_1[20:]])
def test_a_cut_token_is_named_in_small_letters_too(part):
    (note,) = left_out(results_of(f"Ann {part.lower()}"))
    assert note.startswith("a line 1: ") and note.endswith(" is damaged: ask for it again")


def test_micropython_writes_the_same_token(start):
    rows = [
        *ROWS,
        ("run-ffffffffffff", "王小明 🙂", "JJLMV", 300, 2**29, 0, 23, 23, 0, "keys", None),
        ROWS[0],
    ]
    sim = start()
    sim.exec("from marble.lab import token")
    assert token.decode(sim.eval(f"token.encode({rows!r})")) == rows


def test_a_line_is_no_formula():
    assert token.line("=SUM(1)", ROWS).startswith("SUM(1) MARBLE1")


def played(detours):
    """Return a student's trials, each with a round trip of twice so many moves before the best way."""
    chance, experiment = random.Random(1), code.make(3, trials=len(detours))
    maze, start, goal = experiment.layout()
    best, trials = mazes.shortest_route(maze, start, goal), []
    for number, detour in enumerate(detours, 1):
        out = wander(chance, maze, start, detour)
        walk = out + out[-2::-1] + best[1:]
        measures = chance.randrange(700, 1300) * len(walk), detour // 10, len(walk), len(best)
        who = "run-3fa9c01b22de", "17 王小明", experiment.code
        trials.append(Trial(*who, number, *measures, 1, "tilt", "", 0, "bbbbb", routes.of_cells(walk)))
    return trials


def test_a_usual_hand_in_is_whole_and_fits_a_qr_code_that_a_camera_reads_easily(start):
    trials = played([70, 35, 25, 20, 15, 10])  # as the estimate of a lesson's minutes has it
    text = token.encode(token.fitted(trials))
    assert [Trial(*row) for row in token.decode(text)] == trials
    symbol = segno.make_qr(text, error="l")
    assert (symbol.mode, symbol.version <= 13) == ("alphanumeric", True)
    sim = start(boot=False)
    sim.exec("from marble.lab import token; from marble.lab.trial import Trial")
    assert sim.eval(f"token.encode(token.fitted({trials!r}))") == text


@pytest.mark.parametrize("count", [2, 6, 20, 40])
def test_long_wanders_are_thinned_to_fit_and_keep_every_result(count):
    trials = played([2000] * count)
    text = token.encode(token.fitted(trials))
    found = [Trial(*row) for row in token.decode(text)]
    assert len(text) <= token.QR_LETTERS
    assert [tuple(trial)[:-1] for trial in found] == [tuple(trial)[:-1] for trial in trials]
    maze, first, goal = code.parse(trials[0].maze).layout()
    for trial in found if count <= 6 else (found[0], found[-1]):
        assert routes.cells(trial.route, first, maze.width)[-1] == goal


def test_a_route_in_format_1_stays_as_it_is():
    row = (*ROWS[0], 0, "bbbbb", "BCHVX")
    assert token.encode([row]) == (
        "MARBLE1H6EZZZ3K2J7N7Y6X2K3P6H6S3K6G3H3J6J3J3M6N69H4Y6Y6DT4T4W4X4P52WNYX16P6Y22BM7S6W6M730DJ6J6J6J6J6"
        "9015F433TKV5"
    )
