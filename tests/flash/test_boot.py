"""The real game, from the flash command to a rolling ball."""

from marblestick import staging
from marblestick.sim import Simulator
from support.boot import runnable
from support.fake_stick import FakeStick, flash_with


def test_the_files_read_back_from_flash_boot_and_play(plug, command, stage, monkeypatch):
    monkeypatch.setattr(staging, "stage", lambda: stage)
    stick = plug(FakeStick(flash_with()))
    command("flash")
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
    assert "up to date" in command("flash")
