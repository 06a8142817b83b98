"""Calm on the simulated stick."""

import struct

import numpy as np
import pytest

from support import probe
from support.calm import roll_on
from support.playing import let_go, saved, stored


def in_calm(start, mazes=0, files=None, **fields):
    sim = start(saved(boot="calm", home="calm", calm_mazes=mazes, **fields) | (files or {}))
    probe.clear_notice(sim)
    sim.frames(3)
    return sim


def roll_to(sim, number):
    roll_on(sim)
    sim.frames(20_000, until=f"course.number == {number}")
    assert probe.run(sim, "number") == number


def loudness(samples):
    return float(np.sqrt(np.mean(np.square(np.array(samples, float)))))


def test_the_screens_of_the_ruler(start, check_screen):
    sim = in_calm(start, 433)
    check_screen("calm", sim.screen())
    sim.click("B")
    sim.run(200)
    assert probe.is_muted(sim)
    check_screen("calm-muted", sim)


def test_a_notice_leaves_the_marks_as_they_were(start):
    sim = in_calm(start)
    before = sim.screen()
    sim.click("B")
    assert sim.screen() != before
    sim.run(3300)
    assert sim.screen() == before


def test_the_view_glides_after_the_ball_with_no_garbage_gap_write_or_trail(start):
    sim = in_calm(start, 5)
    roll_to(sim, 6)
    writes, places = sim.flash_writes, []
    for _ in range(12):
        sim.run(90, locked=True)
        places.append(probe.scene(sim, "view.x"))
        assert 0 <= probe.scene(sim, "ball_sprite.x") <= 240 - 12
    assert len(set(places)) > 5 and places[-1] == 6 * 221 - 8
    side = None
    while side != (side := probe.light_side(sim)):
        sim.frames(1)
    assert sim.screen() == probe.drawn_again(sim)
    sim.frames(4000, until="course.number == 7", locked=True)
    assert (probe.run(sim, "number"), sim.gaps, sim.flash_writes) == (7, 0, writes)


def roll_back(sim):
    """Send the ball from the start of a maze into the one before, and stop a little way into the glide."""
    number = probe.run(sim, "number")
    sim.tilt(-0.4, 0)
    sim.frames(200, until=f"game.playing.run.number < {number}")
    sim.run(200)
    assert probe.scene(sim, "view.x") != (number - 1) * 221 - 8


def dim_and_wake(sim):
    let_go(sim)
    sim.run(130)
    probe.leave_alone(sim, probe.scene(sim, "dim_after_ms"))
    sim.run(300)
    assert sim.eval("game.rest.dimmed and game.scene.full_speed")  # The glide has stopped half way.
    sim.click("B")


@pytest.mark.parametrize(
    ("meddle", "number"),
    [
        (lambda sim: sim.click("A"), 0),
        (lambda sim: sim.click("B"), 0),
        (lambda sim: probe.jump_to(sim, "resume"), 0),
        (dim_and_wake, 0),
        (lambda sim: sim.tilt(0.5, 0) or sim.run(700), 1),
    ],
    ids=["restart", "notice", "menu", "dimming", "turning round"],
)
def test_a_glide_ends_on_the_balls_maze_with_a_clean_picture_whatever_happens_in_it(start, meddle, number):
    sim = in_calm(start, 1)
    roll_back(sim)
    meddle(sim)
    let_go(sim)
    sim.run(2200)
    assert (probe.scene(sim, "view.x"), sim.gaps) == (number * 221 - 8, 0)
    assert sim.screen() == probe.repainted(sim)


def test_the_glide_to_the_rulers_end_paints_only_the_columns_that_come_into_view(start):
    sim = in_calm(start, 1)
    probe.name_inside(sim, ruler="scene.view.window.board")
    sim.exec("""
widths = []
def copy_out(x, y, width, *rest, paint=ruler.copy_out):
    widths.append(width)
    paint(x, y, width, *rest)
ruler.copy_out = copy_out
""")
    roll_back(sim)
    sim.run(900)
    assert probe.scene(sim, "view.x") == -8 and sim.eval("max(widths)") < 20


def test_the_distance_is_saved_at_rest_and_the_next_start_goes_on_from_there(start):
    sim = in_calm(start, 41)
    roll_to(sim, 42)
    sim.run(900)
    let_go(sim)
    sim.run(1500)
    assert stored(sim).calm_mazes == 41
    sim.run(12_000)
    assert stored(sim).calm_mazes == 42 and sim.gaps == 0
    sim.click("A")
    later = start(sim.files())
    probe.clear_notice(later)
    later.run(200)
    assert later.screen().crop((0, 0, 240, 110)) == sim.screen().crop((0, 0, 240, 110))
    assert probe.ball_px(later) == probe.ball_px(sim)


def test_the_heap_stays_flat_from_maze_to_maze_and_save_to_save(start, request):
    """`make monkey` makes this 200 mazes."""
    count = max(2, int(request.config.getoption("--monkey-minutes") * 10 / 3))
    sim, used = in_calm(start), []
    for number in range(1, count + 1):
        roll_to(sim, number)
        if number % 10 == 1 or number == count:
            let_go(sim)
            sim.frames(2000, until="not game.store.pending")
            assert stored(sim).calm_mazes == number
            used.append(sim.heap_used())
    print(f"Heap after each save in {count} mazes:", used)
    assert max(used) - used[0] < 2000 and sim.gaps == 0


def test_the_ball_is_heard_in_front_of_the_music(start):
    music, ball = in_calm(start, effects=False), in_calm(start, music=False)
    roll_on(ball)
    for sim in music, ball:
        sim.run(1600)
        sim.audio()
        sim.run(3000)
    heard = music.audio()
    assert loudness(ball.audio()) > 2 * loudness(heard)
    assert max(heard) > 32768 * 10 ** (-27 / 20)  # Softer tones cannot be heard on this speaker.


def test_an_owners_tune_is_played_and_other_modes_get_their_melody_back(start):
    notes = struct.pack("<HH", 8 * 1500, 200)
    sim = in_calm(start, files={"own/melody.py": f"FORMAT = 1\nNOTES = {notes!r}".encode()})
    sim.run(2500)
    soft = np.array(sim.audio()[-16_000:], float)
    assert np.abs(np.fft.rfft(soft))[:1000].argmax() * 2 == 1500
    probe.jump_to(sim, "classic")
    sim.run(700)
    assert loudness(sim.audio()[-16_000:]) > 2 * loudness(soft)


@pytest.mark.parametrize(
    ("visits", "mode"),
    [
        (["calm"], "calm"),
        (["calm", "journey", "screensaver"], "journey"),
        (["journey", "calm", "lab"], "lab"),
        (["lab", "calm", "screensaver"], "calm"),
        (["calm", "classic"], "classic"),
    ],
)
def test_the_stick_starts_in_the_mode_that_was_played_last(start, visits, mode):
    sim = start()
    for visit in visits:
        probe.jump_to(sim, visit)
    sim.run(1000)
    assert probe.mode_name(start(sim.files())) == mode
