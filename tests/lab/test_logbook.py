import random
from itertools import groupby
from types import SimpleNamespace
from unittest import mock

import pytest

from marble.lab import page_files, pages
from marble.lab.logbook import Logbook
from marble.store import storage
from marble.store.save import PATH
from marble.store.store import Store
from support.littlefs import BLOCK, Disk

CODE = "JJLMV"
OPEN = pages.path(pages.OPEN)
FULL = 38  # So many of these tests' rows fill a page.

FORMAT_1 = """\
776a0f06 {"format":1,"rows":3,"code":"JJLMV","last_number":12,\
"participant":{"label":12,"run":"run-ba9876543210","attempts":2,"trials":1,"curve":[48000]}}
69b2a5a4 ["run-0123456789ab","李明","JJLMV",1,61232,5,70,23,1,"touch"]
d7403a78 ["run-ba9876543210",12,"JJLMV",1,9000,1,12,23,0,"tilt"]
1e3b72c4 ["run-ba9876543210",12,"JJLMV",1,48000,3,51,23,1,"tilt"]
""".encode()


def attempt(time_ms=5000, finished=True, errors=2):
    course = SimpleNamespace(shortest_cells=23, choice="")
    return SimpleNamespace(
        time_ms=time_ms,
        errors=errors,
        path_cells=40,
        course=course,
        finished=finished,
        idle_ms=0,
        input=lambda: "tilt",
        route=lambda: "BCDFGH",
    )


class Stick:
    """What the firmware has in memory after it starts from this disk."""

    def __init__(self, disk=None):
        self.disk = disk or Disk()
        with self.mounted():
            self.store = Store()
            self.book = Logbook(self.store)

    def mounted(self):
        return self.disk.mounted(page_files)

    def write(self):
        with self.mounted():
            return self.store.write()

    def begin(self, code=CODE):
        self.book.begin(code)
        self.write()
        return self.book.participant.label

    def record(self, **measures):
        self.book.record(attempt(**measures))

    def play(self, count=1, **measures):
        for _ in range(count):
            self.record(**measures)
            stored = self.write()
        return stored

    def files(self):
        volume = self.disk.volume
        paths = [f"{pages.FOLDER}/{name}" for name in volume.listdir(pages.FOLDER)]
        with self.mounted():
            return {path: storage.read(path, 1 << 20) for path in paths}

    def put(self, path, data):
        with self.mounted():
            storage.write(path, data)

    def trials(self):
        return [(row[1], row[3], row[8]) for row in pages.rows(self.files())]

    def times(self):
        with self.mounted():
            return [(trial.trial, trial.time_ms) for trial in self.book.finished()]


@pytest.fixture
def stick():
    stick = Stick()
    stick.begin()
    return stick


def test_format_1_opens_and_goes_on():
    stick = Stick()
    stick.put(pages.path(7), FORMAT_1)
    stick = Stick(stick.disk)
    stick.play()
    assert pages.rows(stick.files()) == [
        ("run-0123456789ab", "李明", CODE, 1, 61232, 5, 70, 23, 1, "touch"),
        ("run-ba9876543210", 12, CODE, 1, 9000, 1, 12, 23, 0, "tilt"),
        ("run-ba9876543210", 12, CODE, 1, 48000, 3, 51, 23, 1, "tilt"),
        ("run-ba9876543210", 12, CODE, 2, 5000, 2, 40, 23, 1, "tilt"),
    ]
    assert stick.book.participant.curve == [48000, 5000]
    assert stick.times() == [(2, 5000), (1, 48000)]
    assert stick.files()[pages.path(7)] == FORMAT_1
    assert stick.begin() == 13


def test_an_unfinished_attempt_keeps_the_number_of_its_trial(stick):
    stick.play()
    stick.play(2, finished=False)
    stick.play()
    assert stick.trials() == [(1, 1, 1), (1, 2, 0), (1, 2, 0), (1, 2, 1)]
    assert stick.times() == [(2, 5000), (1, 5000)]


@pytest.mark.parametrize(("before", "files"), [(2, 1), (FULL, 2), (2 * FULL, 2)])
def test_a_cut_at_any_write_keeps_all_earlier_trials_and_repeats_none(stick, before, files):
    stick.play(before)
    sizes = {path: len(data) for path, data in stick.files().items() if path != OPEN}
    counts = set()
    for disk in stick.disk.cuts_during(stick.play)[::-7]:
        after = Stick(disk)
        assert len(after.trials()) - before in (0, 1)
        after.play(2)
        count = len(after.trials())
        assert after.trials() == [(1, trial, 1) for trial in range(1, count + 1)]
        assert [trial for trial, _ in after.times()] == list(range(count, 0, -1))
        counts.add(count - before)
    assert counts == {2, 3}
    assert len(stick.files()) == files
    assert len(stick.files().get(pages.path(1), b"")) >= sizes.get(
        pages.path(1), 0
    ) + page_files.FULL_PAGE_BYTES * (files - 1)


def test_a_page_that_a_cut_left_twice_counts_once(stick):
    stick.play(FULL)
    before = stick.files()[OPEN]
    stick.play()
    stick.put(OPEN, before)
    after = Stick(stick.disk)
    assert len(after.trials()) == FULL
    after.play()
    assert after.files()[pages.path(1)].count(b'"format"') == 2
    assert after.trials() == [(1, trial, 1) for trial in range(1, FULL + 2)]
    assert len(after.times()) == FULL + 1


def test_a_marker_that_fills_the_page_can_still_be_taken_back(stick):
    stick.play(FULL - 1)
    stick.book.mark(attempt(0, False, 0))
    stick.write()
    stick.play(2)
    assert stick.trials() == [(1, trial, 1) for trial in range(1, FULL + 2)]


def test_a_cut_leaves_an_attempt_as_nothing_as_interrupted_or_as_it_ended(stick):
    def play():
        stick.book.mark(attempt(0, False, 0))
        stick.write()
        stick.play()

    found = [
        [(trial.interrupted, trial.finished) for trial in pages.trials(Stick(disk).files())]
        for disk in stick.disk.cuts_during(play)
    ]
    assert [rows for rows, _ in groupby(found)] == [[], [(True, 0)], [(False, 1)]]


def test_a_cut_while_handing_on_never_reuses_a_number(stick):
    stick.play()
    for disk in stick.disk.cuts_during(stick.begin):
        after = Stick(disk)
        after.play()
        after.begin()
        after.play()
        rows = pages.rows(after.files())
        assert len({row[0] for row in rows}) == len({row[1] for row in rows})
        assert len({(row[0], row[3]) for row in rows}) == 3


def test_numbers_go_on_through_a_new_code_and_a_lost_save(stick):
    assert stick.begin("HJLMH") == 2
    stick.put(PATH, b"{")
    after = Stick(stick.disk)
    assert (after.book.code, after.book.participant.label, after.begin()) == ("HJLMH", 2, 3)


def test_going_back_continues_the_run_until_the_next_has_a_row(stick):
    stick.play()
    stick.begin()
    stick.book.go_back()
    stick.play()
    stick.begin()
    stick.play(finished=False)
    assert stick.book.previous is None
    assert stick.trials() == [(1, 1, 1), (1, 2, 1), (3, 1, 0)]


@pytest.mark.parametrize("seed", range(24))
def test_a_damaged_page_is_left_alone_and_nothing_is_repeated(stick, seed):
    chance = random.Random(seed)
    for _ in range(3):
        stick.begin()
        stick.play(2)
    sound = stick.files()
    damaged = bytearray(sound[OPEN])
    at = chance.randrange(len(damaged) - 1)
    if seed % 3:
        damaged[at] ^= 1 << chance.randrange(8)
    else:
        del damaged[at:]
    stick.put(OPEN, bytes(damaged))
    after = Stick(stick.disk)
    if not after.book.participant:
        after.begin(after.book.code)
    after.play()
    files = after.files()
    assert files[pages.path(1)] == damaged
    assert pages.rows({OPEN: files[OPEN]})[0][1:4] in [(4, CODE, 3), (5, CODE, 1)]
    rescued = pages.rows({OPEN: bytes(damaged)})
    assert set(rescued) <= set(pages.rows(sound))
    assert len(rescued) >= (4 if seed % 3 else 0)


def test_damage_to_a_file_of_many_pages_is_noticed_and_invents_no_trial(stick):
    for page in range(3):
        for row in range(FULL):
            stick.record(time_ms=page * FULL + row)
        stick.write()
    stick.play()
    data = stick.files()[pages.path(1)]
    whole, chance = pages.rows({OPEN: data}), random.Random(1)
    assert (len(pages.split(data)), len(whole)) == (2, 3 * FULL)
    for _ in range(100):
        at = chance.randrange(1, len(data) - 1)
        changed = bytes([data[at] ^ 1 << chance.randrange(8)])
        damaged = data[:at] + chance.choice([b"", changed]) + data[at + 1 :]
        rescued = pages.rows({OPEN: damaged})
        assert set(rescued) <= set(whole) and len(rescued) >= len(whole) - 2
        assert not all(page.is_whole for page in pages.split(damaged))


def test_with_the_save_and_the_heading_both_lost_the_rows_give_the_count(stick):
    stick.begin()
    stick.play()
    stick.put(OPEN, b"x" + stick.files()[OPEN][1:])
    stick.put(PATH, b"")
    assert Stick(stick.disk).begin() == 3


@pytest.mark.parametrize("heading", [pages.line({"format": pages.FORMAT + 1}), b"lost"])
def test_a_newer_page_is_kept_as_it_is(stick, heading):
    newer = heading + b"\n" + pages.line(["anything"]) + b"\n"
    stick.put(OPEN, newer)
    after = Stick(stick.disk)
    assert after.begin() == 2
    after.play(FULL + 1)
    assert after.files()[pages.path(1)] == newer
    assert after.trials() == [(2, trial, 1) for trial in range(1, FULL + 2)]


def test_other_files_in_the_folder_are_ignored(stick):
    stick.play()
    for name in "draft", "notes.txt", "000009.txt.bak":
        stick.put(f"{pages.FOLDER}/{name}", b"?")
    after = Stick(stick.disk)
    after.play()
    assert after.trials() == [(1, 1, 1), (1, 2, 1)]


def test_rows_wait_in_memory_while_the_disk_is_full(stick):
    stick.play(3)
    stick.disk.fill()
    assert not stick.play(70)
    assert stick.book.is_behind
    assert len(stick.trials()) == 3
    for number in range(5):
        stick.disk.volume.remove(f"data/filler{number}")
    assert stick.play()
    assert stick.trials() == [(1, trial, 1) for trial in range(1, 75)]


@pytest.mark.parametrize("trials_each", [2, 10_000])
def test_ten_thousand_trials_fit_in_a_few_files_and_a_start_reads_one_block(trials_each):
    stick = Stick(Disk(blocks=256))  # a sixth of the stick's
    for count in range(10_000):
        if count % trials_each == 0:
            stick.book.begin(CODE)
        stick.record(time_ms=100_000 + count)
        if count % FULL == 0:
            assert stick.write()
    assert stick.write()
    files = stick.files()
    assert len(pages.rows(files)) == 10_000
    assert len(files) <= 8 and len(files[OPEN]) <= BLOCK
    with mock.patch.object(stick.disk.volume, "listdir", side_effect=AssertionError):
        after = Stick(stick.disk)
    first_ms = 110_000 - trials_each
    assert after.times() == [(trial + 1, first_ms + trial) for trial in reversed(range(trials_each))]
    person = after.book.participant
    assert person.curve == list(range(first_ms, 110_000, person.spacing()))
    assert len(person.curve) <= 40
