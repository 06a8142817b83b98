"""The 3D maze's frame rate in each view and by hand, its pauses, its memory, and an edit in the trap.

The benchmark's interpreter has no thread to send while it paints, so its frame rates are below the stick's.
"""

import math
import time
from collections.abc import Iterator

from bench.measurement import Frame, Measurement
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.screensaver.show import CARVED, CARVING, RISING, SINKING, STEERING, WALKING
from marblestick.sim import Simulator

TITLE = "3D maze, estimated on the stick"

_LEAST_FPS = 36  # without the thread, which gives an emulated ESP32-S3 over 55
_PHASES = ("CARVED", "RISING", "WALKING", "SINKING")
_VIEWS = ("in first person", "with the map", "from above")
# These are seeds of rounds that meet rocks: one of the usual length, and a short one.
_USUAL_ROUND = 26
_SHORT_ROUND = 102
_NAMES = "from marble.screensaver.round import *; from marble.screensaver.show import *"

_Watched = list[tuple[Frame, int, bool]]
"""Each frame is listed with its phase, and with whether the picture moves."""


def rows(bench: Bench) -> Iterator[Row]:
    with bench.rig() as rig:
        _open(rig)
        watched: _Watched = []
        for view in _VIEWS:
            seed = _SHORT_ROUND if bench.quick or view != _VIEWS[0] else _USUAL_ROUND
            rig.exec(f"saver.play_round(Round({seed}, False))")
            whole = _watch(rig, f"Screensaver {view}")
            walk = Measurement([frame for frame, phase, _ in whole if phase == WALKING])
            yield Row(f"Walking {view}", walk.frame_rate_hz, "fps", at_least=_LEAST_FPS)
            watched += whole
            rig.click("B")
        for name, moves, limit_ms in ("anything moves", True, 50), ("a new maze stands still", False, None):
            frames = Measurement([frame for frame, _, moving in watched if moving == moves])
            yield Row(f"Longest frame while {name}", frames.longest_frame_ms, "ms", at_most=limit_ms)
        in_3d = Measurement([frame for frame, phase, _ in watched if RISING <= phase < SINKING])
        yield Row("Garbage, from rising to sinking", in_3d.garbage_bytes, "bytes", at_most=0)
        per_frame = in_3d.heap_frame_bytes / in_3d.frames
        yield Row("Call frames taken from the heap, in a mean frame", per_frame, "bytes", at_most=10)
        yield Row("Longest frame on changing the view late in a walk", _change_views(rig), "ms", at_most=50)
        yield _heap_growth(rig, 10 if bench.quick else 100)
        yield from _by_hand(rig, 200 if bench.quick else 1000)
        yield Row("Trapping: an edit, to the new colours", _edit(rig), "ms", at_most=100)
    yield _browser_rate(bench)


def _watch(rig: Rig, name: str) -> _Watched:
    """Run a whole round, and the start of the next."""
    seen: list[list[int]] = []

    def goes_on(values: list[int]) -> bool:
        seen.append(values)
        return not (values[0] == CARVING and values[1] and any(phase != CARVING for phase, _ in seen[-20:]))

    with rig.measure(name) as whole:
        rig.follow(["saver.show.phase", "saver.show.clock_ms"], goes_on)
    # Nothing moves while a new maze is made and first shown, or once it is carved.
    clocks_after = [clock_ms for _, clock_ms in seen[1:] + seen[-1:]]
    return [
        (frame, phase, clock_ms > 0 and after_ms > 0 and phase != CARVED)
        for frame, (phase, clock_ms), after_ms in zip(whole.recorded, seen, clocks_after, strict=True)
    ]


def _change_views(rig: Rig) -> float:
    """Return the longest frame on going through the views, late in a walk."""
    rig.exec(f"saver.play_round(Round({_USUAL_ROUND}, False))")
    _glimpse(rig, "CARVED", "WALKING")
    rig.exec("show = saver.show\nwhile show.guide.walker.cell != show.round.goal: show.advance(99)")
    rig.frames(2)
    with rig.measure("Changing views") as changes:
        for _ in _VIEWS:
            rig.click("B")
    return changes.longest_frame_ms


def _heap_growth(rig: Rig, rounds: int) -> Row:
    """Show each phase of so many rounds. Rounds differ in size, so the last is always the same."""

    def heap_after(count: int) -> int:
        for _ in range(count):
            _glimpse(rig, "OVER", *_PHASES)
        rig.exec(f"saver.play_round(Round({_SHORT_ROUND}, False))")
        _glimpse(rig, *_PHASES)
        return rig.heap_used()

    before = heap_after(3)
    return Row(f"Heap growth over {rounds} rounds", heap_after(rounds) - before, "bytes", at_most=0)


def _by_hand(rig: Rig, frames: int) -> Iterator[Row]:
    """Walk ahead through the largest maze while swaying from side to side, into walls and along them."""
    rig.exec(f"saver.play_round(Round({_USUAL_ROUND}, False, LARGE))")
    _glimpse(rig, "WALKING")
    rig.tilt(0, -0.3)
    rig.follow(["saver.show.phase"], lambda values: values[0] != STEERING)
    sways = iter(range(frames))

    def sway(_: list[int]) -> bool:
        frame = next(sways, None)
        rig.tilt(0.25 * math.sin((frame or 0) / 30), -0.3)
        return frame is not None

    with rig.measure("Walking by hand") as walk:
        rig.follow([], sway)
    rig.tilt(0, 0)
    yield Row(
        "Walking by hand at 20x20, with the map and sound", walk.frame_rate_hz, "fps", at_least=_LEAST_FPS
    )
    yield Row("Walking by hand: longest frame", walk.longest_frame_ms, "ms", at_most=35)
    yield Row("Walking by hand: garbage", walk.garbage_bytes, "bytes", at_most=0)
    yield Row("Walking by hand: sound gaps", walk.sound_gaps, "gaps", at_most=0)


def _edit(rig: Rig) -> float:
    """Return the length of the frame in which a click switches a wall."""
    rig.exec("saver.menu_entries()[0].choose(); game.scene.trap.point_at(10, 5)")
    rig.frames(10)
    with rig.measure("An edit") as edit:
        rig.click("A")
    return edit.longest_frame_ms


def _browser_rate(bench: Bench) -> Row:
    with Simulator(bench.stage) as sim:
        sim.boot()
        _open(sim)
        sim.run(4000)  # The first-person view loads.
        sim.exec(f"saver.play_round(Round({_USUAL_ROUND}, False))")
        _glimpse(sim, "WALKING")
        frames = 100 if bench.quick else 500
        began = time.perf_counter()
        sim.frames(frames)
        rate = frames / (time.perf_counter() - began)
    return Row("First person in WebAssembly, measured on this computer", rate, "fps", at_least=30)


def _open(stick: Rig | Simulator) -> None:
    stick.exec(f"game.open_mode('screensaver'); saver = game.scene; {_NAMES}")
    stick.frames(2)


def _glimpse(stick: Rig | Simulator, *phases: str) -> None:
    for phase in phases:
        stick.exec(f"while saver.show.phase != {phase}: saver.show.advance(250)")
        stick.frames(2)
