"""What every command must cope with: odd file names, and a narrow standard output."""

import io
import os
import sys

import pytest

from marblestick import cli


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
