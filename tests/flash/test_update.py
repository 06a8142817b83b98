"""A stick that is running, by real mpremote and real MicroPython."""

import random

import pytest

from marblestick import staging
from marblestick.errors import UserError
from marblestick.stick import agent, backups
from marblestick.stick.device.plan import RECORD
from marblestick.stick.link import StickError, running_stick
from marblestick.stick.update import START_LINE
from support import images
from support.fake_stick import HOLD_UNSAVED, FakeStick

pytestmark = pytest.mark.usefixtures("game")

THEIRS = {"data/save.json": b"best times", "notes.txt": b"mine"}


@pytest.fixture
def stick(plug, installed):
    return plug(FakeStick.running(installed | THEIRS))


def besides_the_record(stick):
    return {path: contents for path, contents in stick.files().items() if path != RECORD}


def test_an_update_sends_only_what_changed_and_removes_what_is_stale(stick, command, game, tmp_path):
    (tmp_path / "same.bin").write_bytes(images.firmware())
    assert "up to date" in command("flash", "--firmware", tmp_path / "same.bin")
    assert stick.settle().repl.simulator.flash_writes == 0
    game["marble/game.py"] = b"VERSION = 2\n"
    game["marble/new/scene.py"] = game.pop("marble/old/scene.py")
    old, new = stick.files(), staging.compiled(game)
    changed, stale = new.items() - old.items(), old.keys() - new.keys() - THEIRS.keys() - {RECORD}
    assert f"written: {len(changed)}, removed: {len(stale)}." in command("flash")
    assert stale and len(changed) < len(new)
    assert besides_the_record(stick) == staging.compiled(game) | THEIRS
    assert "old" not in stick.repl.simulator.eval("__import__('os').listdir('marble')")
    assert (stick.mode, stick.restarts, stick.bytes_written) == ("micropython", 2, 0)


def test_the_game_gets_one_ctrl_c_because_a_second_would_cut_its_last_save_short(stick, command):
    command("flash")
    assert stick.settle().repl.extra_interrupts == 0


def test_a_cable_pulled_at_any_command_leaves_one_whole_game(stick, command, game):
    old = staging.compiled(game)
    game["marble/game.py"] = game["mazes/__init__.py"] = b"VERSION = 2\n"
    for commands in range(1, 50):
        stick.pull_cable_at = stick.steps + commands
        if command.status("flash") == 0:
            break
        assert "check the cable" in command.output.err
        assert stick.files().items() >= old.items()
        stick.plug_in()
    assert commands > 5
    assert besides_the_record(stick) == staging.compiled(game) | THEIRS


def test_files_in_the_way_are_set_aside(stick, command, game):
    edits = {"mazes/__init__.py": b"would be imported first", "sticks3/__init__.mpy": b"edited"}
    stick.put(edits | {"set-aside/1/main.py": b"an earlier one"})
    assert "moved to set-aside/2/" in command("flash")
    moved = {f"set-aside/2/{path}": contents for path, contents in edits.items()}
    assert besides_the_record(stick) == {
        **staging.compiled(game), **THEIRS, **moved, "set-aside/1/main.py": b"an earlier one"
    }  # fmt: skip


def test_a_main_py_that_the_owner_writes_afterwards_is_left_alone(stick, command, game):
    stick.put({"main.py": b"my own menu"})
    game["main.py"] += b"# a later release\n"
    assert START_LINE in command("flash")
    stick.hold_power_button()
    assert START_LINE in command("flash")
    assert besides_the_record(stick) == staging.compiled(game) | THEIRS | {"main.py": b"my own menu"}


def test_a_stick_with_a_later_release_is_left_alone(stick, command):
    stick.put({RECORD: b'{"format": 4}'})
    before = stick.files()
    assert "newer Marblestick" in command.fails("flash")
    stick.hold_power_button()
    assert "newer Marblestick" in command.fails("flash")
    assert stick.files() == before


def test_a_full_stick_keeps_its_old_game(stick, command, game):
    before = stick.files()
    stick.repl.simulator.exec("flash.free_blocks = lambda: 2")
    game["marble/big.py"] = f"DATA = {random.Random(1).randbytes(9000)!r}".encode()
    assert "no room for the game" in command.fails("flash")
    assert stick.files() == before
    stick.repl.simulator.exec("flash.free_blocks = lambda: 15")  # the files fit, but the swap might not
    assert "no room for the game" in command.fails("flash")
    assert stick.files() == before


def test_trials_that_a_full_stick_holds_only_in_memory_are_not_lost_to_a_reset(stick, command):
    stick.repl.simulator.exec(HOLD_UNSAVED)
    for name in "flash", "doctor", "restore":
        assert "pull --clear" in command.fails(name)
    with running_stick(keeps_memory=True) as link:
        assert bytes.fromhex(link.exec(agent.PRINT_UNSAVED)) == b"trials"


def test_another_image_means_a_reinstall(stick, command, tmp_path):
    newer = images.firmware(b"MicroPython v1.29.0")
    (tmp_path / "newer.bin").write_bytes(newer)
    command("flash", "--firmware", tmp_path / "newer.bin")
    assert stick.flash.startswith(newer) and stick.files().items() >= THEIRS.items()


def test_someone_elses_micropython_is_backed_up_and_keeps_its_files(plug, command, server):
    theirs = {"main.py": b"weather station", "random.py": b"shadows a module that the game imports"}
    harmless = {
        "boot.py": b"import network",
        "bme280.py": b"",
        "lib/a.py": b"",
        "logs/monday": b"12 C",
        "random.txt": b"",
    }
    stick = plug(FakeStick.running(theirs | harmless, renames=True))
    before = bytes(stick.flash)
    server.status = 404
    command.fails("flash")
    assert stick.settle().mode == "micropython"  # not left in download mode for want of an image
    server.status = 200
    command("flash")
    assert [backup.read() for backup in backups.listed()] == [before]
    assert stick.files().items() >= {f"set-aside/1/{path}": text for path, text in theirs.items()}.items()
    assert stick.files().items() >= harmless.items() and stick.mode == "micropython"


def test_a_stick_too_confused_to_update_is_reinstalled(stick, command):
    stick.repl.simulator.exec("flash.ilistdir = lambda path: print('a timer speaks') or iter([])")
    assert "Installed and verified" in command("flash")
    assert stick.files().items() >= THEIRS.items()


def test_the_link_carries_any_file_and_always_restarts_the_stick(plug):
    name, contents = 'data/it\'s "é"', bytes(range(256)) * 129
    stick = plug(FakeStick.running({"data/empty": b""}))
    with pytest.raises(StickError, match="ENOENT"), running_stick() as link:
        link.write(name, contents)
        assert link.list("data") == {"data/empty": 0, name: len(contents)}
        assert (link.read(name), link.read("data/empty"), link.list("nowhere")) == (contents, b"", {})
        link.rearrange([("data/empty", None)])
        link.read("data/empty")
    assert stick.files() == {name: contents} and stick.restarts == 1


def test_a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one(plug):
    stick = plug(FakeStick.running({"data/lab/000001.txt": b"trials"}))
    stick.repl.simulator.exec("def corrupt(path): raise OSError(84)\nflash.ilistdir = corrupt")
    with running_stick() as link, pytest.raises(StickError, match="84"):
        link.list("data/lab")


def test_a_garbled_file_is_noticed(plug):
    plug(FakeStick.running({"data/trials": b"abcdef"}))
    with running_stick() as link:
        link.exec("def read_part(path, start): return 'YWJj', digest(b'abcdef'), True")
        with pytest.raises(UserError, match="garbled"):
            link.read("data/trials")
