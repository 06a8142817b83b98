"""`mpremote mip install` of the reusable packages, and the examples that use them."""

import itertools
import sys

import pytest
from mpremote import main as mpremote

import mazes
from marblestick import paths, staging
from marblestick.sim import Simulator
from marblestick.stick import mip
from marblestick.web import server
from support.fake_stick import FakeStick


def test_mip_installs_from_a_folder_and_from_a_site(plug, stage, tmp_path, monkeypatch):
    stick = plug(FakeStick.running({}))
    staging.write_tree(mip.files(stage), tmp_path / "mip")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with server.serving(mip.files(stage)) as site:
        packages = [f"{site}sticks3", str(tmp_path / "mip/mazes/package.json")]
        monkeypatch.setattr(sys, "argv", ["mpremote", "connect", stick.url, "mip", "install", *packages])
        assert mpremote.main() == 0
    files = stick.files()
    assert files == installed(stage)
    assert b"Bosch Sensortec" in files["lib/sticks3/bmi270_image.py"]


def installed(stage):
    return {f"lib/{path}": text for path, text in stage.items() if path.startswith(("sticks3/", "mazes/"))}


def example(stage, name):
    return Simulator(installed(stage) | {"main.py": (paths.CHECKOUT / "examples" / name).read_bytes()})


@pytest.mark.parametrize(
    ("tilt", "place", "is_green"), [((0, 0), (120, 67), True), ((0.3, 0.2), (82, 41), False)]
)
def test_the_spirit_levels_bubble_goes_to_the_high_side(stage, tilt, place, is_green):
    with example(stage, "spirit_level.py") as sim:
        sim.tilt(*tilt)
        assert sim.run_main(1500) == "interrupted"
        red, green, blue = sim.screen().getpixel(place)
        assert green > 180 and blue == 0 and (red == 0) == is_green


def test_the_tone_is_1000_hz_for_a_second(stage):
    with example(stage, "tone.py") as sim:
        assert sim.run_main(5000) == "returned"
        samples = sim.audio()
    assert sum(one <= 0 < other for one, other in itertools.pairwise(samples)) == 1000


def test_the_maze_on_the_screen_is_the_one_that_the_package_makes(stage):
    with example(stage, "maze.py") as sim:
        assert sim.run_main(5000) == "returned"
        screen = sim.screen()
    walls = [
        screen.getpixel((4 + 5 * column, 2 + 5 * row))[2] > 200 for row in range(27) for column in range(47)
    ]
    assert walls == list(mazes.generate("wilson", 47, 27, seed=7).tiles)
    assert screen.getpixel((9, 7))[0] > 200  # the way through begins in the first cell
