"""The real game, from the flash command to a rolling ball."""

import shutil

from marblestick import paths, staging
from marblestick.sim import Simulator
from marblestick.stick.device.plan import thing_of
from support.boot import runnable
from support.fake_stick import FakeStick, flash_with


def test_the_files_read_back_from_flash_boot_and_play(plug, command, stage, monkeypatch, tmp_path):
    monkeypatch.setattr(staging, "stage", lambda: stage)
    stick = plug(FakeStick(flash_with()))
    (tmp_path / "mine").mkdir()
    shutil.copy(paths.CHECKOUT / "tests/released/0.1.0/level.txt", tmp_path / "mine" / "long way.txt")
    (tmp_path / "tune.txt").write_text("659 200\n784 200\n")
    command(
        "flash", "--levels", tmp_path / "mine", "--melody", tmp_path / "tune.txt", "--language", "zh-Hant"
    )
    assert "up to date" in command("flash")
    assert {thing_of(path) for path in stick.files()} == {None, "levels", "mazes", "melody"}
    with Simulator(runnable(stick.files(), stage)) as sim:
        sim.boot()
        sim.run(500)
        at_rest = sim.screen()
        sim.tilt(0.5, -0.5)
        sim.run(1000)
        assert (
            sim.eval("__import__('sys').modules['marble.rules.physics'].__file__")
            == "/packed/marble/rules/physics.mpy"
        )
        assert sim.screen() != at_rest and any(sim.audio())
        assert "data/crash.txt" not in sim.files()
        assert sim.eval("game.save.language") == "zh-Hant"
        sim.exec("from marble.journey.worlds import WORLDS")
        assert sim.eval("WORLDS[-1].title(0)") == "Long way"
