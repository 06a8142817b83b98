"""What Journey sounds like, as heard from the simulated speaker."""

import struct

import numpy as np
import pytest

from marble.audio import floors
from marblestick.assets import sounds
from marblestick.journey import worlds
from support import probe
from support.playing import saved

RATE = 32_000


def enter(sim, world):
    probe.change_unsaved(sim, journey_level=worlds.medal_key(world.drawings()[0].name, "journey"))
    probe.jump_to(sim, "journey")
    sim.run(100)
    sim.audio()
    sim.click("A")


def spectrum(samples):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), RATE))


def test_each_world_plays_a_tune_of_its_own_and_classic_gets_its_melody_back(start):
    made = {}
    for source in sounds.modules().values():
        exec(source, made)
    tunes = made["TUNES"] | {"classic": made["MELODY"]}
    assert len(set(tunes.values())) == len(worlds.WORLDS) + 1
    sim = start()

    def check_first_notes(name):
        sim.run(900)
        heard, at = np.trim_zeros(np.array(sim.audio(), float), "f"), 0
        for eighths, ms in struct.iter_unpack("<HH", tunes[name]):
            note, at = heard[at + 320 : at + 32 * 150], at + 32 * ms
            if eighths and len(note) > 32 * 100:
                strengths = spectrum(note)
                lowest = np.flatnonzero(strengths > strengths.max() / 3)[0]
                assert lowest == pytest.approx(eighths / 8, rel=0.04), name
        assert len(heard) > 32 * 700

    for world in worlds.WORLDS:
        enter(sim, world)
        check_first_notes(world.id)
    probe.jump_to(sim, "settings")
    sim.run(100)
    sim.audio()
    probe.jump_to(sim, "classic")
    check_first_notes("classic")


def rolling(sim):
    """Roll the ball east from the start, over two seams, and return the sound once it is steady."""
    probe.name_inside(sim, ball="scene.ball")
    sim.each_frame("ball.speed_x = 14000")
    sim.frames(8)
    sim.audio()
    sim.frames(40)
    sim.each_frame("")
    return np.array(sim.audio(), float)


def middle_hertz(samples):
    return np.average(np.arange(RATE // 2 + 1), weights=spectrum(samples) ** 2)


def test_the_rolling_follows_the_world_and_the_ball(start):
    sim = start(saved(music=False))
    hertz = []
    for world, ball in (0, "wood"), (0, "steel"), (4, "steel"), (4, "glass"):
        probe.change_unsaved(sim, ball=ball)
        enter(sim, worlds.WORLDS[world])
        hertz.append(middle_hertz(rolling(sim)))
    assert (np.diff(np.log(hertz)) > 0.1).all(), hertz


def test_a_seam_ticks_softly(start):
    def heard(floor):
        sim = start(saved(music=False))
        enter(sim, worlds.WORLDS[4])
        sim.exec(f"game.sound.follow(game.scene.ball, {floor}, 'steel')")
        return rolling(sim)

    with_seams, without = heard(floors.METAL), heard((*floors.METAL[:2], 0))
    ticks = np.flatnonzero(abs(with_seams - without) > 20)
    assert (np.diff(ticks) > 32 * 50).sum() == 1 and len(ticks) < len(without) / 4
    assert abs(with_seams - without).max() > without.std() and abs(with_seams).max() < 2 * abs(without).max()
