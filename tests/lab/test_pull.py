import csv
from pathlib import Path

import pytest

from marble.lab import columns, pages
from marble.lab.participant import Participant
from marblestick import cli
from marblestick.files import output
from support.fake_stick import FakeStick
from support.lab import SMALL, finish, trials
from support.playing import saved


def page(number):
    lines = [
        pages.line((f"run-{number:012x}", number, SMALL, 1, time_ms, 3, 40, 23, finished, "tilt"))
        for time_ms, finished in [(9000, 0), (61_232, 1)]
    ]
    return pages.encode(SMALL, number, Participant(number).fields(), lines, 2)


TWO_PAGES = saved(boot="lab") | {pages.path(2): page(1) + page(2)}
FILES = TWO_PAGES | {pages.path(pages.OPEN): page(3)}

pytestmark = pytest.mark.usefixtures("quick_usb")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pull(stick, *words):
    return cli.main(["pull", "--port", stick.settle().url, *words])


def copied(path):
    return [row["participant"] for row in csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())]


def test_pull_writes_a_new_file_each_time_and_deletes_nothing(tmp_path, capsys):
    with FakeStick.running(FILES) as stick:
        assert pull(stick) == pull(stick) == pull(stick, "--out", "class/7b") == 0
        assert stick.files() == FILES
        assert stick.restarts == 3
        first, second = tmp_path.glob("*.csv")
        assert first.read_bytes() == second.read_bytes() == next(tmp_path.glob("class/7b/*.csv")).read_bytes()
        assert first.read_bytes().splitlines()[:3] == [
            b"\xef\xbb\xbf" + ",".join(columns.COLUMNS).encode(),
            b"run-000000000001,1,JJLMV,1,9.00,3,40,23,0,tilt",
            b"run-000000000001,1,JJLMV,1,61.23,3,40,23,1,tilt",
        ]
        assert "participants: 3, finished trials: 3, unfinished: 3" in capsys.readouterr().out

        first.write_text("names typed in")
        assert pull(stick, "--clear", "--out", str(first)) == 1
        assert "exists already" in capsys.readouterr().err
        assert (first.read_text(), stick.files()) == ("names typed in", FILES)


def test_clear_empties_the_stick_and_the_count_goes_on(start, tmp_path, capsys):
    with FakeStick.running(FILES) as stick:
        assert pull(stick, "--clear", "--out", "all.csv") == pull(stick, "--clear") == 0
        files = stick.files()
    assert "No trials" in capsys.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == ["all.csv"]
    assert (len(copied("all.csv")), pages.rows(files)) == (6, [])
    sim = start(files)
    sim.click("A")
    finish(sim)
    assert trials(sim) == [(4, 1, 1)]


def test_a_stick_from_0_1_0_gives_the_file_that_it_gave_then_and_is_cleared():
    released = Path(__file__).parents[1] / "released/0.1.0"
    name = pages.path(1)
    with FakeStick.running({name: (released / name).read_bytes()}) as stick:
        assert pull(stick, "--clear", "--out", "all.csv") == 0
        assert (pages.numbers(stick.files()), pages.rows(stick.files())) == ([pages.OPEN], [])
    assert Path("all.csv").read_bytes() == (released / "trials.csv").read_bytes()


def test_a_name_that_ends_in_a_slash_is_a_folder(tmp_path):
    with FakeStick.running(FILES) as stick:
        assert pull(stick, "--clear", "--out", "collected/12.05/") == 0
    (file,) = (tmp_path / "collected/12.05").iterdir()
    assert len(copied(file)) == 6


@pytest.mark.parametrize("words", [[], ["--clear"]])
def test_a_trial_that_a_full_disk_refused_is_copied_from_memory(stage, words, capsys):
    with FakeStick.running(stage | FILES) as stick:
        sim = stick.repl.simulator
        sim.boot()
        sim.exec("flash.full = True")
        sim.click("A")
        finish(sim)
        sim.exec("import main; main.frames.close()")
        assert len(trials(sim)) == 6
        sim.exec("flash.full = False")  # Clearing would make this room. The game no longer runs to use it.
        assert pull(stick, "--out", "all.csv", *words) == 0
        assert len(pages.rows(stick.files())) == (0 if words else 6)
    assert copied("all.csv") == ["1", "1", "2", "2", "3", "3", "3"]
    assert ("only in this copy" in capsys.readouterr().err) == (not words)


def test_a_cable_pulled_at_any_step_of_clearing_loses_no_row_and_no_count():
    with FakeStick.running(FILES) as stick:
        pull(stick, "--clear")
        steps = stick.settle().steps
    for step in range(steps - 5, steps):
        with FakeStick.running(FILES) as stick:
            stick.pull_cable_at = step
            assert pull(stick, "--clear", "--out", f"{step}.csv") == 1
            files = stick.files()
        assert pages.rows(files) == pages.rows(FILES) or len(copied(f"{step}.csv")) == 6
        assert pages.split(files[pages.path(pages.OPEN)])[0].last_number() == 3


def test_nothing_is_cleared_if_the_copy_does_not_read_back(monkeypatch):
    monkeypatch.setattr(output, "write_atomically", lambda path, data: path.write_bytes(data[:-1]))
    with FakeStick.running(FILES) as stick:
        assert pull(stick, "--clear") == 1
        assert stick.files() == FILES


@pytest.mark.parametrize("number", [3, pages.OPEN])
def test_a_damaged_page_is_rescued_and_stays(capsys, number):
    damaged = page(3).replace(b"9000", b"9001")
    with FakeStick.running(TWO_PAGES | {pages.path(number): damaged}) as stick:
        assert pull(stick, "--clear", "--out", "all.csv") == 0
        files = stick.files()
    assert copied("all.csv") == ["1", "1", "2", "2", "3"]
    assert f"{number:06}.txt is damaged" in capsys.readouterr().err
    assert (pages.numbers(files), files[pages.path(3)]) == ([3, pages.OPEN], damaged)


def test_a_newer_page_stops_the_clearing(capsys):
    files = FILES | {pages.path(4): pages.line({"format": pages.FORMAT + 1})}
    with FakeStick.running(files) as stick:
        assert pull(stick, "--clear", "--out", "old.csv") == 1
        assert stick.files() == files
    assert "newer Marblestick" in capsys.readouterr().err
    assert len(copied("old.csv")) == 6
