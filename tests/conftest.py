"""Fixtures for running the firmware in the simulator and comparing its screens with recorded ones."""

import gc
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from marblestick import staging
from marblestick.sim import Simulator
from marblestick.stick import link, ports, startup
from marblestick.text import ENGLISH, catalogue
from support import screens
from support.boot import precompiled
from support.library import library_source

pytest.register_assert_rewrite("support.backup_rules")


def pytest_configure():
    """Collect garbage less often, since the tests make many objects and few cycles."""
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--record-screens", action="store_true", help="record screens instead of comparing")
    parser.addoption("--monkey-minutes", type=float, default=1, help="simulated time for the monkey")
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Run the browsers' tests first, since they take longest. That also keeps most of them on one worker."""
    items.sort(key=lambda item: item.path.parent.name != "web")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory):
    """Keep tests out of the data folder of the person who runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MARBLESTICK_DATA", str(tmp_path_factory.mktemp("user data")))
        yield


@pytest.fixture(scope="session")
def stage():
    """Return the firmware, with a library of the tests' own, so that `make mazes` changes no screen."""
    return staging.stage() | {"marble/maze_library.py": library_source()}


@pytest.fixture
def quick_usb(monkeypatch):
    """Remove the waits that only real hardware needs."""
    monkeypatch.setattr("esptool.loader.HexFormatter", len)  # it formats a trace that nobody asked for
    monkeypatch.setattr("serial.urlhandler.protocol_socket.time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr("esptool.targets.esp32s3.sleep", lambda _: None)
    monkeypatch.setattr(
        "mpremote.transport_serial.time",
        SimpleNamespace(sleep=lambda seconds: time.sleep(seconds / 5), monotonic=time.monotonic),
    )
    monkeypatch.setattr(link, "_QUIET_SECONDS", 0.01)
    monkeypatch.setattr(ports, "PASSING_SECONDS", 0)
    monkeypatch.setattr(ports, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(startup, "STARTING_SECONDS", 0)


@pytest.fixture(params=catalogue.tags())
def language(request):
    """Run the test once in each language. `start` and `check_screen` follow it."""
    return request.param


@pytest.fixture
def start(stage, request):
    """Make simulators that are closed after the test. They are booted, unless `boot=False`."""
    with ExitStack() as stack:

        def make(files=None, boot=True, **options):
            checked = "check_screen" in request.fixturenames
            files = precompiled(screens.watched(stage) if checked else stage) | precompiled(files or {})
            if _language_of(request) != ENGLISH:
                files = screens.in_language(files, _language_of(request))
            sim = stack.enter_context(Simulator(files, **options))
            if checked:
                request.getfixturevalue("check_screen").simulators.append(sim)
            if boot:
                sim.boot()
            return sim

        yield make


@pytest.fixture
def check_screen(request, tmp_path):
    return screens.Screens(request.config.getoption("--record-screens"), tmp_path, _language_of(request))


def _language_of(request):
    return request.getfixturevalue("language") if "language" in request.fixturenames else ENGLISH
