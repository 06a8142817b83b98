"""Lab: scrolling with the sound on, and a stick with a few trials against one with ten thousand."""

import random
from collections.abc import Iterator
from typing import Any

from bench.measurement import Measurement
from bench.player import Player
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.lab import code, pages
from marble.lab.participant import Participant
from marble.store.save import PATH, Save

TITLE = "Lab, estimated on the stick"

_MANY_TRIALS = 10_000
_FEW_TRIALS = 120
_PAGE_ROWS = 40  # so that both sticks have as many on their newest page
_SCROLLED_PIXELS = 7000  # a frame that sends more has moved the board, in fog or out of it
_SLOW_NANOSECONDS = 20
_IN_TRIAL = "hasattr(game.scene, 'run')"


def rows(bench: Bench) -> Iterator[Row]:
    chance = random.Random(bench.seed)
    for name, fog in ("Scrolling", False), ("Scrolling in fog", True):
        yield from _scrolling(bench, chance, name, code.make(chance.randrange(code.MAZES), fog=fog).code)
    class_code = code.make(chance.randrange(code.MAZES)).code
    for trials in _FEW_TRIALS - 1, _MANY_TRIALS - 1:
        yield from _storing(bench, chance, class_code, trials)
    with _rig(bench, chance, class_code, 0, nanoseconds=_SLOW_NANOSECONDS) as rig:
        play = _roam(rig, chance, "", 10)
    slow = f"At {_SLOW_NANOSECONDS} ns an instruction"
    yield Row(f"{slow}: scrolling", _scrolled(play).frame_rate_hz, "fps")
    yield Row(f"{slow}: sound gaps", play.sound_gaps, at_most=0)


def _scrolling(bench: Bench, chance: random.Random, name: str, class_code: str) -> Iterator[Row]:
    with _rig(bench, chance, class_code, 0) as rig:
        play = _roam(rig, chance, name, 15 if bench.quick else 120)
        yield Row(f"{name}: frames that move the board", _scrolled(play).frame_rate_hz, "fps", at_least=50)
        yield Row(f"{name}: longest frame", play.longest_frame_ms, "ms", at_most=25)
        yield Row(f"{name}: garbage", play.garbage_bytes, "bytes", at_most=0)
        yield Row(f"{name}: flash writes", play.flash_writes, at_most=0)
        Player(rig, chance).win(4)
        rig.run(2000)
        rig.click("A")
        rig.run(500)
        yield Row(f"{name}: sound gaps, goal and next trial included", rig.gaps, at_most=0)


def _storing(bench: Bench, chance: random.Random, class_code: str, trials: int) -> Iterator[Row]:
    """All by one participant, which is the worst case for the list and the curve."""
    name = f"Trial {trials + 1:,}"
    with _rig(bench, chance, class_code, trials, boot=False) as rig:
        rig.boot()
        yield Row(f"{name}: `main.py` to Lab's first screen", rig.now_ms / 1000, "s")
        with rig.measure("Building the maze"):
            start_ms = rig.response_ms("A", until=_IN_TRIAL)
        yield Row(f"{name}: building the maze", start_ms, "ms")
        _unmute(rig)
        with rig.measure() as arrival:
            Player(rig, chance).win(3)
            while rig.eval("game.store.pending"):
                rig.frames(1)
        yield Row(f"{name}: storing it", arrival.longest_frame_ms, "ms")
        with rig.measure("Goal screen") as result:
            while rig.eval(_IN_TRIAL):
                rig.frames(1)
        yield Row(f"{name}: drawing the goal screen", result.longest_frame_ms, "ms")
        rig.run(1000)
        yield Row(f"{name}: on to the next", rig.response_ms("A", until=_IN_TRIAL), "ms")
        yield Row(f"{name}: sound gaps", rig.gaps, at_most=0)


def _roam(rig: Rig, chance: random.Random, name: str, seconds: int) -> Measurement:
    rig.click("A")
    _unmute(rig)
    player = Player(rig, chance)
    rig.exec("game.scene.run.goal = 0")  # where there are loops, the way to a cell can lead over the goal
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


def _rig(bench: Bench, chance: random.Random, class_code: str, trials: int, **options: Any) -> Rig:
    """A stick that starts in Lab, after one participant's trials."""
    save = Save()
    save.boot = "lab"
    files = {PATH: save.encode()}
    person = Participant(1)
    for page, first in enumerate(range(0, trials + 1, _PAGE_ROWS), 1):
        lines = []
        for trial in range(first + 1, min(first + _PAGE_ROWS, trials) + 1):
            time_ms = 20_000 + 100_000 // trial + chance.randrange(9000)
            lines.append(pages.line((person.run, 1, class_code, trial, time_ms, 3, 60, 40, 1, "tilt")))
            person.add(time_ms, True)
        files[pages.path(page)] = pages.encode(class_code, 1, person.fields(), lines)
    return bench.rig(files, **options)
