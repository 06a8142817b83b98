"""The screensaver: its frame rate in each view and phase, its start, and its memory."""

import time
from collections.abc import Iterator

from marblestick.bench.measurement import Measurement
from marblestick.bench.rig import Rig
from marblestick.bench.session import Bench
from marblestick.bench.table import Row
from marblestick.sim import Simulator

TITLE = "Screensaver, estimated on the stick"

_HEAP_KB = 2048
_MENU_STEPS = 4  # down to Screensaver
_SEED = 4
_NAMES = (
    "from marble.screensaver.round import Round; from marble.screensaver.show import *; saver = game.scene"
)


def rows(bench: Bench) -> Iterator[Row]:
    with bench.rig(heap_kb=_HEAP_KB) as rig:
        _go_to_entry(rig)
        start_ms = rig.response_ms("A", until="type(game.scene).__name__ == 'Screensaver'")
        yield Row("From the menu to the first picture", start_ms, "ms", at_most=1000)
        _begin(rig)
        yield from _frame_rows(rig, 4 if bench.quick else 15)
        yield _heap_growth(rig, 10 if bench.quick else 100)
    yield _browser_rate(bench)


def _frame_rows(rig: Rig, seconds: int) -> Iterator[Row]:
    rising = _measure(rig, "RISING", 1500)
    walk = _measure(rig, "WALKING", 1000 * seconds)
    rock = _measure(rig, "TOUCHING", 1300)
    rig.click("B")
    with_map = _measure(rig, "WALKING", 500 * seconds)
    smiley = _measure(rig, "ARRIVED", 2200)
    yield Row("First person, 240 rays", walk.frame_rate_hz, "fps", at_least=40)
    yield Row("With the map", with_map.frame_rate_hz, "fps")
    parts = rising, walk, rock, with_map, smiley
    longest_ms = max(part.longest_frame_ms for part in parts)
    yield Row("Longest frame, with things, rolls and moving walls", longest_ms, "ms", at_most=40)
    yield Row("Garbage from rising to sinking", sum(part.garbage_bytes for part in parts), "B", at_most=0)


def _heap_growth(rig: Rig, rounds: int) -> Row:
    """Each round is seen once in every phase."""

    def heap_after(count: int) -> int:
        for _ in range(count):
            for phase in "CARVED", "RISING", "WALKING", "SINKING", "OVER":
                _skip_to(rig, phase)
                rig.frames(1)
        rig.exec(f"saver.play_round(Round({_SEED}, False))")
        rig.frames(2)
        return rig.heap_used()

    before = heap_after(3)
    return Row(f"Heap growth over {rounds} rounds", heap_after(rounds) - before, "B", at_most=0)


def _browser_rate(bench: Bench) -> Row:
    with Simulator(bench.stage) as sim:
        sim.boot()
        _go_to_entry(sim)
        sim.click("A")
        _begin(sim)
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


def _begin(stick: Rig | Simulator) -> None:
    stick.exec(f"{_NAMES}; saver.play_round(Round({_SEED}, False))")
    stick.run(3000)  # the strips are made meanwhile
    _skip_to(stick, "CARVED")
    stick.frames(1)


def _skip_to(stick: Rig | Simulator, phase: str) -> None:
    stick.exec(f"while saver.show.phase != {phase}: saver.show.advance(250)")


def _measure(rig: Rig, phase: str, duration_ms: int) -> Measurement:
    _skip_to(rig, phase)
    with rig.measure(f"Screensaver, {phase.lower()}") as measurement:
        rig.run(duration_ms)
    return measurement
