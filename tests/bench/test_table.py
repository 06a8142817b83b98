import math
import sys
import types

import pytest

from bench import suites
from bench.__main__ import main
from bench.headlines import HEADLINES, headlines
from bench.table import Row


@pytest.mark.parametrize(
    ("row", "result", "target", "missed"),
    [
        (Row("", 12, "ms", at_most=12), "12 ms", "12 ms or less", False),
        (Row("", 12.34, "ms", at_most=12), "12.3 ms", "12 ms or less", True),
        (Row("", 119.94, "Hz", at_least=120), "119.9 Hz", "120 Hz or more", True),
        (Row("", 30024, "bytes", at_most=0), "30,024 bytes", "0 bytes", True),
        (Row("", 101, "%", at_least=99.5, at_most=100.5), "101%", "99.5 to 100.5%", True),
        (Row("", math.nan, at_most=0), "nan", "0", True),
        (Row("", math.nan, at_least=1), "nan", "1 or more", True),
        (Row("", 0.5, "kB"), "0.5 kB", "", False),
    ],
)
def test_a_row_shows_its_target_and_knows_a_miss(row, result, target, missed):
    assert (row.result, row.target, row.missed) == (result, target, missed)


@pytest.fixture
def suite(monkeypatch):
    """Add a suite whose one figure is the price of an instruction, with a target of 10."""
    module = types.ModuleType("price")
    module.TITLE = "Prices"
    module.rows = lambda bench: [Row("Instruction", bench.nanoseconds, "ns", at_most=10)]
    monkeypatch.setitem(sys.modules, f"{suites.__name__}.price", module)
    monkeypatch.setattr(suites, "names", lambda: ["price"])


def test_the_command_fails_only_on_a_miss(suite, capsys):
    assert main([]) == 0
    assert "MISSED" not in capsys.readouterr().out
    assert main(["Price", "--nanoseconds", "20"]) == 1
    assert (
        " ".join(capsys.readouterr().out.split("\n")[1].split()) == "Instruction 20 ns 10 ns or less MISSED"
    )


def test_markdown_is_all_that_goes_to_standard_output(suite, capsys, monkeypatch):
    monkeypatch.setitem(HEADLINES, "Prices", {"Instruction": "price: Ins*"})
    assert main(["--markdown", "--nanoseconds", "20"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "| | Result | Target |",
        "|---|---:|---|",
        "| **Prices** | | |",
        "| Instruction | 20 ns | 10 ns or less (missed) |",
    ]


def test_a_headline_is_the_worst_of_its_rows():
    rows = {
        "start: Open Lab": Row("", 250, "ms", at_most=350),
        "start: Open Calm": Row("", 400, "ms", at_most=350),
        "lab: Fog: frames that move the board": Row("", 63, "fps"),
        "lab: Clear: frames that move the board": Row("", 54, "fps"),
        "lab: Something else": Row("", 1),
    }
    [(_, found)] = headlines(rows)
    assert [(row.name, row.value, row.missed) for row in found] == [
        ("Opening a mode for the first time", 400, True),
        ("Lab: scrolling", 54, False),
    ]


def test_an_unknown_suite_is_refused_before_anything_runs(suite, capsys):
    with pytest.raises(SystemExit):
        main(["price", "prize"])
    out, err = capsys.readouterr()
    assert not out
    assert "there is no suite 'prize': choose from price" in err


@pytest.mark.parametrize("price", ["0", "-1", "nan", "fast"])
def test_a_senseless_price_is_refused(price, capsys):
    with pytest.raises(SystemExit):
        main([f"--nanoseconds={price}"])
    assert "is not a number above 0" in capsys.readouterr().err


def test_every_suite_is_found_and_loads():
    assert suites.names()[0] == "classic"
    for name in suites.names():
        assert suites.load(name).TITLE
        assert callable(suites.load(name).rows)
