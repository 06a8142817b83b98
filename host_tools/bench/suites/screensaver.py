"""The screensaver: its frame rate in each view and phase, its start, and its memory."""

import time
from collections.abc import Iterator

from bench.measurement import Measurement
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marblestick.sim import Simulator

TITLE = "Screensaver, estimated on the stick"

_PHASES = ("CARVED", "RISING", "WALKING", "SINKING")
_MENU_STEPS = 4  # down to Screensaver
# Seeds of rounds that meet rocks: one of the usual length, and a short one.
_USUAL_ROUND = 26
_SHORT_ROUND = 102
_NAMES = (
    "from marble.screensaver.round import Round; from marble.screensaver.show import *; saver = game.scene"
)


def rows(bench: Bench) -> Iterator[Row]:
    with bench.rig() as rig:
        _go_to_entry(rig)
        start_ms = rig.response_ms("A", until="type(game.scene).__name__ == 'Screensaver'")
        yield Row("From the menu to the first picture", start_ms, "ms", at_most=1000)
        plain, plain_rate = _watch(rig, _SHORT_ROUND if bench.quick else _USUAL_ROUND, "first person")
        rig.click("B")
        with_map, map_rate = _watch(rig, _SHORT_ROUND, "with the map")
        yield Row("Walking in first person, 121 rays", plain_rate, "fps", at_least=40)
        yield Row("Walking with the map", map_rate, "fps")
        longest_ms = max(plain.longest_frame_ms, with_map.longest_frame_ms)
        yield Row("Longest frame, from rising to sinking", longest_ms, "ms", at_most=40)
        yield Row("Garbage meanwhile", plain.garbage_bytes + with_map.garbage_bytes, "B", at_most=0)
        yield _heap_growth(rig, 10 if bench.quick else 100)
    yield _browser_rate(bench)


def _watch(rig: Rig, seed: int, name: str) -> tuple[Measurement, float]:
    """A whole round in 3D, and the frame rate of its walking."""
    _begin(rig, seed)
    _skip_to(rig, "RISING")
    walks = []
    with rig.measure(f"Screensaver, {name}") as whole:
        while rig.eval("saver.show.phase != SINKING or saver.show.standing() > 500"):
            is_walking = rig.eval("saver.show.phase == WALKING")
            with rig.measure() as part:
                rig.frames(4)
            walks += [part] * is_walking
    return whole, 1000 * sum(part.frames for part in walks) / sum(part.duration_ms for part in walks)


def _heap_growth(rig: Rig, rounds: int) -> Row:
    """Each round is seen once in each phase. Rounds differ in size, so the last is always the same."""

    def heap_after(count: int) -> int:
        for _ in range(count):
            _glimpse(rig, "OVER", *_PHASES)
        rig.exec(f"saver.play_round(Round({_SHORT_ROUND}, False))")
        _glimpse(rig, *_PHASES)
        return rig.heap_used()

    before = heap_after(3)
    return Row(f"Heap growth over {rounds} rounds", heap_after(rounds) - before, "B", at_most=0)


def _glimpse(rig: Rig, *phases: str) -> None:
    for phase in phases:
        _skip_to(rig, phase)
        rig.frames(2)


def _browser_rate(bench: Bench) -> Row:
    with Simulator(bench.stage) as sim:
        sim.boot()
        _go_to_entry(sim)
        sim.click("A")
        _begin(sim, _USUAL_ROUND)
        _skip_to(sim, "WALKING")
        frames = 100 if bench.quick else 500
        began = time.perf_counter()
        sim.frames(frames)
        rate = frames / (time.perf_counter() - began)
    return Row("First person in WebAssembly, measured on this computer", rate, "fps", at_least=30)


def _go_to_entry(stick: Rig | Simulator) -> None:
    stick.hold("A")
    for _ in range(_MENU_STEPS):
        stick.click("B")


def _begin(stick: Rig | Simulator, seed: int) -> None:
    stick.exec(f"{_NAMES}; saver.play_round(Round({seed}, False))")
    stick.frames(150)  # the strips are made meanwhile
    _skip_to(stick, "CARVED")
    stick.frames(1)


def _skip_to(stick: Rig | Simulator, phase: str) -> None:
    stick.exec(f"while saver.show.phase != {phase}: saver.show.advance(250)")
