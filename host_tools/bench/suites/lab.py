"""Lab's scrolling with the sound on, each design's start, and a stick with 10,000 trials."""

import random
from collections.abc import Iterator
from typing import Any

from bench.measurement import Measurement
from bench.player import Player
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.lab import code, pages
from marble.lab.experiment import INSIGHT, LEARNING, TRANSFER
from marble.lab.page_files import FULL_PAGE_BYTES
from marble.lab.participant import Participant
from marble.lab.trial import Trial
from marble.store.save import PATH, Save

TITLE = "Lab, estimated on the stick"

_ENDLESS = "HJLMH"  # Only a five-letter code lets one participant run so many trials.
_SLOWEST = "TJMXRMRMH"  # Of all codes, this one searches longest for its mazes.
_READING_MS = 3000
_SHORT_ROAM_SECONDS = 30  # The ball can take half of that to get where the board scrolls.
_PAGE_ROWS = 20
_FILE_PAGES = 40
_SCROLLED_PIXELS = 7000  # A frame that sends more has moved the board, in fog or out of it.
_SLOW_NANOSECONDS = 20
# littlefs upgrades a new image at its first change. The new mount forgets which blocks that found free.
_USE_ONCE = """
import flashbdev, os, vfs
os.mkdir('new'); os.rmdir('new')
vfs.umount('/'); vfs.mount(vfs.VfsLfs2(flashbdev.bdev), '/'); os.chdir('/')
"""
_IN_TRIAL = "hasattr(game.scene, 'run')"


def rows(bench: Bench) -> Iterator[Row]:
    chance = random.Random(bench.seed)
    number = chance.randrange(code.MAZES)
    for name, fog, least_fps in ("Scrolling", False, 50), ("Scrolling in fog", True, 58):
        yield from _scrolling(bench, chance, name, code.make(number, fog=fog).code, least_fps)
    for design in LEARNING, TRANSFER, INSIGHT:
        yield from _starting(bench, design.title(), code.make(number, design=design).for_group("A").code)
    yield from _starting(bench, "The slowest code", _SLOWEST)
    for count in 120, 10_000:
        yield from _storing(bench, chance, f"Trial {count:,}", _stored(chance, count - 1, _FILE_PAGES))
    yield from _upgraded(bench, _stored(chance, 9999, 1, 44))
    with _rig(bench, code.make(number).code, nanoseconds=_SLOW_NANOSECONDS) as rig:
        play = _roam(rig, chance, "", _SHORT_ROAM_SECONDS)
    slow = f"At {_SLOW_NANOSECONDS} ns an instruction"
    yield Row(f"{slow}: scrolling", _scrolled(play).frame_rate_hz, "fps")
    yield Row(f"{slow}: sound gaps", play.sound_gaps, at_most=0)


def _starting(bench: Bench, name: str, class_code: str) -> Iterator[Row]:
    """Time the first trial after power-on. Its maze is made while the first screen is read."""
    with _rig(bench, class_code) as rig:
        with rig.measure(name):
            start_ms = _release_ms(rig)
        yield Row(f"{name}: A to the first trial, pressed at once", start_ms, "ms")
    with _rig(bench, class_code) as rig:
        with rig.measure() as reading:
            rig.run(_READING_MS)
        yield Row(f"{name}: longest frame on the first screen", reading.longest_frame_ms, "ms", at_most=200)
        with rig.measure() as start:
            start_ms = rig.response_ms("A", until=_IN_TRIAL)
            rig.run(100)
        yield Row(f"{name}: A to the maze, after 3 s of reading", start_ms, "ms", at_most=150)
        yield Row(f"{name}: then the ball waits for the first write", start.longest_frame_ms, "ms")


def _scrolling(
    bench: Bench, chance: random.Random, name: str, class_code: str, least_fps: int
) -> Iterator[Row]:
    with _rig(bench, class_code) as rig:
        play = _roam(rig, chance, name, _SHORT_ROAM_SECONDS if bench.quick else 120)
        yield Row(
            f"{name}: frames that move the board", _scrolled(play).frame_rate_hz, "fps", at_least=least_fps
        )
        yield Row(f"{name}: longest frame", play.longest_frame_ms, "ms", at_most=25)
        yield Row(f"{name}: garbage", play.garbage_bytes, "bytes", at_most=0)
        yield Row(f"{name}: flash writes", play.flash_writes, at_most=0)
        Player(rig, chance).win(4)
        rig.run(2000)
        rig.click("A")
        rig.run(500)
        yield Row(f"{name}: sound gaps, goal and next trial included", rig.gaps, at_most=0)


def _storing(bench: Bench, chance: random.Random, name: str, files: dict[str, bytes]) -> Iterator[Row]:
    """Time a trial that fills the open page, and the next, which files that page away."""
    with _rig(bench, _ENDLESS, files, boot=False) as rig:
        with rig.measure(f"{name}: start-up"):
            rig.boot()
        yield Row(f"{name}: `main.py` to Lab's first screen", rig.now_ms / 1000, "s", at_most=1.4)
        with rig.measure(f"{name}: starting it"):
            start_ms = _release_ms(rig)
        yield Row(f"{name}: A to the trial, with the first write after the start", start_ms, "ms")
        _unmute(rig)
        with rig.measure() as arrival:
            Player(rig, chance).win(3)
            while rig.eval("game.store.pending"):
                rig.frames(1)
        yield Row(f"{name}: storing it", arrival.longest_frame_ms, "ms", at_most=300)
        with rig.measure(f"{name}: goal screen") as result:
            while rig.eval(_IN_TRIAL):
                rig.frames(1)
        yield Row(f"{name}: drawing the goal screen", result.longest_frame_ms, "ms")
        rig.run(1000)
        yield Row(f"{name}: on to the next, filing a full page", _release_ms(rig), "ms")
        yield Row(f"{name}: sound gaps", rig.gaps, at_most=0)


def _upgraded(bench: Bench, files: dict[str, bytes]) -> Iterator[Row]:
    """Time a stick with a file for each page, as 0.1.0 leaves it until `pull --clear`."""
    name = "10,000 trials from 0.1.0"
    with _rig(bench, _ENDLESS, files) as rig:
        yield Row(f"{name}: `main.py` to Lab's first screen", rig.now_ms / 1000, "s", at_most=1.4)
        yield Row(f"{name}: A to the first trial", _release_ms(rig), "ms")
    files[pages.path(len(files))] = files.pop(pages.path(pages.OPEN))
    with _rig(bench, _ENDLESS, files) as rig:
        yield Row(f"{name}: a start before the first new trial", rig.now_ms / 1000, "s")


def _release_ms(rig: Rig) -> float:
    """Click A, and return the time until the trial's ball is free to roll."""
    return rig.response_ms("A", until=f"{_IN_TRIAL} and not game.scene.is_held")


def _roam(rig: Rig, chance: random.Random, name: str, seconds: int) -> Measurement:
    rig.click("A")
    _unmute(rig)
    player = Player(rig, chance)
    rig.exec("game.scene.run.goal = 0")  # Where there are loops, the way to a cell can lead over the goal.
    with rig.measure(name) as play:
        player.roam(seconds * 1000)
    rig.exec("game.scene.run.goal = game.scene.run.course.goal")
    return play


def _unmute(rig: Rig) -> None:
    rig.run(500)
    rig.click("B")
    rig.run(200)


def _scrolled(play: Measurement) -> Measurement:
    return Measurement([frame for frame in play.recorded if frame.pixels > _SCROLLED_PIXELS])


def _stored(
    chance: random.Random, count: int, file_pages: int, page_rows: int = _PAGE_ROWS
) -> dict[str, bytes]:
    """Return the files of one participant's trials, which is the worst case for the list and the curve."""
    person, lines = Participant(1), []
    for number in range(1, count + 1):
        time_ms = 20_000 + 100_000 // number + chance.randrange(9000)
        trial = Trial(person.run, 1, _ENDLESS, number, time_ms, 3, 60, 40, 1, "tilt", "", 0, "", "BCDFG" * 14)
        lines.append(pages.row(trial))
        person.add(trial)
    open_rows: list[bytes] = []
    while sum(map(len, open_rows)) + len(lines[-1]) < FULL_PAGE_BYTES:
        open_rows.insert(0, lines.pop())
    full = [
        pages.encode(_ENDLESS, 1, None, lines[at : at + page_rows]) for at in range(0, len(lines), page_rows)
    ]
    starts = range(0, len(full), file_pages)
    files = {pages.path(number): b"".join(full[at : at + file_pages]) for number, at in enumerate(starts, 1)}
    return files | {pages.path(pages.OPEN): pages.encode(_ENDLESS, 1, person.fields(), open_rows, len(files))}


def _rig(
    bench: Bench, class_code: str, files: dict[str, bytes] | None = None, boot: bool = True, **options: Any
) -> Rig:
    """Return a stick that starts in Lab."""
    save = Save()
    save.boot, save.lab = "lab", {"code": class_code, "last_number": 1}
    first = {pages.path(pages.OPEN): pages.encode(class_code, 1, Participant(1).fields(), [])}
    rig = bench.rig({PATH: save.encode()} | (files or first), boot=False, **options)
    rig.exec(_USE_ONCE)
    if boot:
        rig.boot()
    return rig
