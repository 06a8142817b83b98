"""The hand-in token is a stored format, and a student's page writes it in MicroPython."""

import pytest
import segno

from marble.lab import token
from support.reporting import left_out, results_of, simulated_class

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
    assert left_out(results_of(f"Ann {part.lower()}")) == [
        "a line 1: a hand-in code is damaged: ask for it again"
    ]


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


def test_eight_trials_fit_a_qr_code_that_a_camera_reads_easily():
    rows = [(trial.run, "17 王小明", *tuple(trial)[2:]) for trial in simulated_class("insight", 1, 1)]
    symbol = segno.make_qr(token.encode(rows), error="l")
    assert symbol.mode == "alphanumeric"
    assert symbol.version <= 8
