"""What every command must cope with: odd file names, and a narrow standard output."""

import io
import os
import sys
from pathlib import Path

import pytest

from marblestick import cli, paths


@pytest.fixture(autouse=True)
def in_an_empty_home(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))


@pytest.mark.parametrize(("typed", "meant"), [("~/a.txt", "home/a.txt"), ("~$a.txt", "~$a.txt")])
def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(tmp_path, typed, meant):
    assert cli.main(["level", "new", typed]) == 0
    assert (tmp_path / meant).is_file()


def test_a_name_that_the_output_cannot_spell_is_escaped(monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)  # as on Western Windows
    monkeypatch.setattr(sys, "stdout", redirected)
    assert cli.main(["level", "new", "é迷.txt"]) == 0
    assert redirected.buffer.getvalue() == b"Wrote \xe9\\u8ff7.txt\n"


@pytest.fixture
def big5_name():
    """Return a name as it comes out of a zip from a Taiwanese computer."""
    if sys.platform != "linux":
        pytest.skip("other systems allow only Unicode in names")
    return os.fsdecode("迷宮".encode("cp950"))


def test_a_level_with_an_undecodable_name_is_to_be_renamed(big5_name, monkeypatch):
    monkeypatch.setattr(sys, "stderr", said := io.StringIO())
    assert cli.main(["level", "new", f"{big5_name}.txt"]) == 0
    assert cli.main(["level", "check", f"{big5_name}.txt"]) == 1
    assert said.getvalue().endswith("another computer's encoding; rename the file\n")


def test_a_report_tells_of_a_file_with_an_undecodable_name(big5_name, monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())  # pytest's own takes only Unicode
    Path(f"{big5_name}.csv").write_text("no trials")
    trials = paths.CHECKOUT / "tests/released/0.2.0/trials.csv"
    assert cli.main(["report", str(trials), f"{big5_name}.csv"]) == 0
    assert "?g?c.csv" in Path("report.html").read_text("utf-8")
