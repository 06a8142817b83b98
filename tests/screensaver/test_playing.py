"""Walking and trapping on the simulated stick, by tilt, buttons and taps."""

import numpy as np
import pytest

from marble.screensaver.round import SMALL, Round
from marble.screensaver.show import CARVED
from mazes import RIGHT
from support import probe
from support.playing import saved
from support.screensaver import Player, hold_clock, open_screensaver, play_round, skip_to, take_over

ONE_ROCK = 16


def steering(sim, seed=ONE_ROCK, size="SMALL"):
    open_screensaver(sim)
    hold_clock(sim)
    play_round(sim, seed, size=size)
    skip_to(sim, "show.phase == WALKING")
    take_over(sim)
    hold_clock(sim, 100)
    sim.frames(10, until="show.phase == STEERING")
    return sim


def walk(sim, until, **options):
    """Let a simulated player walk the round of `steering`."""
    played = Round(ONE_ROCK, False, SMALL)
    list(played.carving)
    played.furnish()
    player = Player(played.maze, played.goal, 1, 100, lag_ms=100)
    for _ in range(600):
        *pose, is_done = sim.eval(
            f"show.camera.x, show.camera.y, show.camera.angle, show.upside_down, {until}"
        )
        if is_done:
            return sim.tilt(0, 0)
        sim.tilt(*player.tilt(*pose))
        sim.frames(1, **options)
    pytest.fail("the player never got there")


def trapping(sim, seed=4):
    probe.open_mode(sim, "screensaver")
    probe.key(sim, "escape")
    probe.pick(sim, "trap")
    sim.exec(f"from marble.screensaver.round import Round; game.scene.play_round(Round({seed}, False))")
    probe.repainted(sim)
    return sim


def tap_tile(sim, column, row):
    assert probe.tap(sim, 32 + 8 * column, 36 + 8 * row)


def run_to_the_end(sim):
    for _ in range(6):
        sim.click("B")
    sim.frames(5000, until="game.scene.trap.ending()")
    sim.click("B")
    return probe.scene(sim, "trap.ending()")


def test_screens_of_a_walk_to_the_smiley_which_is_heard_and_allocates_nothing(start, check_screen):
    sim = steering(start(saved(music=False)))
    sim.frames(2)
    sim.audio()
    walk(sim, "show.moves == 2", locked=True)
    assert any(sim.audio())
    check_screen("maze3d-walk", sim.screen())
    walk(sim, "show.phase == ARRIVED", locked=True)
    assert sim.eval("show.upside_down") and sim.gaps == 0
    sim.frames(12)
    assert probe.scene_name(sim) == "Result"
    check_screen("maze3d-result", sim)
    sim.exec("game.scene.moves[1:3] = -1, -1; show.was_helped = True; show.origin_cell += 2")
    probe.repainted(sim)
    check_screen("maze3d-result-with-help", sim)
    sim.click("A")
    assert probe.scene(sim, "show.is_steered") and sim.eval("saver.show is not show")


@pytest.mark.parametrize("pose", [(0, 0), (0.1, 0.7)])
def test_only_a_clear_tilt_from_the_pose_at_opening_takes_over_and_a_click_hands_back(start, pose):
    def tilt(right, down):
        sim.tilt(pose[0] + right, pose[1] + down)
        sim.run(200)
        return probe.scene(sim, "show.is_steered")

    sim = start()
    sim.tilt(*pose)
    sim.run(300)
    open_screensaver(sim)
    assert not (tilt(0, 0) or tilt(0.1, -0.05)) and sim.eval("game.playing is not saver")
    assert tilt(0, -0.3) and sim.eval("game.playing is saver")
    sim.click("A")
    assert not (tilt(0, -0.3) or tilt(0, 0))
    assert tilt(0.3, 0)
    tilt(0, 0)
    assert probe.lean(sim) == [0, 0]
    probe.jump_to(sim, "classic")
    assert (probe.lean(sim) == [0, 0]) == (pose == (0, 0))


def test_the_shortest_press_of_an_arrow_takes_over(start):
    sim = open_screensaver(start())
    probe.key(sim, "up")
    assert probe.scene(sim, "show.is_steered")


def test_taking_over_ends_the_class_mode_that_the_show_covered(start):
    sim = start()
    probe.open_mode(sim, "lab")
    open_screensaver(sim)
    assert probe.save(sim, "boot") == "lab" and probe.is_muted(sim)
    take_over(sim)
    assert probe.save(sim, "boot") == "classic" and not probe.is_muted(sim)


def test_the_map_shows_only_what_has_been_seen(start):
    def brick_pixels():
        sim.frames(4)
        return (np.asarray(sim.screen(), int)[15:119, :, 0] > 150).sum(0)

    sim = steering(start(), size="WIDE")
    sim.click("B")
    ahead = brick_pixels()
    assert ahead[8:40].any() and not ahead[140:].any()
    sim.tilt(0.4, 0)
    sim.frames(25)
    assert brick_pixels().sum() > ahead.sum() + 100


def test_a_walk_that_is_left_alone_comes_back_after_the_screensaver(start):
    sim = steering(start())
    sim.run(300)
    place = sim.eval("show.camera.x, show.camera.y")
    probe.leave_alone(sim, 60_000)
    sim.frames(600, until="game.scene is not saver")
    assert probe.scene_name(sim) == "Screensaver"
    sim.click("B")
    assert probe.scene_name(sim) == "Walk" and sim.eval("show.camera.x, show.camera.y") == place


def test_the_menu_has_the_size_and_the_hand_and_trapping_has_the_two_smaller_sizes(start, check_screen):
    sim = open_screensaver(start())
    sim.hold("A")
    probe.choose(sim, "size", "hand")
    check_screen("maze3d-menu", sim)
    probe.choose(sim, "resume")
    assert probe.scene(sim, "show.round.size", "show.guide.hand") == [[20, 20, 5], 1]
    probe.jump_to(sim, "trap")
    for columns in 11, 5, 11:
        assert probe.scene(sim, "trap.round.size[0]", "trap.show.guide.hand", "trap.round.rocks") == [
            columns,
            1,
            [],
        ]
        probe.jump_to(sim, "size", "resume")


def test_screens_of_trapping_and_its_three_endings(start, check_screen):
    sim = trapping(start())
    for tile in (11, 5), (8, 1), (15, 8), (18, 1), (21, 4), (17, 6):
        tap_tile(sim, *tile)
    check_screen("maze3d-trap", sim)
    sim.click("B")
    check_screen("maze3d-trap-running", sim)
    endings = [run_to_the_end(sim)]
    check_screen("maze3d-trap-island", sim)
    for name, tiles in ("arrived", [(21, 9)]), ("no-way", [(20, 9), (21, 8)]):
        sim.click("A")
        for column, row in tiles:
            if not sim.eval(f"game.scene.trap.round.maze.tiles[{row * 23 + column}]"):
                tap_tile(sim, column, row)
        endings.append(run_to_the_end(sim))
        check_screen(f"maze3d-trap-{name}", sim)
    assert endings == [2, 1, 3] and sim.gaps == 0


def test_tilt_and_two_buttons_are_enough_to_trap_and_nothing_allocates(start):
    sim = trapping(start())
    tiles, goal = sim.eval("bytes(game.scene.trap.round.maze.tiles)"), probe.scene(sim, "trap.round.goal")
    for step in 1, 2:
        for right in 0.2, 0:
            sim.tilt(right, 0)
            sim.run(200, locked=True)
        for change in sim.press, sim.release:
            change("A")
            sim.run(60, locked=True)
        assert probe.scene(sim, "trap.cursor") == goal + step
    assert sim.eval(f"game.scene.trap.round.maze.tiles[{goal + 1}]") != tiles[goal + 1]
    assert probe.scene(sim, "trap.round.goal") == goal + 2
    assert sim.screen() == probe.repainted(sim)
    assert not probe.tap(sim, 31, 77)  # The border stays.
    sim.click("B")
    sim.run(1000, locked=True)
    assert probe.scene(sim, "trap.show.cell") != probe.scene(sim, "trap.round.maze.start")


def test_the_hand_that_is_chosen_is_used_though_a_rock_has_changed_it(start):
    sim = open_screensaver(start())
    play_round(sim, ONE_ROCK, size="SMALL")
    skip_to(sim, "show.phase == ROLLING")
    probe.key(sim, "escape")
    probe.pick(sim, "hand")
    probe.jump_to(sim, "resume")
    assert probe.scene(sim, "options.hand", "show.guide.hand") == [RIGHT, RIGHT]


def test_a_tilt_that_ended_just_before_opening_is_not_taken_as_flat(start):
    sim = start()
    sim.tilt(0, 0.3)
    sim.run(300)
    sim.tilt(0, 0)
    sim.frames(2)
    open_screensaver(sim, loaded=False).run(200)
    assert probe.lean(sim) == [0, 0]


def test_garbage_is_collected_after_a_skipped_maze_and_otherwise_only_at_the_carved_one(start):
    sim = open_screensaver(start())
    sim.run(300)
    hold_clock(sim, 400)
    play_round(sim, ONE_ROCK, size="SMALL")
    sim.exec("tidy, tidied = game.tidy, set()\ngame.tidy = lambda: (tidied.add(saver.show.phase), tidy())")
    skip_to(sim, "show.phase == CARVED")
    sim.frames(2)
    skip_to(sim, "show.phase == SINKING", 1000)
    sim.frames(3)
    assert sim.eval("saver.show is not show") and sim.eval("list(tidied)") == [CARVED]
    sim.click("A")
    assert sim.eval("CARVING in tidied")


def test_a_player_who_waits_for_a_new_maze_walks_within_three_seconds(start):
    sim = steering(start())
    play_round(sim, ONE_ROCK, size="SMALL")
    sim.exec("show.is_steered = True")
    sim.frames(27)
    assert sim.eval("show.phase == STEERING")


def test_what_the_walker_has_passed_while_watched_from_above_stays_on_the_map(start):
    sim = open_screensaver(start())
    hold_clock(sim, 200)
    sim.click("B")
    sim.click("B")
    play_round(sim, ONE_ROCK, size="SMALL")
    skip_to(sim, "show.phase == WALKING")
    sim.frames(10)
    assert sim.eval("show.cell != show.round.maze.start and show.chart.seen[show.cell]")


def test_a_chinese_line_leaves_no_specks_when_the_next_replaces_it(start):
    sim = trapping(start(saved(language="zh-Hant")))
    for tile in (11, 5), (8, 1):
        tap_tile(sim, *tile)
        assert sim.screen() == probe.repainted(sim)
