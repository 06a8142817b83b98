import pytest
from PIL import ImageChops

from support import library, probe
from support.playing import roll_to_goal, saved, stored
from support.probe import choose, entries, notice, open_from_menu, scene_name


def test_menu_screens(start, check_screen):
    sim = start(saved(best={"some": 5000}, medals={"level": 3}))
    sim.run(3000)
    sim.hold("A")
    assert entries(sim) == ["resume", "classic", "calm", "journey", "screensaver", "lab", "settings"]
    check_screen("menu", sim)
    sim.hold("B")
    check_screen("menu-end", sim)
    sim.click("A")
    check_screen("settings", sim)
    choose(sim, "mazes")
    check_screen("maze-choice", sim)
    sim.hold("A")
    choose(sim, "language")
    check_screen("language", sim)
    sim.hold("A")
    choose(sim, "sensitivity")
    check_screen("settings-middle", sim)
    choose(sim, "reset")
    check_screen("reset-question", sim)
    sim.click("A")
    assert stored(sim).best
    choose(sim, "reset", "yes")
    assert (stored(sim).best, stored(sim).medals) == ({}, {"level": 3})
    check_screen("settings-end", sim)
    sim.hold("A")
    sim.hold("A")
    assert (scene_name(sim), notice(sim)) == ("Classic", "Best times forgotten")
    check_screen("times-forgotten", sim)


def test_a_language_is_used_at_once_and_at_the_next_start(start):
    sim = start()
    open_from_menu(sim, "settings", "language", "zh-Hans")
    assert probe.scene(sim, "entries()[0].label") == "迷宫"
    sim = start(sim.files())
    assert probe.scene(sim, "name()").startswith("迷宫")


def test_screen_for_a_maze_number(start, check_screen, language):
    sim = start()
    probe.jump_to(sim, "settings", "mazes", "number")
    check_screen("maze-number", sim.screen())


def test_a_click_while_something_loads_is_not_lost_and_counts_once_and_in_its_turn(start):
    sim = start()
    probe.jump_to(sim, "settings")
    for buttons in "B", "BA":
        for button in buttons:
            for change in sim.press, sim.release:  # No frame runs meanwhile.
                sim.stall(80)
                change(button)
        sim.run(200)
    assert scene_name(sim) == "LanguageChoice"
    assert probe.save(sim, "language") == "en"


def test_each_setting_takes_effect_and_is_saved_at_once(start):
    sim = start()
    backlight = sim.backlight
    open_from_menu(sim, "settings")
    for name, value in ("music", False), ("effects", False), ("brightness", 5), ("sensitivity", 4):
        choose(sim, name)
        sim.run(100)
        assert getattr(stored(sim), name) == value
    assert start(sim.files()).backlight == sim.backlight > backlight
    assert sim.gaps == 0


def test_flip_turns_the_screen_and_the_tilt(start):
    plain, flipped = start(), start()
    open_from_menu(flipped, "settings", "flip")
    flipped = start(flipped.files())
    assert ImageChops.difference(plain.screen(), flipped.screen().rotate(180)).getbbox() is None
    roll_to_goal(flipped, strength=-1)


@pytest.mark.parametrize("flip", [False, True])
def test_tilt_set_up_screens_learn_axes_that_are_all_wrong(start, check_screen, flip):
    def hold(right, down):
        sim.accelerate(0.03 - down, -1, right)
        sim.run(500)

    def check(name):
        if not flip:
            check_screen(f"tilt-{name}", sim)

    sim = start(saved(flip=flip))
    sim.run(3000)
    open_from_menu(sim, "settings", "tilt_setup")
    check("flat")
    hold(0, 0)
    sim.click("A")
    hold(0.1, 0.1)
    check("right")
    hold(0.5, 0.1)
    hold(0.5, 0)
    check("towards")
    hold(0.3, 0.5)
    check("trial")
    sim.click("A")

    sim = start(saved(flip=flip, axes=stored(sim).axes))
    hold(0.3, -0.1)
    right, down = probe.lean(sim)
    assert right > -2 * down > 100


def test_self_test_screen(start, check_screen):
    sim = start()
    open_from_menu(sim, "settings", "self_test")
    sim.tilt(0.2, -0.1)
    sim.audio()
    sim.click("A")
    sim.run(2200)
    sim.press("B")
    sim.run(50)
    image = sim.screen()
    assert [image.getpixel((x, 6)) for x in (8, 86, 164)] == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    assert {image.getpixel(at) for at in [(0, 0), (239, 0), (0, 134), (239, 134)]} == {(255, 255, 255)}
    assert image.getpixel((1, 1)) == image.getpixel((238, 133)) != (255, 255, 255)
    assert max(sim.audio()) > 1000
    check_screen("self-test", sim)


def test_the_worst_frame_counts_play_but_not_loading_and_always_fits(start, check_screen):
    sim = start(dead=["codec"], usb_mv=0)
    probe.jump_to(sim, "screensaver")
    sim.stall(400)
    sim.frames(3)
    probe.jump_to(sim, "classic")
    assert probe.worst_frame_ms(sim) < 20
    sim.stall(5000)
    sim.frames(2)
    assert probe.worst_frame_ms(sim) > 4000
    probe.jump_to(sim, "settings", "self_test")
    check_screen("self-test-faults", sim)


def test_only_difficulties_that_the_library_has_are_offered_and_dealt(start):
    files = {"marble/maze_library.py": library.library_source(range(6), difficulties=(0, 2))}
    sim = start(files | saved(mazes="medium"))
    open_from_menu(sim, "settings", "mazes")
    assert entries(sim) == ["all", "easy", "hard", "number", "endless"]
    choose(sim, "hard")
    seen = set()
    for _ in range(3):
        seen.add(probe.scene(sim, "number"))
        probe.jump_to(sim, "classic")
    assert seen == {2, 4, 6} and stored(sim).mazes == "hard"


def test_one_maze_by_number_and_no_number_that_the_library_lacks(start):
    sim = start(saved(mazes="number", maze_number=900))
    open_from_menu(sim, "settings", "mazes", "number")
    assert probe.scene(sim, "text") == "12"
    sim.click("A")
    shown = []
    for _ in range(4):
        sim.click("B")
        shown.append(probe.scene(sim, "text"))
    assert shown == ["10", "11", "12", "10"]
    sim.click("A")
    sim.run(200)
    assert probe.scene(start(sim.files()), "number") == 10


def test_endless_makes_a_new_maze_each_time_and_stores_no_record(start):
    sim, seen = start(saved(mazes="endless")), set()
    for _ in range(2):
        seen.add(probe.run(sim, "arena.tiles.hex()"))
        roll_to_goal(sim)
        sim.run(1500)
        sim.click("A")
    assert len(seen) == 2
    assert (sim.flash_writes, sim.gaps) == (0, 0)


def test_a_level_pose_stays_level_when_the_stick_is_flipped_and_turned_round(start):
    sim = start()
    sim.tilt(0.1, 0.5)
    sim.hold("B")
    open_from_menu(sim, "settings", "flip")
    sim.tilt(-0.1, -0.5)
    sim.run(100)
    assert probe.lean(sim) == [0, 0]
