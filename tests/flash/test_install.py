"""A full install from download mode, by real esptool."""

import errno
import os
import threading
from types import SimpleNamespace

import pytest

from marblestick import staging
from marblestick.stick import backups, download, filesystem, image, link, loader, ports, startup
from support import images
from support.fake_stick import FILESYSTEM, CablePulled, FakeStick, flash_with
from support.rom_loader import FORCE_DOWNLOAD, Restart

pytestmark = pytest.mark.usefixtures("game")

SAVES = {"data/save.json": b'{"best": 12345}', "data/ghosts/7": bytes(range(256)) * 3}
SKETCH = images.firmware(b"a sketch", images.SKETCH_TABLE)


def saves_on(stick):
    return {path: contents for path, contents in stick.files().items() if path.startswith("data/")}


@pytest.fixture
def played(plug, installed, impatient):
    """Return a stick with the game and saves on it, in download mode."""
    return plug(FakeStick(flash_with(images.firmware(), installed | SAVES)))


def pull_cable_inside_the_filesystem(stick):
    """Pull it after the marker's erase and write, and the erase of the next piece that differs."""
    stick.pull_cable_at = stick.steps + 4


def test_other_firmware_is_backed_up_and_replaced_by_a_game_that_starts(plug, command, installed):
    stick = plug(FakeStick(flash_with(SKETCH)))
    stick.flash[0x700000:0x700010] = b"the sketch's own"
    stick.registers[FORCE_DOWNLOAD] = 1
    before = bytes(stick.flash)
    output = command("flash")
    (backup,) = backups.listed()
    assert backup.path.read_bytes() == before
    assert str(backup.path) in output and "The stick has started" in output
    assert stick.settle().mode == "micropython"
    assert stick.flash[:0x200000] == images.firmware().ljust(0x200000, b"\xff")
    assert stick.files() == installed
    assert b"the sketch's own" not in stick.flash
    assert stick.bytes_read == 4096 + 3 * 0x10000  # only the pieces that hold something


def test_uiflow_asks_for_the_button_and_follows_the_new_port(plug, command, monkeypatch):
    flash = flash_with(
        images.firmware(b"UIFlow", images.UIFLOW_TABLE), {"main.py": b"app"}, slice(0x600000, 0x800000)
    )
    stick = plug(FakeStick(flash, "uiflow", renames=True))
    neighbour = plug(FakeStick(flash_with(SKETCH), mac="02aabbcc0002"))
    first_name, said = stick.url, []

    def owner_reads(text, **_):
        said.append(text)
        threading.Thread(target=stick.hold_power_button).start()

    monkeypatch.setattr(loader, "print", owner_reads, raising=False)
    command("flash", "--port", first_name)
    assert len(said) == 1 and "green LED blinks" in said[0]
    assert stick.settle().url != first_name
    assert stick.files()["set-aside/1/main.py"] == b"app"
    assert neighbour.restarts == neighbour.bytes_written == 0


def test_a_sketch_that_esptool_cannot_reset_asks_for_the_button_and_in_the_end_gives_up(
    plug, command, monkeypatch
):
    plug(FakeStick(flash_with(SKETCH), "sketch"))
    monkeypatch.setattr(loader, "_LEAVING_SECONDS", 0)
    monkeypatch.setattr(ports, "WAIT_SECONDS", 0)
    monkeypatch.setattr("esptool.loader.SYNC_TIMEOUT", 0.001)
    assert "did not enter download mode" in command.fails("flash")
    assert "To go on, hold the power button" in command.output.out


def test_a_port_that_vanishes_or_is_locked_while_it_changes_mode_is_waited_for(plug, command, monkeypatch):
    stick = plug(FakeStick(flash_with()))
    faults = [ports.PortError("not yet ours"), *(kind(5, "gone") for kind in ports.PORT_ERRORS)]
    open_port = ports.open_port

    def unsteady(name):
        if faults:
            raise faults.pop()
        return open_port(name)

    monkeypatch.setattr(ports, "open_port", unsteady)
    command("flash")
    assert stick.settle().mode == "micropython"


def test_a_reinstall_keeps_saves_and_the_owners_files(played, command, game):
    played.put({"notes.txt": b"mine", "boot.py": b"while True: pass"})
    del game["marble/old/scene.py"]
    command("flash")
    files = played.files()
    assert saves_on(played) == SAVES
    assert files["notes.txt"] == b"mine"
    assert files["set-aside/1/boot.py"] == b"while True: pass"
    assert files.keys().isdisjoint({"boot.py", "marble/old/scene.mpy"})


def test_saves_outlast_a_sketch(played, command):
    played.flash[: len(SKETCH)] = SKETCH
    command("flash")
    assert saves_on(played) == SAVES


def test_saves_survive_a_cable_pulled_again_and_again(played, command, game):
    """A step is an erase or a write. Each attempt starts from what the last one left, after a reset."""
    game["marble/game.py"] = b"VERSION = 2\n"
    only_in_the_backup = 0
    for steps in 1, 2, 3, 4, 2, *range(3, 20):
        played.pull_cable_at = played.steps + steps
        if command.status("flash") == 0:
            break
        only_in_the_backup += filesystem.unpack(played.flash[FILESYSTEM]).items().isdisjoint(SAVES.items())
        played.plug_in()
        played.click_power_button()
        played.hold_power_button()
    assert only_in_the_backup
    assert saves_on(played) == SAVES
    assert played.files().items() >= staging.compiled(game).items()


def test_a_stick_is_never_given_another_sticks_saves(played, plug, command, game):
    game["marble/game.py"] = b"VERSION = 2\n"
    pull_cable_inside_the_filesystem(played)
    assert "nothing is lost" in command.fails("flash")
    clone = plug(FakeStick(bytearray(played.flash), mac="02aabbcc0002"))  # even with the same marker
    assert "on the computer that made it" in command("flash")
    assert saves_on(clone) == {}
    (half_written,) = backups.listed(clone.mac)
    assert half_written.marker(half_written.read()).endswith(b".bin")  # it vouches for no files
    clone.plugged_in = False
    played.plug_in()
    command("flash")
    assert saves_on(played) == SAVES


def test_saves_not_yet_reached_survive_an_install_finished_on_another_computer(
    played, command, server, monkeypatch, tmp_path
):
    server.contents = images.firmware(b"MicroPython v1.29.0")
    monkeypatch.setattr(download, "STOCK_SHA256", image.check(server.contents).digest)
    for computer in "at school", "at home":
        played.pull_cable_at = played.steps + 4  # inside MicroPython's image
        command.fails("flash")
        played.plug_in()
        monkeypatch.setenv("MARBLESTICK_DATA", str(tmp_path / computer))
    assert "restore" not in command("flash")
    assert saves_on(played) == SAVES


def test_files_that_cannot_be_kept_are_named(played, command):
    played.put({"data/lab/000001.txt": b"trial " * 2000})
    for start in range(FILESYSTEM.start, FILESYSTEM.stop, 4096):
        if b"trial " in played.flash[start : start + 4096]:
            played.flash[start : start + 8] = b"\xee" * 8  # its links to the blocks before it
    assert "only in the backup: data/lab/000001.txt\n" in command("flash")
    assert saves_on(played) == SAVES

    played.hold_power_button()
    for start in FILESYSTEM.start, FILESYSTEM.start + 4096:
        played.flash[start + 16 : start + 4096] = bytes(4080)
    assert "only in the backup: all its files" in command("flash")


def test_ctrl_c_says_what_state_the_stick_is_in(played, command, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    for owner, step, message in (
        (loader, "_connect", "click the power button"),
        (backups, "keep", "unchanged"),
        (loader.Loader, "_write", "run this again"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(owner, step, interrupt)
            assert command.status("flash") == 130
        assert message in command.output.out
        played.hold_power_button()


def test_saves_made_after_a_failed_attempt_are_not_rolled_back(played, command):
    played.pull_cable_at = played.steps + 1
    command.fails("flash")
    played.plug_in()
    played.put({"data/save.json": b"newer"})
    command("flash")
    assert played.files()["data/save.json"] == b"newer"


def test_a_second_stick_of_a_set_is_backed_up_without_reading_it(plug, command):
    first = plug(FakeStick(flash_with(SKETCH)))
    command("flash")
    first.plugged_in = False
    second = plug(FakeStick(flash_with(SKETCH), mac="02aabbcc0002"))
    command("flash")
    assert second.bytes_read == 4096  # the sector that would hold a marker
    assert [backup.read() for backup in backups.listed(second.mac)] == [flash_with(SKETCH)]


def test_a_stub_that_does_not_start_leaves_the_work_to_the_rom(played, command, installed, monkeypatch):
    monkeypatch.setattr(ports, "_SILENCE_SECONDS", 0.05)
    played.stub_starts = False
    command("flash")
    assert played.files() == installed | SAVES


def test_a_stick_that_comes_back_under_another_name_during_the_backup_is_followed(plug, command):
    stick = plug(FakeStick(flash_with(SKETCH), renames=True))
    first_name = stick.url

    def glitch(_):
        del stick.on_read
        raise Restart

    stick.registers[FORCE_DOWNLOAD] = 1
    stick.on_read = glitch
    command("flash")
    assert stick.url != first_name and backups.listed()[0].read() == flash_with(SKETCH)


def test_a_backup_goes_on_from_where_it_was_after_a_long_usb_drop(plug, command, monkeypatch):
    stick = plug(FakeStick(flash_with(SKETCH)))
    stick.flash[0x700000:0x700010] = b"the sketch's own"
    before, on_read, clock = bytes(stick.flash), stick.on_read, SimpleNamespace(now=0)

    def drop_in_the_last_piece(contents):
        if contents.startswith(b"the sketch's own") and not clock.now:
            raise CablePulled
        return on_read(contents)

    def sleep(_):
        clock.now += 1
        if clock.now == 40:
            stick.plug_in()

    stick.on_read = drop_in_the_last_piece
    monkeypatch.setattr(loader, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    assert command("flash").count("Plug it in again") == 1
    assert backups.listed()[0].read() == before
    assert clock.now == 40 and stick.bytes_read == 4096 + 3 * 0x10000


def test_a_game_that_does_not_start_and_a_stick_that_does_not_come_back_are_reported(
    plug, command, monkeypatch
):
    stick = plug(FakeStick(flash_with()))
    stick.repl.main_ends = True
    assert "the game did not start" in command.fails("flash")

    stick.hold_power_button()
    monkeypatch.setattr(stick, "_boot_mode", lambda: "download")
    monkeypatch.setattr(startup, "RETURN_SECONDS", 0)
    monkeypatch.setattr(startup, "BUTTON_SECONDS", 0)
    assert "has not come back" in command.fails("flash")
    assert "click the power button" in command.output.out


def test_a_port_without_a_usb_id_is_waited_for_however_long_it_is_away(command, monkeypatch):
    monkeypatch.setattr(link, "_GREETING_SECONDS", 0)
    away, open_port = iter(range(20)), ports.open_port

    def unsteady(name):
        if next(away, None) is not None:
            raise ports.PortError("does not exist")
        return open_port(name)

    monkeypatch.setattr(ports, "open_port", unsteady)
    with FakeStick(flash_with()) as stick:
        assert "Installed and verified" in command("flash", "--port", stick.url)


def test_a_full_disk_leaves_the_stick_running_what_it_had(plug, command, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    stick = plug(FakeStick(flash_with(SKETCH)))
    monkeypatch.setattr(backups, "write_atomically", full)
    assert "cannot save a backup" in command.fails("flash")
    assert stick.settle().mode == "sketch" and stick.bytes_written == 0
