"""The owner's things and language, which stay on the stick."""

import json

import pytest

from marblestick import paths, staging
from marblestick.journey import drawings, own_world
from marblestick.stick.device.plan import RECORD, SAVE, digest
from marblestick.tunes import melodies
from support import probe
from support.fake_stick import FakeStick, flash_with
from support.levels import drawn, own_files

LEVELS_OF_0_1_0 = "marble/assets/own_levels.mpy"


@pytest.fixture(autouse=True)
def things(monkeypatch):
    """Build each thing at once, from its option's value."""
    monkeypatch.setattr(own_world, "own_world", lambda path, *_: {"own/levels.bin": path.name.encode()})
    monkeypatch.setattr(melodies, "own_melody", lambda path, *_: {"own/melody.bin": path.name.encode()})


def things_on(stick):
    return {path: contents for path, contents in stick.files().items() if path.startswith("own/")}


def test_each_thing_stays_through_updates_and_installs_from_any_computer_until_none(
    plug, command, game, monkeypatch, tmp_path
):
    stick = plug(FakeStick(flash_with()))
    command("flash", "--levels", "mine", "--melody", "tune")
    both = {"own/levels.bin": b"mine", "own/melody.bin": b"tune"}
    monkeypatch.setenv("MARBLESTICK_DATA", str(tmp_path / "another computer"))
    game["marble/game.py"] = b"VERSION = 2\n"
    assert "Updated" in command("flash") and things_on(stick) == both
    stick.hold_power_button()
    assert "Installed" in command("flash") and things_on(stick) == both
    command("flash", "--levels", "./none")
    assert things_on(stick) == both | {"own/levels.bin": b"none"}
    command("flash", "--levels", "None")
    assert things_on(stick) == {"own/melody.bin": b"tune"}


def test_the_editors_levels_outlast_any_levels_option(plug, command, game, monkeypatch):
    first, second = own_files({"A": drawn({}), "B": drawn({})}).items()
    monkeypatch.setattr(own_world, "own_world", lambda *_: dict([first]))
    stick = plug(FakeStick(flash_with()))
    command("flash")
    stick.put({first[0]: b"the editor's A"} | dict([second]))
    assert "moved to set-aside/1/" in command("flash", "--levels", "mine")
    assert things_on(stick) == dict([first, second])
    assert stick.files()["set-aside/1/" + first[0]] == b"the editor's A"
    command("flash", "--levels", "none")
    assert things_on(stick) == dict([second])


def test_an_update_from_0_1_0_keeps_its_levels_wherever_the_cable_is_pulled(plug, command, game):
    old = {"main.py": b"old", "marble/__init__.mpy": b"", "marble/game.mpy": b"old", LEVELS_OF_0_1_0: b"mine"}
    listed = [[path, digest(contents)] for path, contents in old.items()]
    old[RECORD] = json.dumps({"format": 1, "image": None, "supersedes": None, "files": listed}).encode()
    stick = plug(FakeStick.running(old | {SAVE: b"best times"}))
    for commands in range(1, 50, 2):
        stick.pull_cable_at = stick.steps + commands
        if command.status("flash") == 0:
            break
        assert stick.files().items() >= old.items()
        stick.plug_in()
    stick.plug_in()
    files = stick.files()
    assert commands > 5 and files.pop(RECORD)
    assert files == staging.compiled(game) | {SAVE: b"best times", "own/levels.mpy": b"mine"}
    command("flash", "--levels", "none")
    assert things_on(stick) == {}


def test_journey_opens_the_module_of_levels_that_0_1_0_wrote(start):
    content = drawings.read(paths.CHECKOUT / "tests/released/0.1.0/level.txt").level.content
    listing = ("My own", "own/my-own", (8000, 4000, 2200), content)
    worlds = (("Your own", (0x5C4430, 0x806044, 0xF0E0C0, 0xA08C6C), (listing,)),)
    sim = start({"own/levels.py": f"WORLDS = {worlds!r}".encode()})
    probe.jump_to(sim, "journey")
    sim.exec("from marble.journey.worlds import WORLDS")
    assert sim.eval("WORLDS[-1].keys") == ["own/my-own"] and "data/crash.txt" not in sim.files()


def test_a_first_install_takes_the_computers_language_and_the_option_changes_it(
    plug, command, game, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    stick = plug(FakeStick(flash_with()))
    command("flash")
    assert json.loads(stick.files()[SAVE]) == {"format": 1, "language": "zh-Hant"}
    stick.put({SAVE: b'{"format": 1, "language": "en", "best": {"a": 1}}'})
    assert "up to date" in command("flash")
    command("flash", "--language", "zh-Hans")
    assert json.loads(stick.files()[SAVE]) == {"format": 1, "language": "zh-Hans", "best": {"a": 1}}
