from typing import NamedTuple

import pytest

from marblestick import cli, paths


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run `marblestick` in a scratch folder, which also takes the library that `mazes` writes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MARBLESTICK_DATA", str(tmp_path / "user data"))
    monkeypatch.setattr(paths, "own_library", lambda: tmp_path / "game" / "maze_library.py")

    def run(*words):
        try:
            status = cli.main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def output(command):
    def run(*words):
        status, out, err = command(*words)
        assert status == 0, err
        return out

    return run


@pytest.fixture
def refusal(command):
    """Return the one line with which a command fails."""

    def run(*words):
        status, out, err = command(*words)
        assert status != 0
        assert (out, len(err.splitlines())) == ("", 1)
        return err

    return run
