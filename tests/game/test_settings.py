import pytest
from PIL import ImageChops

from support import library
from support.playing import choose, labels, open_from_menu, roll_to_goal, saved, scene_name, stored


def test_menu_screens(start, check_screen):
    sim = start(saved(best={"some": 5000}, medals={"level": 3}))
    sim.run(3000)
    sim.hold("A")
    assert labels(sim) == ["Resume", "Classic", "Journey", "Lab", "Screensaver", "Settings"]
    check_screen("menu", sim.screen())
    sim.hold("B")
    check_screen("menu-end", sim.screen())
    sim.click("A")
    check_screen("settings", sim.screen())
    choose(sim, "Mazes")
    check_screen("maze-choice", sim.screen())
    choose(sim, "By number")
    check_screen("maze-number", sim.screen())
    sim.hold("A")
    sim.hold("A")
    choose(sim, "Reset best times")
    check_screen("reset-question", sim.screen())
    sim.click("A")
    assert stored(sim).best
    choose(sim, "Reset best times", "Yes, forget them")
    assert (stored(sim).best, stored(sim).medals) == ({}, {"level": 3})
    sim.hold("A")
    sim.hold("A")
    assert scene_name(sim) == "Classic"


def test_each_setting_takes_effect_and_is_saved_at_once(start):
    sim = start()
    backlight = sim.backlight
    open_from_menu(sim, "Settings")
    for label, name, value in [
        ("Music", "music", False),
        ("Effects", "effects", False),
        ("Brightness", "brightness", 5),
        ("Sensitivity", "sensitivity", 4),
    ]:
        choose(sim, label)
        sim.run(100)
        assert getattr(stored(sim), name) == value
    assert start(sim.files()).backlight == sim.backlight > backlight
    assert sim.gaps == 0


def test_flip_turns_the_screen_and_the_tilt(start):
    plain, flipped = start(), start()
    open_from_menu(flipped, "Settings", "Flip for left hand")
    flipped = start(flipped.files())
    assert ImageChops.difference(plain.screen(), flipped.screen().rotate(180)).getbbox() is None
    roll_to_goal(flipped, strength=-1)


@pytest.mark.parametrize("flip", [False, True])
def test_tilt_set_up_screens_learn_axes_that_are_all_wrong(start, check_screen, flip):
    def hold(right, down):
        sim.accelerate(0.03 - down, -1, right)
        sim.run(500)

    sim = start(saved(flip=flip))
    sim.run(3000)
    open_from_menu(sim, "Settings", "Tilt set-up")
    screens = {"flat": sim.screen()}
    hold(0, 0)
    sim.click("A")
    hold(0.1, 0.1)
    screens["right"] = sim.screen()
    hold(0.5, 0.1)
    hold(0.5, 0)
    screens["towards"] = sim.screen()
    hold(0.3, 0.5)
    screens["trial"] = sim.screen()
    sim.click("A")
    if not flip:
        for name, image in screens.items():
            check_screen(f"tilt-{name}", image)

    sim = start(sim.files())
    hold(0.3, -0.1)
    right, down = sim.eval("game.tilt.x, game.tilt.y")
    assert right > -2 * down > 100


def test_self_test_screen(start, check_screen):
    sim = start()
    open_from_menu(sim, "Settings", "Self-test")
    sim.tilt(0.2, -0.1)
    sim.audio()
    sim.click("A")
    sim.run(2200)
    sim.press("B")
    sim.run(50)
    image = sim.screen()
    check_screen("self-test", image)
    assert [image.getpixel((x, 6)) for x in (8, 86, 164)] == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    assert {image.getpixel(at) for at in [(0, 0), (239, 0), (0, 134), (239, 134)]} == {(255, 255, 255)}
    assert image.getpixel((1, 1)) == image.getpixel((238, 133)) != (255, 255, 255)
    assert sim.eval("game.scene._reading(0)") == "Loop 125 Hz"
    assert max(sim.audio()) > 1000


def test_only_difficulties_that_the_library_has_are_offered_and_dealt(start):
    files = {"marble/maze_library.py": library.library_source(range(6), difficulties=(0, 2))}
    sim = start(files | saved(mazes="medium"))
    open_from_menu(sim, "Settings", "Mazes")
    assert labels(sim) == ["All", "Easy", "Hard", "By number", "Endless"]
    choose(sim, "Hard")
    seen = set()
    for _ in range(3):
        seen.add(sim.eval("game.playing.dealer.number"))
        open_from_menu(sim, "Classic")
    assert seen == {2, 4, 6} and stored(sim).mazes == "hard"


def test_one_maze_by_number_and_no_number_that_the_library_lacks(start):
    sim = start(saved(mazes="number", maze_number=900))
    open_from_menu(sim, "Settings", "Mazes", "By number")
    assert sim.eval("game.scene.text") == "12"
    sim.click("A")
    shown = []
    for _ in range(4):
        sim.click("B")
        shown.append(sim.eval("game.scene.text"))
    assert shown == ["10", "11", "12", "10"]
    sim.click("A")
    sim.run(200)
    assert start(sim.files()).eval("game.playing.dealer.number") == 10


def test_endless_makes_a_new_maze_each_time_and_stores_no_record(start):
    sim, seen = start(saved(mazes="endless")), set()
    for _ in range(2):
        seen.add(sim.eval("bytes(game.scene.run.arena.tiles)"))
        roll_to_goal(sim)
        sim.run(1500)
        sim.click("A")
    assert len(seen) == 2
    assert (sim.flash_writes, sim.gaps) == (0, 0)


def test_a_level_pose_stays_level_when_the_stick_is_flipped_and_turned_round(start):
    sim = start()
    sim.tilt(0.1, 0.5)
    sim.hold("B")
    open_from_menu(sim, "Settings", "Flip for left hand")
    sim.tilt(-0.1, -0.5)
    sim.run(100)
    assert sim.eval("game.tilt.x, game.tilt.y") == [0, 0]
