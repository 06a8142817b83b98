"""Journey on the simulated stick."""

import random

import pytest

from marble.journey import medals
from marble.journey.level import Level
from marble.store.save import PATH
from marblestick.journey import worlds
from marblestick.journey.pilot import Pilot
from marblestick.journey.survey import Survey
from marblestick.journey.tables import Rules, Stick
from support import probe
from support.levels import cell, clockwork, cluttered, drawn, level_of, own_files
from support.playing import saved, stored

KEYS = [
    [worlds.medal_key(drawing.name, "journey") for drawing in world.drawings()] for world in worlds.WORLDS
]
EVERY_KEY = [key for world in KEYS for key in world]
OWN = len(KEYS)
BOARD = (0, 14, 240, 135)


def in_picker(start, files=None, **fields):
    sim = start(saved(**fields) | (files or {}))
    probe.clear_notice(sim)
    probe.jump_to(sim, "journey")
    return sim


def in_level(start, key, files=None, **fields):
    sim = in_picker(start, files, journey_level=key, **fields)
    sim.click("A")
    return sim


def in_own_level(start, text, **fields):
    return in_level(start, "own/mine", own_files({"Mine": text}), **fields)


def chosen(sim):
    return tuple(probe.scene(sim, "world", "number"))


def pilot(sim, seed=0, limit_ms=60_000, with_gem=False, **options):
    level = Level(
        probe.run(sim, "level.content"), *probe.run(sim, "level.width", "level.height", "level.gem")
    )
    return Pilot(Survey(level, with_gem), seed).play(Stick(sim, **options), limit_ms)[-1]


def win(sim, **options):
    assert pilot(sim, **options).finished
    sim.tilt(0, 0)
    sim.run(1200)


def tiles(sim, condition):
    probe.name_inside(sim, elements="scene.run.elements")
    return sim.eval(f"[element.tile for element in elements if {condition}]")


def only_count_steps(sim):
    probe.name_inside(sim, counted="scene.run")
    probe.replace_step(sim, "counted.steps += 1")


def arrive(sim, time_ms=3200, wait_ms=1200):
    """Put the ball in the goal, after so long."""
    probe.set_time(sim, time_ms)
    probe.place_ball(sim, probe.run(sim, "goal"))
    sim.run(wait_ms)


@pytest.mark.parametrize(
    ("won", "place"),
    [
        (dict.fromkeys(EVERY_KEY[:13] + EVERY_KEY[20:], 1), (1, 3)),
        (dict.fromkeys(EVERY_KEY, 4) | {KEYS[2][1]: 3, KEYS[4][5]: 2}, (4, 5)),
        ({"journey/of-another-release": 4, KEYS[0][0]: 99}, (0, 1)),
    ],
)
def test_the_picker_first_opens_on_the_next_unfinished_level_or_else_the_poorest_medal(start, won, place):
    assert chosen(in_picker(start, medals=won, journey_level="own/gone")) == place


def test_menu_then_journey_returns_to_the_level_last_played_and_loads_only_its_world(start):
    sim = start(own_files({"Mine": drawn({})}))
    assert not sim.eval("[name for name in __import__('sys').modules if 'journey' in name]")
    probe.jump_to(sim, "journey")
    assert sim.eval("[name for name in __import__('sys').modules if 'journey_levels_' in name]") == [
        "marble.assets.journey_levels_meadow"
    ]
    sim.hold("B")
    sim.click("A")
    probe.open_from_menu(sim, "journey")
    sim.run(300)
    assert (chosen(sim), stored(sim).journey_level) == ((OWN, 0), "own/mine")


def test_picker_screen(start, check_screen):
    won = dict(zip(KEYS[0], (4, 3, 2, 1), strict=False)) | dict.fromkeys(KEYS[7], 4) | {KEYS[1][0]: 2}
    gems = dict.fromkeys([KEYS[0][0], KEYS[0][3], *KEYS[7]], 1)
    sim = in_picker(start, medals=won, gems=gems, journey_level=KEYS[0][1], best={"a5cb5402cbea": 6100})
    check_screen("journey_picker", sim)
    for _ in range(9):
        sim.click("B")
        assert sim.screen() == probe.repainted(sim)
    assert chosen(sim) == (0, 0)
    sim.hold("B")
    assert chosen(sim) == (1, 1)
    probe.key(sim, "up")
    probe.key(sim, "up")
    probe.key(sim, "left")
    check_screen("journey_picker_finished", sim)
    assert probe.tap(sim, 60, 30) and chosen(sim) == (7, 2)
    assert not probe.tap(sim, 200, 55)
    assert probe.tap(sim, 60, 30) and probe.scene(sim, "title") == "Glacier"


@pytest.mark.parametrize(("picture", "name"), [("wide", "W" * 20), ("chinese", "尺子迷宫" * 5)])
def test_the_picker_screen_shows_all_of_a_wide_name(start, check_screen, picture, name):
    files = own_files(dict.fromkeys((name, "Short"), drawn({})))
    sim = in_picker(start, files, journey_level=worlds.medal_key(name, "own"))
    check_screen(f"journey_name_{picture}", sim.screen())
    for _ in files:
        sim.click("B")
        assert sim.screen() == probe.repainted(sim)


def test_own_levels_as_the_first_release_stored_them_are_played(start):
    listing = ("Mine", "own/mine", (9000, 5000, 10), level_of(drawn({cell(2, 0): "G"})).content)
    source = f"WORLDS = (('Your own', (1, 2, 3, 4), ({listing!r},)),)"
    sim = in_level(start, "own/mine", {"own/levels.py": source.encode()})
    win(sim)
    assert stored(sim).medals == {"own/mine": medals.SILVER}
    sim.click("A")
    assert probe.scene_name(sim) == "WorldFinished"
    sim.click("A")
    assert (probe.scene_name(sim), chosen(sim)) == ("Picker", (0, 0))


def test_own_levels_count_only_the_gems_that_they_have_on_screen(start, check_screen):
    levels = {"a": drawn({cell(2, 0): "$"}), "b": drawn({}), "c": drawn({cell(3, 0): "$"})}
    fields = {"medals": {f"own/{name}": medals.BRONZE for name in "abc"}, "gems": {"own/b": 1, "own/c": 1}}
    sim = start(own_files(levels) | saved(journey_news=str(len(KEYS)), **fields))
    probe.jump_to(sim, "journey")
    sim.run(2000)
    check_screen("journey_own_finished", sim)
    sim.exec("from marble.journey.worlds import BUILT_IN, WORLDS; from marble.journey.level import Level")
    assert sim.eval("WORLDS[-1].gem_keys()") == ["own/a", "own/c"]
    assert sim.eval("all(Level(*item[3:]).gem for world in BUILT_IN for item in world.listings())")


def test_the_result_screen_aims_at_the_medal_after_the_best_one_won(start, check_screen):
    sim = in_level(start, KEYS[0][0], medals={KEYS[0][0]: medals.SILVER})
    arrive(sim, 20_000)
    assert probe.next_aim(sim) == "Next: Gold 0:02.2"
    check_screen("journey_result", sim)


def test_b_before_the_result_plays_again_and_does_not_mute(start):
    sim = in_level(start, KEYS[0][0])
    arrive(sim, wait_ms=100)
    sim.click("B")
    sim.run(1200)
    assert (probe.scene(sim, "title"), probe.run(sim, "finished")) == ("First dip", False)
    assert not probe.is_muted(sim) and not stored(sim).muted


def test_a_win_is_saved_with_its_medal_gem_and_ghost_and_leads_on(start):
    sim = in_level(start, KEYS[0][0])
    win(sim, with_gem=True)
    save = stored(sim)
    (time_ms,) = save.best.values()
    assert save.medals == {"journey/first-dip": medals.earned(worlds.stored_marks()["First dip"], time_ms)}
    assert save.gems == {"journey/first-dip": 1}
    sim.click("B")
    assert (*probe.scene(sim, "title", "ghost.time_ms"), probe.is_muted(sim)) == ("First dip", time_ms, False)
    sim.click("B")
    assert probe.is_muted(sim)
    win(sim)
    sim.click("A")
    assert (probe.scene(sim, "title"), stored(sim).gems) == ("Molehills", save.gems)
    assert (sim.gaps, sim.complaints) == (0, [])


def test_a_level_looks_the_same_whether_painted_ahead_at_the_click_or_played_again(start):
    sim = in_level(start, KEYS[6][1])
    second = sim.screen().crop(BOARD)
    probe.place_ball(sim, cell(0, 0))
    sim.run(900)
    arrive(sim)
    sim.click("B")
    assert sim.screen().crop(BOARD) == second
    arrive(sim)
    result = sim.screen()
    assert probe.repainted(sim) == result
    sim.click("A")
    third = sim.screen().crop(BOARD)
    probe.jump_to(sim, "journey")
    probe.scene(sim, "click_a()")
    sim.frames(2)
    assert second != third == sim.screen().crop(BOARD)


def test_a_gem_counts_only_when_it_is_brought_to_the_goal(start):
    sim = in_level(start, KEYS[0][0])
    probe.place_ball(sim, probe.run(sim, "level.gem"))
    sim.frames(2)
    sim.click("A")
    arrive(sim)
    assert stored(sim).medals and not stored(sim).gems


def test_the_screens_for_a_new_ball_a_finished_world_and_the_ending(start, check_screen):
    won = dict.fromkeys(EVERY_KEY[:-1], 1) | dict.fromkeys(EVERY_KEY[:9], 3)
    sim = in_level(start, EVERY_KEY[-1], medals=won, gems=dict.fromkeys(KEYS[0], 1))
    arrive(sim)
    for scene, picture in ("NewBall", "ball"), ("WorldFinished", "world_finished"), ("Ending", "ending"):
        sim.click("A")
        assert probe.scene_name(sim) == scene
        sim.audio()
        sim.run(780, locked=True)
        assert max(sim.audio()) > 1000
        probe.end_celebration(sim)
        probe.repainted(sim)
        check_screen(f"journey_{picture}", sim)
    sim.click("A")
    assert (probe.scene_name(sim), chosen(sim)) == ("Picker", (0, 9))


def test_news_that_the_menu_or_the_power_button_cut_off_is_told_once_when_journey_next_opens(start):
    sim = in_level(start, KEYS[0][9], medals=dict.fromkeys(KEYS[0][:9], 3))
    arrive(sim)
    probe.jump_to(sim, "journey")
    assert probe.scene_name(sim) == "NewBall"
    sim.click("A")
    sim.run(2500)
    sim = start({PATH: sim.files()[PATH]})
    probe.jump_to(sim, "journey")
    assert (probe.scene_name(sim), probe.scene(sim, "world")) == ("WorldFinished", 0)
    sim.click("A")
    assert (probe.scene_name(sim), chosen(sim)) == ("Picker", (0, 9))
    sim.click("A")
    arrive(sim, 1000)
    sim.click("A")
    assert (probe.scene_name(sim), chosen(sim), stored(sim).journey_news) == ("Picker", (1, 0), "")


def test_news_that_this_stick_cannot_tell_is_passed_over(start):
    sim = in_picker(start, journey_news="silver 8 -1 glass")
    assert probe.new_ball(sim) == "glass"


def test_a_medal_outlasts_a_slower_run_a_changed_drawing_and_reset_best_times(start):
    sim = in_own_level(start, drawn({cell(3, 0): "G"}), medals={"own/mine": medals.GOLD}, best={"old": 1})
    win(sim)
    probe.open_from_menu(sim, "settings", "reset", "yes")
    sim.run(500)
    assert (stored(sim).best, stored(sim).medals["own/mine"]) == ({}, medals.GOLD)


def test_fall_screen(start, check_screen):
    sim = in_own_level(start, drawn({cell(2, 0): "O"}), music=False)
    resting = sim.screen()

    def fall():
        sim.tilt(0.15, 0)
        while not probe.run(sim, "falling_ms"):
            sim.frames(1, locked=True)
        sim.tilt(0, 0)

    fall()
    sim.audio()
    sim.run(240, locked=True)
    check_screen("journey_fall", sim.screen())
    sim.run(900, locked=True)
    assert max(sim.audio()) > 1000
    assert sim.screen().crop(BOARD) == probe.repainted(sim).crop(BOARD)
    fall()
    sim.click("A")
    assert sim.screen().crop((40, 0, 240, 135)) == resting.crop((40, 0, 240, 135))
    assert probe.scene(sim, "ball_sprite.opacity")


def test_the_last_level_of_each_world_on_screen(start, check_screen):
    sim = start()
    probe.clear_notice(sim)
    for number, keys in enumerate(KEYS, 1):
        probe.change_unsaved(sim, journey_level=keys[-1])
        probe.jump_to(sim, "journey")
        sim.click("A")
        check_screen(f"journey_world_{number}", sim.screen())


def test_every_element_is_played_beside_a_ghost_without_allocating_or_writing(start):
    sim = in_level(start, KEYS[5][0])
    win(sim)
    sim.click("B")
    writes = sim.flash_writes
    assert pilot(sim, seed=1, limit_ms=4600, locked=True).keys
    for tile in tiles(sim, "not element.solid"):
        probe.place_ball(sim, tile)
        probe.set_ball(sim, x=probe.run(sim, "ball.x") + (3 << 14))
        sim.run(1100 if probe.run(sim, "falling_ms") else 200, locked=True)
    assert probe.run(sim, "falls") == 1
    assert (sim.flash_writes, sim.gaps) == (writes, 0)


def test_repainting_what_changed_gives_the_picture_that_painting_it_all_would(start):
    sim = in_own_level(start, cluttered(random.Random(4), "BC/>", things=45))
    before = sim.screen().crop(BOARD)
    for tile in tiles(sim, "not element.solid"):
        probe.place_ball(sim, tile)
        probe.run(sim, "touch_elements()")
        probe.place_ball(sim, probe.run(sim, "start"))
        sim.frames(2, locked=True)
    only_count_steps(sim)
    sim.run(1600, locked=True)
    assert before != sim.screen().crop(BOARD) == probe.repainted(sim).crop(BOARD)


def test_a_gate_at_rest_counts_a_key_and_counts_it_again_after_a_restart(start):
    sim = in_own_level(start, drawn({cell(3, 1): "1", cell(5, 1): "1", cell(8, 4) + 1: "1"}))

    def gate():
        sim.run(300)
        return sim.screen().crop((150, 80, 175, 100))

    wants_two = gate()
    probe.place_ball(sim, cell(3, 1))
    assert gate() != wants_two
    sim.click("A")
    assert gate() == wants_two


def test_the_stick_plays_clockwork_step_for_step_as_the_rules_do(start):
    sim = in_level(start, KEYS[6][9])
    level = worlds.WORLDS[6].drawings()[9].level
    assert pilot(sim, limit_ms=6000) == Pilot(Survey(level), 0).play(Rules(level), 6000)[-1]


def test_clockwork_leaves_no_trail_and_no_garbage(start):
    sim = in_own_level(start, clockwork(random.Random(3)))
    before = sim.screen().crop(BOARD)
    probe.set_time(sim, 8)
    sim.tilt(0.2, 0.15)
    for tile in tiles(sim, "element.travel()[2]")[:2]:
        probe.place_ball(sim, tile)
        sim.run(500, locked=True)
    (hub, *_) = tiles(sim, "element.picture == 'turnstile'")
    probe.place_ball(sim, hub + 28)
    sim.run(1600, locked=True)
    only_count_steps(sim)
    sim.run(1000, locked=True)
    assert before != sim.screen().crop(BOARD) == probe.repainted(sim).crop(BOARD)


def test_a_large_level_scrolls_beside_its_ghost_with_no_trail_and_no_garbage(start):
    width = 41
    things = {cell(9, 4, width): "1", cell(18, 9, width) + 1: "1", cell(19, 8, width): "#"}
    things |= {cell(8, 7, width): "W", cell(9, 7, width): "=", cell(14, 3, width) + width + 1: "X"}
    sim = in_own_level(start, drawn(things, 20, 10))
    win(sim)
    sim.click("B")
    cameras, ghosts = set(), 0
    for seed in range(4):
        pilot(sim, seed, limit_ms=900, locked=True)
        cameras.add(tuple(probe.scene(sim, "ball_sprite.left", "ball_sprite.top")))
        ghosts += bool(probe.scene(sim, "ghost_sprite.opacity"))
    assert len(cameras) > 2 and ghosts and probe.run(sim, "keys")
    only_count_steps(sim)
    sim.run(500, locked=True)
    assert sim.screen().crop(BOARD) == probe.repainted(sim).crop(BOARD)
    assert sim.gaps == 0


def test_clockwork_is_seen_to_move_while_the_ball_falls_on_a_large_level(start):
    things = {cell(2, 0, 41): "O", cell(3, 2, 41): "W"} | {cell(n, 2, 41): "=" for n in (4, 5, 6)}
    sim = in_own_level(start, drawn(things, 20, 10))
    probe.set_time(sim, 800)
    probe.place_ball(sim, cell(2, 0, 41))
    sim.run(200, locked=True)
    rail = (60, 50, 200, 80)
    before = sim.screen().crop(rail)
    sim.run(200, locked=True)
    assert probe.run(sim, "falling_ms") and sim.screen().crop(rail) != before
    sim.run(800, locked=True)
    only_count_steps(sim)
    sim.run(200)
    assert sim.screen().crop(BOARD) == probe.repainted(sim).crop(BOARD)


def test_news_and_what_follows_it_are_read_in_silence(start):
    sim = in_level(start, KEYS[0][9], medals=dict.fromkeys(KEYS[0][:9], 3))
    arrive(sim, wait_ms=1700)
    probe.name_inside(sim, sound="sound", play="play")
    sim.exec("quiet = []\ngame.play = lambda scene: (quiet.append(sound.is_quiet()), play(scene))")
    for scene in "NewBall", "WorldFinished", "Picker":
        assert not sim.eval("sound.is_quiet()")
        sim.click("A")
        sim.run(150)
        assert probe.scene_name(sim) == scene
    assert sim.eval("quiet[:2], sound.is_quiet()") == [[True, True], True]


def test_a_save_holds_up_neither_a_quick_first_click_nor_a_result(start):
    sim = start()
    sim.hold("A")
    sim.run(200)
    probe.open_mode(sim, "journey")
    sim.frames(1)
    sim.exec("game.scene.click_a()")
    arrive(sim, wait_ms=0)
    sim.frames(200, until="game.scene.shows_result()")
    assert sim.flash_writes == 0
    sim.frames(1)
    assert stored(sim).boot == "journey" and stored(sim).medals


def test_a_click_just_as_the_result_shows_still_races_the_new_ghost(start):
    sim = in_level(start, KEYS[0][0])
    arrive(sim, wait_ms=0)
    sim.frames(200, until="game.scene.shows_result()")
    sim.exec("game.scene.click_b()")
    assert probe.scene(sim, "ghost.time_ms") == 3208


def test_the_result_screen_of_a_large_level_has_the_board_all_round_it(start, check_screen):
    sim = in_level(start, KEYS[7][1])
    sim.click("B")
    arrive(sim, 30_000)
    check_screen("journey_result_large", sim.screen())
