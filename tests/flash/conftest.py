"""Fake sticks, a download server and a data folder for each test."""

import contextlib
from types import SimpleNamespace

import pytest
from serial.tools import list_ports

from marblestick import cli, staging
from marblestick.stick import contents, download, filesystem, image, ports
from marblestick.stick.game import Game
from marblestick.stick.layout import STOCK_FILESYSTEM
from support import images
from support.download_server import DownloadServer

SMALL_GAME = {
    "main.py": b"import marble.game\n",
    "marble/__init__.py": b"",
    "marble/game.py": b"VERSION = 1\n",
    "marble/old/scene.py": b"NAME = 'old'\n",
    "mazes/__init__.py": b"import random\nCOUNT = 100\n",
    "sticks3/__init__.py": b"PINS = 11, 12\n",
}


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("MARBLESTICK_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(download, "paths", SimpleNamespace(cache_dir=lambda: tmp_path / "cache"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(download, "STOCK_SHA256", image.check(images.firmware()).digest)
    with DownloadServer(images.firmware()) as server:
        monkeypatch.setenv("MARBLESTICK_FIRMWARE_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture(autouse=True)
def plug(monkeypatch, quick_usb):
    """Yield `plug(stick)`, which puts a fake stick on the USB bus. The bus is otherwise empty."""
    sticks = []
    monkeypatch.setattr(list_ports, "comports", lambda: [s.settle().usb_port for s in sticks if s.plugged_in])
    with contextlib.ExitStack() as stack:

        def plug(stick):
            sticks.append(stack.enter_context(stick))
            return stick

        yield plug


@pytest.fixture
def impatient(monkeypatch):
    """Do not wait for the cable to be plugged in again."""
    monkeypatch.setattr(ports, "WAIT_SECONDS", 0)


@pytest.fixture
def game(monkeypatch):
    """Put a few small files in place of the game's sources, for a test to edit."""
    sources = dict(SMALL_GAME)
    monkeypatch.setattr(staging, "stage", lambda: dict(sources))
    return sources


@pytest.fixture
def installed(game):
    """Return the files that an install of `game` on the stock image leaves."""
    flash = contents.for_blank_stick(image.check(images.firmware()), Game(game))
    return filesystem.unpack(flash[STOCK_FILESYSTEM])


class Command:
    def __init__(self, capsys):
        self.capsys = capsys

    def status(self, *words):
        status = cli.main([str(word) for word in words])
        self.output = self.capsys.readouterr()
        return status

    def __call__(self, *words):
        """Expect success, and return what was printed."""
        assert self.status(*words) == 0, self.output
        return self.output.out

    def fails(self, *words):
        """Expect one line of error, and return it."""
        assert self.status(*words) == 1, self.output
        (line,) = self.output.err.splitlines()
        return line


@pytest.fixture
def command(capsys):
    return Command(capsys)
