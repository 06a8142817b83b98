"""Backups, and `marblestick restore`."""

import hashlib

import pytest

from marblestick import paths
from marblestick.stick import backups
from support import images
from support.fake_stick import FakeStick, flash_with

pytestmark = pytest.mark.usefixtures("game")

FACTORY = bytes(flash_with(images.firmware(b"UIFlow", images.UIFLOW_TABLE)))


def test_restore_puts_the_factory_firmware_back_after_backing_up_the_game(plug, command):
    stick = plug(FakeStick(bytearray(FACTORY)))
    command("flash")
    stick.put({"data/save.json": b"best times"})
    with_game = bytes(stick.flash)
    stick.hold_power_button()
    assert "and verified it" in command("restore")
    assert stick.settle().flash == FACTORY and stick.mode == "uiflow"
    _, first, second = command("restore", "--list").splitlines()
    assert first.endswith("other firmware") and second.endswith("Marblestick")

    stick.hold_power_button()
    assert "has 2 backups" in command.fails("restore")
    stick.hold_power_button()
    command("restore", second.split()[0])
    assert stick.flash == with_game
    assert len(backups.listed()) == 2  # the factory firmware is not saved twice


def test_the_manual_says_how_to_get_m5launcher_back():
    manual = (paths.CHECKOUT / "docs/flashing.md").read_text("utf-8")
    (advice,) = (line for line in manual.splitlines() if "M5Launcher" in line)
    assert "replaced" in advice and "(#backups)" in advice and "\n## Backups\n" in manual


def test_another_sticks_backup_needs_saying_so(plug, command):
    backup = backups.keep("02aabbcc0009", FACTORY)
    stick = plug(FakeStick(flash_with()))
    assert "no backup of this stick" in command.fails("restore")
    assert "another stick" in command.fails("restore", backup.path)
    assert stick.bytes_written == 0
    command("restore", backup.path, "--from-another-stick")
    assert stick.flash == FACTORY


def test_names_and_markers_of_this_release_stay_readable():
    backups.folder().mkdir(parents=True)
    name = "02aabbcc0001-20260101-093000-9f9b02f5ee6cbef5.bin"
    (backups.folder() / name).write_bytes(b"\xff" * 0x800000)
    backup = backups.marked_in(b"Marblestick 1, unfinished. The backup is " + name.encode() + b"\xff\xff")
    assert backups.listed("02aabbcc0001") == [backup]
    assert backup.read() == b"\xff" * 0x800000
    tag = hashlib.sha256(b"\xff" * 0x600000).hexdigest()[:16]
    assert backup.marker(backup.read()).endswith(f"{name}, its files {tag}".encode())
