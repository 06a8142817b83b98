"""Saving the battery: halting, the processor's clock and the amplifier's switch."""

import numpy as np
import pytest

from marble.audio import tunes
from support import probe
from support.playing import saved

MHZ = 1_000_000


def halted_share(sim, ms):
    before_us = sim.eval("stick.processor.halted_us")
    sim.run(ms)
    return (sim.eval("stick.processor.halted_us") - before_us) / 1000 / ms


def test_the_processor_halts_between_frames_and_nearly_always_while_dimmed(start):
    sim = start()
    assert halted_share(sim, 500) > 0.85
    probe.leave_alone(sim, 30_000)
    sim.run(2000)
    assert halted_share(sim, 1000) > 0.96


def test_only_loading_and_whole_screen_scenes_run_at_full_speed(start):
    sim = start(saved(journey_level="journey/mirage"))
    speeds = []
    for act in probe.open_mode, probe.jump_to:
        act(sim, "classic")
        speeds.append(sim.eval("stick.processor.hertz"))
    probe.jump_to(sim, "journey")
    sim.click("A")
    sim.run(100)
    speeds.append(sim.eval("stick.processor.hertz"))
    sim.hold("A")
    speeds.append(sim.eval("stick.processor.hertz"))
    assert speeds == [240 * MHZ, 160 * MHZ, 240 * MHZ, 160 * MHZ]


def test_if_the_timer_never_wakes_it_the_game_only_runs_less_evenly(start):
    sim = start()
    sim.exec("stick.processor.timer_works = False")
    probe.set_time(sim, 8)
    sim.tilt(0.3, -0.3)
    sim.type("x" * 300)
    began_ms = sim.now_ms
    sim.frames(400, locked=True)
    moments = [sim.frames(1) or sim.now_ms for _ in range(10)]
    assert 9 < max(np.diff(moments)) < 12
    elapsed_ms = moments[-1] - began_ms
    assert probe.time_ms(sim) == pytest.approx(elapsed_ms, abs=24)
    assert (sim.gaps, sim.unread) == (0, 0)


@pytest.mark.parametrize("timer_works", [True, False])
def test_ctrl_c_in_a_halt_gives_the_repl_back_as_it_was(start, timer_works):
    sim = start(boot=False)
    sim.exec(f"stick.processor.timer_works = {timer_works}")
    assert sim.run_main(1500) == "interrupted"
    assert sim.now_ms < 1515 and sim.eval("stick.processor.halted_us") > 0
    assert sim.eval("stick.processor.hertz, __import__('gc').isenabled()") == [240 * MHZ, True]


def test_the_amplifier_is_off_while_muted_and_after_some_seconds_of_silence(start):
    sim = start()
    states = []
    for act, wait_ms in (sim.click, 400), (sim.click, 100), (lambda _: sim.hold("A"), 2000), (str, 1500):
        act("B")
        sim.run(wait_ms)
        states.append(sim.amplifier)
    assert states == [False, True, True, False]
    assert (sim.gaps, sim.complaints) == (0, [])


@pytest.mark.parametrize("stall_ms", [0, 3, 100])
def test_a_sound_that_wakes_the_amplifier_is_heard_whole(start, stall_ms):
    sounds = []
    for silence_ms in 500, 4000:
        sim = start(saved(music=False))
        sim.run(silence_ms)
        assert sim.amplifier == (silence_ms == 500)
        sim.stall(stall_ms)
        sim.exec(f"game.sound.play({tunes.CHIME})")
        sim.run(500, locked=True)
        sounds.append(np.trim_zeros(np.array(sim.audio())))
        assert sim.complaints == [] and (sim.gaps == 0 or stall_ms == 100)
    assert len(sounds[0]) > 7000 and np.array_equal(*sounds)


def test_a_sound_that_does_not_wait_for_the_amplifier_is_a_gap(start, stage):
    path = "marble/audio/amplifier.py"
    sim = start({path: stage[path].replace(b"* AMPLIFIER_START_MS", b"* 0")} | saved(music=False))
    sim.run(4000)
    sim.stall(30)
    sim.exec(f"game.sound.play({tunes.CHIME})")
    sim.run(500)
    assert sim.gaps == 1
