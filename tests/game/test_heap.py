"""The heap's policy, on the benchmark's interpreter, which prices each collection."""

import pytest

from bench.rig import Rig
from support import probe
from support.kernels import needs_qemu

pytestmark = needs_qemu

LITTER = "for _ in range({}): bytearray(100_000)"


@pytest.fixture
def rig(stage):
    with Rig(stage) as rig:
        rig.boot()
        yield rig


def collections(rig, ms, litter=0):
    """Return how many collections there are in so long, if the first frame leaves that many 100 kB."""
    rig.exec(f"def job():\n {LITTER.format(litter)}; yield\njobs = [job()]")
    probe.replace_step(rig, "jobs and game.work(jobs.pop())")
    with rig.measure() as play:
        rig.run(ms)
    return sum(frame.heap_us > 40_000 + 3100 * litter for frame in play.recorded)


def test_garbage_waits_for_a_silent_pause_unless_there_is_too_much(rig):
    assert collections(rig, 300, litter=20) == 0
    rig.exec("game.pause_music(400)")
    assert collections(rig, 600) == 0  # There is too little to be worth it.
    assert collections(rig, 300, litter=20) == 0  # The music plays.
    rig.exec("game.pause_music(400)")
    assert collections(rig, 600) == 1
    assert rig.gaps == 0
    rig.run(500)  # The music is back.
    assert collections(rig, 1000, litter=50) == 0
    assert collections(rig, 1000, litter=10) == 1


def test_less_garbage_may_gather_when_much_is_kept(rig):
    """With 5.7 MB kept, the garbage that a new stick allows would not fit."""
    rig.exec("kept = []")
    probe.replace_step(rig, "len(kept) < 50 and kept.append(bytearray(100_000))")
    rig.run(1000)
    assert collections(rig, 1000, litter=10) == 1
    rig.exec(f"def job():\n {LITTER.format(40)}; yield\njobs = [job()]")
    with rig.measure() as play:
        rig.run(500)
    assert sum(frame.heap_us for frame in play.recorded) > 2 * 500_000  # two collections or more


def test_the_level_picker_leaves_garbage_for_the_next_pause(rig):
    probe.jump_to(rig, "journey")
    rig.run(1500)
    assert collections(rig, 300, litter=30) == 0
    with rig.measure() as choosing:
        rig.click("B")
        rig.run(500)
    assert choosing.longest_frame_ms < 100
    writes = rig.flash_writes
    probe.change(rig, volume=1)
    assert collections(rig, 600) == 0 and rig.flash_writes > writes
    rig.exec("game.open_menu()")
    assert collections(rig, 300) == 1


def test_scrolling_takes_no_call_frames_from_the_heap(rig):
    """They are handed back at once, but they take time and count towards the next collection."""
    rig.exec("game.save.journey_level = 'journey/homeward'")
    probe.jump_to(rig, "journey")
    rig.click("A")
    rig.tilt(0.3, 0.2)
    with rig.measure() as play:
        rig.run(500)
    assert probe.run(rig, "level.scrolls") and play.heap_frame_bytes == 0
