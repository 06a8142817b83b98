"""Classic, with its music and knocks, on a library and tilts that `--seed` chooses."""

import math
import random
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bench.measurement import Measurement
from bench.native_code import native_bytes
from bench.player import Player
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.store.save import PATH, Save, record_key
from marblestick import staging
from marblestick.workshop import picking
from marblestick.workshop.formats import library

TITLE = "Classic, estimated on the stick"

_LIBRARY_SIZE = 100
_LIBRARY_SEED = 90_210  # plus the bench's own
_OTHER_MODES = ("calm", "journey", "lab", "screensaver")
_SLOW_NANOSECONDS = 20
_CELEBRATION_MS = 1500
_KNOCK_APART_MS = 150
_SAMPLE_US = 1_000_000 / 32_000

# A new mount forgets which blocks are free, as a new start does.
_EARLIER_SAVE = f"""
import flashbdev, os, vfs
with open('data/draft', 'wb') as draft: draft.write(open({PATH!r}, 'rb').read())
os.rename('data/draft', {PATH!r})
vfs.umount('/'); vfs.mount(vfs.VfsLfs2(flashbdev.bdev), '/'); os.chdir('/')
"""

_RESPONSE_TARGETS_MS = {
    "Restart": 50,
    "Open the menu": None,
    "Menu step": 50,
    "Resume": None,
    "Next maze": 150,
}


def rows(bench: Bench) -> Iterator[Row]:
    classic = _Classic(bench)
    yield from classic.play()
    yield Row("Processor halted, with another pose as flat", classic.held_up_percent(), "%", at_least=51)
    yield Row("Processor halted in the menu", classic.menu_percent(), "%", at_least=78)
    yield from classic.ghost()
    yield Row("Knock heard after the hit", classic.knock_ms(), "ms", at_most=50)
    yield from classic.screens()
    yield Row("The first save after an install", classic.first_save_ms(has_saved=False), "ms")
    yield Row("The first save after a later start", classic.first_save_ms(has_saved=True), "ms", at_most=200)
    yield from classic.slow_board()
    yield from classic.memory()


class _Classic:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._chance = random.Random(bench.seed)
        self._rounds = 1 if bench.quick else 4
        seed = _LIBRARY_SEED + bench.seed
        self._library = library.write(picking.pick("mix", _LIBRARY_SIZE, seed), seed, "mix")

    def play(self) -> Iterator[Row]:
        seconds, span = (20, "20 seconds") if self._bench.quick else (600, "10 minutes")
        with self._rig() as rig, rig.measure("Play") as play:
            Player(rig, self._chance).roam(seconds * 1000)
        yield Row("Sense, step, draw", play.frame_rate_hz, "Hz", at_least=120)
        yield Row("Longest time between sensor reads", play.longest_sensor_gap_ms, "ms", at_most=12)
        yield Row("Longest frame", play.longest_frame_ms, "ms")
        yield Row("Processor halted, the ball always moving", _moving(play).halted_percent, "%", at_least=53)
        yield Row("Tilt to pixels sent, 99th percentile", play.tilt_to_pixels_ms, "ms", at_most=12)
        yield Row(f"Garbage in {span} of play", play.garbage_bytes, "bytes", at_most=0)
        probes = 16 * (seconds // 60)  # Once a minute, `loop.heap` takes a block and frees it.
        yield Row("Call frames taken from the heap meanwhile", play.heap_frame_bytes, "bytes", at_most=probes)
        yield Row("Sound gaps in play", play.sound_gaps, at_most=0)

    def held_up_percent(self) -> float:
        """Return the halted share with another pose as flat, where each frame also reads the IMU's Z axis."""
        with self._rig() as rig:
            rig.exec("game.change('level', [0, 40, 1023])")
            rig.run(10_000)
            with rig.measure() as play:
                Player(rig, self._chance).roam(10_000 * self._rounds)
        return _moving(play).halted_percent

    def menu_percent(self) -> float:
        with self._rig() as rig:
            rig.hold("A")
            with rig.measure() as resting:
                rig.run(2000)
        return resting.halted_percent

    def ghost(self) -> Iterator[Row]:
        with self._rig(mazes="number", maze_number=_LIBRARY_SIZE) as rig:
            Player(rig, self._chance).win(20 if self._bench.quick else None)
            record_ms = rig.eval("game.scene.run.time_ms")
            rig.run(_CELEBRATION_MS)
            rig.click("A")
            with rig.measure("Racing a ghost") as race:
                Player(rig, self._chance).roam(min(record_ms, 10_000 * self._rounds))
        yield Row("Racing a ghost: processor halted", _moving(race).halted_percent, "%", at_least=40)
        yield Row("Racing a ghost: tilt to pixels sent", race.tilt_to_pixels_ms, "ms", at_most=13)
        yield Row("Racing a ghost: garbage", race.garbage_bytes, "bytes", at_most=0)

    def knock_ms(self) -> float:
        """Return the worst delay of a knock: until the sound differs from the same play without it."""
        angles = [self._chance.uniform(0, math.tau) for _ in range(10 * self._rounds)]
        hits_us, knocking = self._rattle(angles, knocks=True)
        _, plain = self._rattle(angles, knocks=False)
        heard_us = [
            start_us + _first_difference(block, other) * _SAMPLE_US
            for (start_us, _, block), (_, _, other) in zip(knocking, plain, strict=False)
            if block != other
        ]
        delays_us = [
            min((heard - hit for heard in heard_us if heard > hit), default=math.inf) for hit in hits_us
        ]
        return max(delays_us, default=math.nan) / 1000

    def screens(self) -> Iterator[Row]:
        with self._rig() as rig:
            times_ms = self._tour(rig, self._rounds)
            for name, target in _RESPONSE_TARGETS_MS.items():
                yield Row(name, times_ms[name], "ms", at_most=target)
            yield Row("Sound gaps across restart, menu, win and next maze", rig.gaps, at_most=0)
        with self._rig(mazes="endless") as rig:
            times_ms = self._tour(rig, self._rounds, profiled=("Next maze",))
            yield Row("Endless: next maze", times_ms["Next maze"], "ms", at_most=150)
            yield Row("Endless: sound gaps", rig.gaps, at_most=0)

    def first_save_ms(self, has_saved: bool) -> float:
        """Return how long the game stands still at its first save, when littlefs looks for free blocks."""
        with self._rig(boot=False) as rig:
            if has_saved:
                rig.exec(_EARLIER_SAVE)
            rig.boot()
            rig.hold("A")
            rig.exec("game.change('volume', 3)")
            with rig.measure("The first save" if has_saved else "") as saving:
                rig.run(1000)
        return saving.longest_frame_ms

    def slow_board(self) -> Iterator[Row]:
        with self._rig(nanoseconds=_SLOW_NANOSECONDS) as rig:
            player = Player(rig, self._chance)
            while not rig.eval("game.scene.run.time_ms"):  # the clock counts the ball's steps, once it is off
                player.roam(100)
            before_ms = rig.eval("game.scene.run.time_ms")
            with rig.measure() as play:
                player.roam(10_000 * self._rounds)
            speed = 100 * (rig.eval("game.scene.run.time_ms") - before_ms) / play.duration_ms
            self._tour(rig, self._rounds, profiled=())
            gaps = rig.gaps
        with self._rig(nanoseconds=_SLOW_NANOSECONDS, mazes="endless") as rig:
            self._tour(rig, 1, profiled=())
            gaps += rig.gaps
        slow = f"At {_SLOW_NANOSECONDS} ns an instruction"
        yield Row(f"{slow}: frame rate", play.frame_rate_hz, "Hz")
        yield Row(f"{slow}: speed of the ball", speed, "%", at_least=99.5, at_most=100.5)
        yield Row(f"{slow}: sound gaps, in all of the above", gaps, at_most=0)

    def memory(self) -> Iterator[Row]:
        with self._rig(boot=False, trace_heap=True) as rig:
            with rig.measure() as classic:
                rig.boot()
                self._tour(rig, 1, profiled=())
            with rig.measure() as every_mode:
                for mode in _OTHER_MODES:
                    rig.exec(f"game.open_mode({mode!r})")
                    rig.run(500)
                    rig.click("A")
                    rig.run(500)
        yield Row("Peak heap", classic.peak_heap_bytes / 1000, "kB")
        yield Row("Peak heap, on opening every other mode too", every_mode.peak_heap_bytes / 1000, "kB")
        native = native_bytes(staging.modules(self._bench.stage))
        yield Row("Native code, all modes together", native / 1000, "kB", at_most=96)

    def _rig(self, mazes: str = "all", maze_number: int = 1, **options: Any) -> Rig:
        """Return a stick that has been played on: its save holds a hundred records."""
        save = Save()
        save.mazes, save.maze_number = mazes, maze_number
        save.best = {record_key(bytes([number])): 20_000 + number for number in range(100)}
        return self._bench.rig({"marble/maze_library.py": self._library, PATH: save.encode()}, **options)

    def _tour(
        self, rig: Rig, rounds: int, profiled: tuple[str, ...] = (*_RESPONSE_TARGETS_MS, "Win")
    ) -> dict[str, float]:
        """Restart, walk round the menu, win and go on. Return the worst time that each response took."""
        times_ms: defaultdict[str, list[float]] = defaultdict(list)

        def respond(name: str, button: str, until: str | None = None, hold: bool = False) -> None:
            with rig.measure(name if name in profiled and not times_ms[name] else ""):
                times_ms[name].append(rig.response_ms(button, hold, until))

        for _ in range(rounds):
            player = Player(rig, self._chance)
            while not rig.eval("game.scene.run.time_ms"):
                player.roam(1000)
            respond("Restart", "A", "game.scene.run.time_ms == 0")
            player.roam(1000)
            respond("Open the menu", "A", "game.scene is not game.playing", hold=True)
            for _ in range(rig.eval("len(game.scene.entries())")):
                respond("Menu step", "B")
            respond("Resume", "A", "game.scene is game.playing")
            player.win(4 if self._bench.quick else None)
            with rig.measure("Win" if "Win" in profiled and not times_ms["Next maze"] else ""):
                rig.run(_CELEBRATION_MS)
            respond("Next maze", "A", "not game.scene.run.finished")
        return {
            name: max(times, key=lambda ms: math.inf if math.isnan(ms) else ms)
            for name, times in times_ms.items()
        }

    def _rattle(
        self, angles: list[float], knocks: bool
    ) -> tuple[list[float], list[tuple[int, float, bytes]]]:
        """Throw the ball about. Return when each hit out of silence was sensed, and the blocks played."""
        hits_us, last_us = [], -math.inf
        with self._rig() as rig:
            if not knocks:
                rig.exec("game.sound.knock = lambda impact: None")
            for angle in angles:
                rig.tilt(0.7 * math.cos(angle), 0.7 * math.sin(angle))
                for _ in range(50):
                    with rig.measure() as frame:
                        rig.frames(1)
                    if rig.eval("game.scene.run.ball.impact"):
                        hit_us = frame.recorded[0].sensor_reads[0]
                        if hit_us > last_us + _KNOCK_APART_MS * 1000:
                            hits_us.append(hit_us)
                        last_us = hit_us
            rig.run(_KNOCK_APART_MS)
            return hits_us, rig.stick.listen()


def _first_difference(block: bytes, other: bytes) -> int:
    pairs = zip(array("h", block), array("h", other), strict=True)
    return next(index for index, (one, another) in enumerate(pairs) if one != another)


def _moving(play: Measurement) -> Measurement:
    """Return only the frames that had something to draw."""
    return Measurement([frame for frame in play.recorded if frame.pixels])
