import random
from types import SimpleNamespace

import pytest
from PIL import ImageChops

import mazes
from marble.classic.dealer import Deck
from marble.rules.arena import Arena
from marble.rules.physics import PIXEL, RADIUS
from marble.store.save import record_key
from support import library, probe, walls
from support.playing import let_go, roll_to_goal, saved, steer, stored
from support.probe import ball_px, open_from_menu, repainted, scene_name, time_ms

MAZE_3 = saved(mazes="number", maze_number=3)


def test_screens_from_power_on_to_a_beaten_ghost(start, check_screen):
    sim = start(MAZE_3, boot=False)
    sim.frames(1)
    check_screen("logo", sim.screen())
    sim.boot()
    check_screen("classic-start", sim)
    roll_to_goal(sim, strength=0.4)
    sim.run(1240)
    check_screen("classic-result", sim)
    first_ms = time_ms(sim)
    sim.click("A")
    sim.click("B")
    steer(sim)
    sim.run(3000)
    check_screen("classic-ghost", sim)
    roll_to_goal(sim)
    sim.run(1000)
    check_screen("classic-record", sim)
    assert list(stored(sim).best.values()) == [time_ms(sim)] and time_ms(sim) < first_ms
    assert (sim.gaps, sim.complaints) == (0, [])


def test_the_celebration_screen(start, check_screen, language):
    sim = start(MAZE_3)
    roll_to_goal(sim)
    sim.run(240)
    check_screen("classic-celebration", sim.screen())


def test_the_autopilot_finishes_several_mazes_and_their_records_go_by_content(start):
    sim, times = start(), {}
    for _ in range(3):
        assert ball_px(sim) == [9.5, 111.5]
        roll_to_goal(sim)
        assert ball_px(sim) == pytest.approx([213.5, 9.5], abs=6)
        seed = probe.scene(sim, "number") - 1
        maze = mazes.generate("backtracker", 15, 27, seed=seed)
        times[record_key(maze.pack())] = time_ms(sim)
        sim.click("A")  # during the celebration: the record is stored before the next maze comes
        sim.run(1100)
        assert stored(sim).best == times
    assert len(times) == 3 and sim.gaps == 0

    moved = {"marble/maze_library.py": library.library_source([100, seed])}
    again = start(moved | saved(best=times, mazes="number", maze_number=2))
    assert probe.save(again, "best")[probe.scene(again, "key")] == times[record_key(maze.pack())]


def test_a_slower_run_keeps_the_record(start, check_screen):
    key = record_key(mazes.generate("backtracker", 15, 27, seed=2).pack())
    sim = start(saved(mazes="number", maze_number=3, best={key: 1000}))
    roll_to_goal(sim)
    sim.run(1500)
    assert "behind your best" in probe.scene(sim, "verdict()")[0]
    assert sim.flash_writes == 0
    check_screen("classic-slower", sim)


def test_it_boots_into_a_random_maze_and_deals_all_before_any_comes_again(start):
    assert len({probe.scene(start(seed=seed), "number") for seed in range(4)}) > 1
    sim, seen = start(), []
    for _ in range(len(library.SEEDS)):
        seen.append(probe.scene(sim, "number"))
        probe.jump_to(sim, "classic")
    assert sorted(seen) == list(range(1, len(seen) + 1))


@pytest.mark.parametrize("size", [1, 2, 3, 10])
def test_the_deck_never_deals_a_card_twice_running(size):
    deck = Deck(list(range(size)), mazes.Random(size))
    dealt = [deck.deal() for _ in range(50 * size)]
    assert all(sorted(dealt[at : at + size]) == list(range(size)) for at in range(0, len(dealt), size))
    assert size == 1 or all(dealt[at] != dealt[at + 1] for at in range(len(dealt) - 1))


def test_play_allocates_nothing_writes_nothing_and_leaves_no_trace_on_the_screen(start):
    sim, chance = start(MAZE_3), random.Random(1)
    roll_to_goal(sim, strength=0.3)
    sim.run(1000)
    sim.click("A")
    writes = sim.flash_writes
    for turn in range(60):
        sim.tilt(chance.uniform(-0.6, 0.6), chance.uniform(-0.6, 0.6))
        if turn in (10, 11):
            (sim.press if turn == 10 else sim.release)("A")
        sim.run(400, locked=True)
    assert time_ms(sim) > 10_000
    assert (sim.flash_writes, sim.gaps) == (writes, 0)
    probe.replace_step(sim)
    sim.frames(1)
    assert ImageChops.difference(sim.screen(), repainted(sim)).getbbox() is None


def test_only_what_changed_is_sent(start):
    sim = start()
    sim.run(3500)
    still = sim.eval("stick.panel.pixels_written")
    sim.run(1000)
    assert sim.eval("stick.panel.pixels_written") == still
    steer(sim)
    began = sim.now_ms
    sim.frames(250)
    assert sim.now_ms - began == pytest.approx(2000, abs=8)
    assert (sim.eval("stick.panel.pixels_written") - still) / 250 < 500


def test_a_restarts_and_the_menu_pauses(start):
    sim = start()
    number = probe.scene(sim, "number")
    steer(sim)
    sim.run(1500)
    let_go(sim)
    sim.hold("A")
    paused_ms = time_ms(sim)
    sim.run(2000)
    assert (scene_name(sim), time_ms(sim)) == ("Menu", paused_ms)
    sim.click("A")
    assert paused_ms < time_ms(sim) < paused_ms + 100
    sim.click("A")
    assert (probe.scene(sim, "number"), time_ms(sim), ball_px(sim)) == (number, 0, [9.5, 111.5])


def test_holding_b_takes_the_pose_as_level_and_it_is_saved_unheard(start):
    sim = start()
    sim.tilt(-0.2, 0.6)
    sim.hold("B")
    resting = ball_px(sim)
    sim.run(700)
    assert ball_px(sim) == pytest.approx(resting, abs=0.2)
    assert sim.gaps == 0 and not stored(sim).muted
    again = start(sim.files())
    again.tilt(-0.2, 0.6)
    again.run(100)
    assert probe.lean(again) == [0, 0]


def test_holding_b_does_not_brake_the_ball_once_the_clock_runs(start):
    sim = start(MAZE_3)
    steer(sim)
    sim.run(1000)
    let_go(sim)
    probe.replace_step(sim)
    probe.set_ball(sim, speed_x=9000, speed_y=-7000)
    sim.hold("B")
    assert time_ms(sim) and probe.run(sim, "ball.speed_x", "ball.speed_y") == [9000, -7000]


def test_a_pose_set_in_lab_is_not_saved_and_the_saved_one_waits_outside(start):
    sim = start()
    sim.tilt(0, 0.5)
    sim.hold("B")
    sim.run(700)
    own = stored(sim).level
    probe.jump_to(sim, "lab")
    sim.run(50)
    assert probe.lean(sim)[1] > 300
    sim.click("B")  # the practice maze
    sim.tilt(0.4, 0)
    sim.hold("B")
    assert probe.lean(sim) == [0, 0]
    probe.jump_to(sim, "classic")
    sim.tilt(0, 0.5)
    sim.run(700)
    assert probe.lean(sim) == [0, 0] and stored(sim).level == own


def test_the_ball_rolls_as_far_whatever_the_frame_rate(start):
    places = []
    for stall_ms in 0, 13, 37:
        sim = start(MAZE_3)
        sim.tilt(0.06, -0.06)
        sim.run(20)
        probe.restart(sim)
        end = sim.now_ms + 700
        while sim.now_ms < end:
            sim.stall(stall_ms)
            sim.frames(1)
        places.append(ball_px(sim))
    assert places[0] != pytest.approx([9.5, 111.5], abs=4)
    assert places[1] == pytest.approx(places[0], abs=1) and places[2] == pytest.approx(places[0], abs=1)


def test_no_stall_puts_the_ball_in_a_wall(start):
    sim, chance = start(MAZE_3), random.Random(2)
    arena = Arena.sideways(mazes.generate("backtracker", 15, 27, seed=2))
    ball = SimpleNamespace(arena=arena)
    for _ in range(60):
        sim.accelerate(*(chance.uniform(-4, 4) for _ in "xyz"))
        sim.stall(chance.choice([20, 90, 500, 5000]))
        sim.frames(2)
        ball.x, ball.y = (round(part * PIXEL) for part in ball_px(sim))
        assert walls.clearance(ball) > RADIUS - PIXEL // 64
    sim.exec("stick.first_tick_ms += 2**29 // 1000 + 5")  # so long a stall looks like a step back in time
    sim.frames(1)
    began = sim.now_ms
    sim.frames(100)
    assert sim.now_ms - began == pytest.approx(800, abs=16)


def test_play_goes_on_across_the_tick_wrap(start):
    wrapped, plain = start(MAZE_3, ticks_ms=2**30 - 3000), start(MAZE_3)
    for sim in wrapped, plain:
        roll_to_goal(sim)
    assert wrapped.eval("stick.ticks_ms()") < 60_000
    assert (time_ms(wrapped), wrapped.gaps) == (time_ms(plain), 0)


def test_a_change_is_saved_at_a_result_that_the_menu_interrupted(start):
    sim = start(MAZE_3)
    roll_to_goal(sim)
    open_from_menu(sim, "resume")
    sim.hold("B")
    sim.run(1200)
    assert stored(sim).level and stored(sim).best


def test_a_result_offers_the_next_maze_and_the_same_again(start, check_screen):
    sim = start()
    roll_to_goal(sim)
    sim.run(3000)
    check_screen("classic-next-or-again", sim)


@pytest.mark.parametrize("wait_ms", [0, 1000])
def test_b_after_a_win_races_the_ghost_in_the_same_maze(start, wait_ms):
    sim = start()
    roll_to_goal(sim)
    number, won_ms = probe.scene(sim, "number", "run.time_ms")
    sim.run(wait_ms)
    sim.click("B")
    sim.run(1500)
    assert probe.scene(sim, "number", "run.finished", "ghost.time_ms") == [number, False, won_ms]
    assert not probe.is_muted(sim)
