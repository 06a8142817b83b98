"""Keys and taps, as the page hands them to the game."""

from support import probe
from support.probe import key, scene_name, tap

ROW_PX = 25


def test_arrows_enter_and_escape_work_the_menus(start):
    sim = start()
    for name, shown in [
        ("down", "Classic"),
        ("escape", "Menu"),
        ("up", "Menu"),
        ("enter", "Settings"),
        ("right", "MazeChoice"),
        ("x", "MazeChoice"),
        ("left", "Settings"),
        ("escape", "Menu"),
        ("down", "Menu"),
        ("enter", "Classic"),
    ]:
        key(sim, name)
        assert scene_name(sim) == shown


def test_a_tap_chooses_a_row_scrolls_the_list_or_is_the_press_that_a_hint_names(start):
    sim = start()
    assert not tap(sim, 120, 126)
    key(sim, "escape")
    assert tap(sim, 108, 126) and probe.scene(sim, "index") == 1
    assert not tap(sim, 100, 5)
    assert tap(sim, 234, 114) and probe.entries(sim)[probe.scene(sim, "index")] == "settings"
    assert tap(sim, 100, 30 + 3 * ROW_PX) and scene_name(sim) == "Settings"
    assert tap(sim, 200, 126) and scene_name(sim) == "Menu"
    assert tap(sim, 40, 126) and scene_name(sim) == "Settings"


def test_any_key_or_tap_ends_the_screensaver_and_does_nothing_else(start):
    sim = start()
    for end in lambda: key(sim, "escape"), lambda: key(sim, "x"), lambda: tap(sim, 5, 5):
        sim.run(250)
        probe.leave_alone(sim, 60_000)
        sim.run(3000)
        assert scene_name(sim) == "Screensaver"
        end()
        assert scene_name(sim) == "Classic"


def test_a_list_scrolls_to_its_ends_and_left_and_right_set_the_volume(start):
    sim = start()
    probe.jump_to(sim, "settings")
    entries = probe.entries(sim)
    probe.scroll(sim, 1)
    assert tap(sim, 100, 30) and scene_name(sim) != "MazeChoice"  # The second entry is in the top row.
    key(sim, "escape")
    for by, end in (1, len(entries) - 1), (-1, 0):
        for _ in range(len(entries) + 2):
            probe.scroll(sim, by)
        assert probe.scene(sim, "index") == end

    for _ in range(entries.index("volume")):
        key(sim, "down")
    probe.change(sim, volume=2)
    probe.repainted(sim)
    volumes = [key(sim, name) or probe.save(sim, "volume") for name in ["left"] * 2 + ["right"] * 5]
    assert volumes == [1, 1, 2, 3, 4, 5, 5] and scene_name(sim) == "Settings"


def test_a_dial_takes_typed_characters(start):
    sim = start()
    probe.jump_to(sim, "lab")
    sim.click("A")
    probe.choose(sim, "enter")
    for character in "jj7lmv":  # No code has a 7.
        key(sim, character)
    assert probe.scene(sim, "text") == "JJLMV"
