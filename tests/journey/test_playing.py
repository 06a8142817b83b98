"""Journey on the simulated stick."""

import random

import pytest

from marble.journey import medals
from marble.journey.level import Level
from marblestick.journey import drawings, own_world, worlds
from marblestick.journey.pilot import Pilot
from marblestick.journey.survey import Survey
from marblestick.journey.tables import Stick
from support.levels import cell, cluttered, drawn, level_of
from support.playing import choose, open_from_menu, saved, scene_name, stored

KEYS = [
    [
        worlds.listing(drawing.name, drawings.level_of(drawing), (), "journey")[1]
        for drawing in world.drawings()
    ]
    for world in worlds.WORLDS
]
EVERY_KEY = [key for world in KEYS for key in world]


def in_picker(start, files=None, **fields):
    sim = start(saved(**fields) | (files or {}))
    sim.exec("game.bar.notify(b'')")
    open_from_menu(sim, "Journey")
    return sim


def in_own_level(start, text, marks=(9000, 5000, 10), **fields):
    files = own_world.own_module([worlds.listing("Mine", level_of(text), marks, "own")])
    sim = in_picker(start, files, medals=dict.fromkeys(EVERY_KEY, 1) | fields.pop("medals", {}), **fields)
    sim.exec("game.scene.world, game.scene.number = 6, 0")
    sim.click("A")
    return sim


def chosen(sim):
    return tuple(sim.eval("game.scene.world, game.scene.number"))


def pilot(sim, seed=0, limit_ms=60_000, **options):
    level = Level(sim.eval("game.scene.run.level.content"))
    return Pilot(Survey(level), seed).play(Stick(sim, **options), limit_ms)[-1]


def win(sim):
    assert pilot(sim).finished
    sim.tilt(0, 0)
    sim.run(1200)


@pytest.mark.parametrize(
    ("won", "place"),
    [
        ({}, (0, 0)),
        (dict.fromkeys(EVERY_KEY[:13] + EVERY_KEY[20:], 1), (1, 3)),
        (dict.fromkeys(EVERY_KEY, 4) | {KEYS[2][1]: 3, KEYS[4][5]: 2}, (4, 5)),
        ({"journey/of-another-release": 4, KEYS[0][0]: 99}, (0, 1)),
    ],
)
def test_the_picker_opens_on_the_next_unfinished_level_or_else_the_poorest_medal(start, won, place):
    assert chosen(in_picker(start, medals=won)) == place


def test_picker_screen(start, check_screen):
    sim = in_picker(start, medals=dict(zip(KEYS[0], (4, 3, 2, 1), strict=False)) | {KEYS[1][0]: 2})
    check_screen("journey_picker", sim.screen())
    for _ in range(6):
        sim.click("B")
    assert chosen(sim) == (0, 0)
    stepped = sim.screen()
    open_from_menu(sim, "Resume")
    assert sim.screen() == stepped
    sim.hold("B")
    assert chosen(sim) == (1, 1)


def test_result_screen(start, check_screen):
    sim = in_picker(start)
    sim.click("A")
    sim.exec("run = game.scene.run; run.time_ms = 3200; run.ball.place(run.goal)")
    sim.run(1200)
    check_screen("journey_result", sim.screen())


def test_a_win_is_saved_with_its_medal_and_ghost_and_leads_on(start):
    sim = in_picker(start)
    sim.click("A")
    win(sim)
    save = stored(sim)
    (time_ms,) = save.best.values()
    assert save.medals == {"journey/first-dip": medals.earned(worlds.stored_marks()["First dip"], time_ms)}
    sim.click("B")
    assert sim.eval("game.scene.title, game.scene.ghost.time_ms, game.muted") == ["First dip", time_ms, False]
    sim.click("B")
    assert sim.eval("game.muted")
    win(sim)
    sim.click("A")
    assert sim.eval("game.scene.title") == "Molehills"
    assert (sim.gaps, sim.complaints) == (0, [])


def test_after_a_world_comes_the_page_of_the_next(start):
    sim = in_own_level(start, drawn({cell(2, 0): "G"}))
    win(sim)
    sim.click("A")
    assert (scene_name(sim), chosen(sim)) == ("Picker", (0, 0))
    assert stored(sim).medals["own/mine"] == medals.SILVER


def test_a_medal_outlasts_a_slower_run_a_changed_drawing_and_reset_best_times(start):
    sim = in_own_level(start, drawn({cell(3, 0): "G"}), medals={"own/mine": medals.GOLD}, best={"old": 1})
    win(sim)
    open_from_menu(sim, "Settings", "Reset best times")
    choose(sim, "Yes, forget them")
    sim.run(500)
    assert (stored(sim).best, stored(sim).medals["own/mine"]) == ({}, medals.GOLD)


def test_fall_screen(start, check_screen):
    sim = in_own_level(start, drawn({cell(2, 0): "O"}), music=False)
    resting = sim.screen().crop((0, 14, 240, 135))
    sim.tilt(0.15, 0)
    while not sim.eval("game.scene.run.falls"):
        sim.frames(1, locked=True)
    sim.tilt(0, 0)
    sim.audio()
    sim.run(240, locked=True)
    check_screen("journey_fall", sim.screen())
    sim.run(900, locked=True)
    assert max(sim.audio()) > 1000
    assert sim.screen().crop((0, 14, 240, 135)) == resting


def test_a_restart_in_mid_fall_shows_the_ball_again(start):
    sim = in_own_level(start, drawn({cell(2, 0): "O"}))
    resting = sim.screen()
    sim.tilt(0.15, 0)
    while not sim.eval("game.scene.run.falls"):
        sim.frames(1)
    sim.tilt(0, 0)
    sim.click("A")
    assert sim.screen() == resting


@pytest.mark.parametrize("world", range(6))
def test_the_last_level_of_each_world_on_screen(start, check_screen, world):
    sim = in_picker(start, medals=dict.fromkeys(EVERY_KEY[: 10 * world + 9], 1))
    sim.click("A")
    check_screen(f"journey_world_{world + 1}", sim.screen())


def test_every_element_is_played_beside_a_ghost_without_allocating_or_writing(start):
    sim = in_picker(start, medals=dict.fromkeys(KEYS[0] + KEYS[1] + KEYS[2] + KEYS[3] + KEYS[4], 1))
    sim.click("A")
    win(sim)
    sim.click("B")
    writes = sim.flash_writes
    assert pilot(sim, seed=1, limit_ms=4600, locked=True).keys
    for tile in sim.eval("[element.tile for element in game.scene.run.elements if not element.solid]"):
        sim.exec(f"game.scene.run.ball.place({tile}); game.scene.run.ball.x += 3 << 14")
        sim.run(1100 if sim.eval("game.scene.run.falling_ms") else 200, locked=True)
    assert sim.eval("game.scene.run.falls") == 1
    assert (sim.flash_writes, sim.gaps) == (writes, 0)


def test_repainting_what_changed_gives_the_picture_that_painting_it_all_would(start):
    sim = in_own_level(start, cluttered(random.Random(4), "BC/", things=45))
    before = sim.screen().crop((0, 14, 240, 135))
    for tile in sim.eval("[element.tile for element in game.scene.run.elements if not element.solid]"):
        sim.exec(f"game.scene.run.ball.place({tile}); game.scene.run.feel()")
        sim.exec("game.scene.run.ball.place(game.scene.run.start)")
        sim.frames(2, locked=True)
    sim.run(1200, locked=True)
    repainted = sim.screen().crop((0, 14, 240, 135))
    sim.exec("game.show(game.scene)")
    sim.frames(1)
    assert before != repainted == sim.screen().crop((0, 14, 240, 135))
    sim.click("A")
    sim.run(600)
    assert sim.screen().crop((0, 14, 240, 135)) == before
