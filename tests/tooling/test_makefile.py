"""The Makefile, with a script that prints its arguments in place of the `marblestick` command."""

import os
import shutil
import subprocess

import pytest

from marblestick import paths

AWKWARD = '~/it\'s a $b $(c) "d" `e` #f; g\\h.txt'
OPTIONS = {
    "build": ["levels"],
    "flash": ["port", "firmware", "levels", "mazes"],
    "play": ["port", "levels"],
    "mazes": ["seed", "count", "algorithm", "from"],
}


@pytest.fixture
def make(tmp_path):
    shutil.copy(paths.CHECKOUT / "Makefile", tmp_path)
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name in "pyproject.toml", ".venv/bin/pip", ".venv/installed":
        (tmp_path / name).touch()
    command = tmp_path / ".venv" / "bin" / "marblestick"
    command.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    command.chmod(0o755)

    def make(*words):
        environment = {"PATH": os.environ["PATH"]}
        output = subprocess.check_output(["make", *words], cwd=tmp_path, env=environment, text=True)
        return output.splitlines()

    return make


@pytest.mark.parametrize(("target", "options"), OPTIONS.items())
def test_each_variable_reaches_its_option_as_it_was_typed(make, target, options):
    assert make(target) == [target]
    given = make(target, *(f"{option.upper()}={AWKWARD}" for option in options))
    assert given == [target, *(f"--{option}={AWKWARD}" for option in options)]
