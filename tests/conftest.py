"""Fixtures for running the firmware in the simulator and comparing its screens with recorded ones."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from marblestick import staging
from marblestick.sim import Simulator
from support.library import library_source

SCREENS = Path(__file__).parent / "screens"


def pytest_addoption(parser):
    parser.addoption("--record-screens", action="store_true", help="record screens instead of comparing")
    parser.addoption("--monkey-minutes", type=float, default=1, help="simulated time for the monkey")
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory):
    """No test writes to the data folder of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MARBLESTICK_DATA", str(tmp_path_factory.mktemp("user data")))
        yield


@pytest.fixture(scope="session")
def stage():
    """The firmware, with a library of the tests' own, so that `make mazes` changes no recorded screen."""
    return staging.stage() | {"marble/maze_library.py": library_source()}


@pytest.fixture
def start(stage):
    """Makes simulators that are closed after the test. They are booted, unless `boot=False`."""
    with ExitStack() as stack:

        def make(files=None, boot=True, **options):
            sim = stack.enter_context(Simulator(stage | (files or {}), **options))
            if boot:
                sim.boot()
            return sim

        yield make


@pytest.fixture
def check_screen(request, tmp_path):
    def check(name, image):
        recorded = SCREENS / f"{name}.png"
        if request.config.getoption("--record-screens"):
            image.save(recorded, optimize=True)
        expected = Image.open(recorded).convert("RGB")
        difference = ImageChops.difference(expected, image)
        if difference.getbbox():
            sheet = Image.new("RGB", (3 * image.width, image.height))
            for index, part in enumerate([expected, image, difference]):
                sheet.paste(part, (index * image.width, 0))
            sheet.save(tmp_path / recorded.name)
            pytest.fail(f"{name} has changed: see {tmp_path / recorded.name}; `make screens` records it anew")

    return check
