"""The front door: the row of modes, Menu, each mode's link, and the home screen."""

import io
import itertools
import json
import re
from urllib.parse import urljoin
from urllib.request import urlopen

from PIL import Image

from marble.scenes import MODES
from marble.screensaver.show import STEERING
from marble.screensaver.space import QUARTER
from support import probe
from support.browser import LAPTOP, PHONE

LISTED = [mode for mode in MODES if mode.label]
PHONES = [(320, 454), (390, 664), (820, 1106), (568, 270), (740, 360), (1180, 746)]
WINDOWS = [(683, 340), (900, 300), (480, 460), (720, 480), (1240, 900), (1366, 650)]

# As in WebKit, a wake lock is granted only within a tap.
WAKE_LOCK = """
window.locks = 0;
navigator.wakeLock.request = async () => {
  if (!["pointerup", "click"].includes(window.event?.type)) throw new DOMException("", "NotAllowedError");
  locks++;
  return { released: false };
};
"""
CHROME_ON_AN_IPAD = """Object.defineProperty(navigator, "userAgent", { value:
  "Mozilla/5.0 (Macintosh; Intel Mac OS X) AppleWebKit/605.1.15 CriOS/120 Version/11.1.1 Safari/605.1.15"
});"""
FAILING_CALM = """
const realFetch = fetch;
const fails = (address) => location.search.includes("fail") && `${address}`.endsWith("calm.bin");
window.fetch = (...request) => (fails(request[0]) ? Promise.reject(new TypeError()) : realFetch(...request));
"""


def tile(mode):
    return f"#modes [href='?play={mode}']"


def test_every_mode_is_reached_on_a_phone_by_taps_on_what_is_visible(device):
    tab = device(PHONE, WAKE_LOCK + CHROME_ON_AN_IPAD)()
    page = tab.page
    tab.wait_for_game()
    assert probe.scene_name(tab) == "Classic" and page.evaluate("locks") == 0
    tab.tilt_phone(20, 0)
    assert tab.pull() == (0, 1)  # The picture is upright, so the ball rolls to the phone's lower end.
    assert page.locator(".tile:not([data-page])").all_inner_texts() == [mode.label for mode in LISTED]
    for angle in 0, 90:
        tab.turn_phone(angle)
        for mode in reversed(LISTED):
            tab.tap(tile(mode.id))
            tab.wait_for_mode()
            assert (probe.mode_name(tab), page.evaluate("location.search")) == (mode.id, f"?play={mode.id}")
            assert tab.layout_faults() == []
            if mode.id == "screensaver":  # It has a menu of its own, even while it is only watched.
                tab.tap("#menu")
                tab.run(50)
                assert "trap" in probe.entries(tab)
            if mode.id in ("lab", "screensaver"):
                left, top, right, bottom = tab.box("#screen")
                assert (right - left) * (bottom - top) > 0.7 * 360 * 740
                tab.tap("#show-modes")
            assert page.get_attribute(tile(mode.id), "aria-current") == "true"
        for shown in "Menu", "Classic":
            tab.tap("#menu")
            tab.run(50)
            assert probe.scene_name(tab) == shown
    assert page.evaluate("locks") == 1


def test_nothing_is_turned_cut_or_covered_at_any_size_in_any_language(device):
    for kind, sizes in {PHONE: PHONES, LAPTOP: WINDOWS}.items():
        tab = device(kind)("?play=nonsense")  # That gives a notice too.
        tab.wait_for_game()
        assert "not here" in tab.text("#notice") and probe.scene_name(tab) == "Classic"
        tab.page.evaluate("for (const part of document.querySelectorAll('[data-page]')) part.hidden = false")
        for language in "en", "zh-Hant", "zh-Hans":
            tab.page.select_option("#language", language, force=True)
            tab.wait_until(f"async () => (await gameStick()).eval('game.save.language') == '{language}'")
            assert (tab.text(tile("classic")) == "Classic") == (language == "en")
            assert language == "en" or not re.search("[a-z]", tab.text("#notice"))
            for size in sizes:
                tab.resize(*size)
                assert tab.layout_faults() == [], size
                assert all(tab.page.is_visible(part) for part in ("#menu", "#teacher", tile("journey")))
                if kind == LAPTOP and language == "en":
                    assert "Roll the ball to the star" in tab.text("footer")


def test_a_mode_s_link_opens_it_and_the_site_can_go_on_a_home_screen(device):
    tab = device(LAPTOP)("?Play=Journey.")
    page = tab.page
    tab.wait_for_game()
    assert probe.mode_name(tab) == "journey"
    page.goto(page.url.partition("?")[0])  # The stick starts where it was, which is a download away.
    tab.wait_for_game()
    assert probe.mode_name(tab) == "journey"

    address = page.evaluate("document.querySelector('[rel=manifest]').href")
    manifest = json.load(urlopen(address))
    assert urljoin(address, manifest["start_url"]) == page.url.partition("?")[0]
    assert manifest["display"] == "fullscreen"
    icons = [urljoin(address, icon["src"]) for icon in manifest["icons"]]
    icons.append(page.evaluate("document.querySelector('[rel=apple-touch-icon]').href"))
    assert [Image.open(io.BytesIO(urlopen(icon).read())).width for icon in icons] == [192, 512, 180]

    page.keyboard.press("Tab")  # The row has the keys now, until Esc gives them back.
    for shown in "Picker", "Menu":
        page.keyboard.press("Escape")
        tab.run(50)
        assert probe.scene_name(tab) == shown
    page.mouse.move(*tab.place_of(120, 60))
    page.mouse.wheel(0, 120)
    tab.wait_until("async () => (await gameStick()).eval('game.scene.index') == 1")


def test_the_starting_mode_outlasts_a_link_that_covers_it_and_a_failed_download(device):
    tab = device(LAPTOP, FAILING_CALM)("?play=calm")
    page, home = tab.page, tab.page.url.partition("?")[0]
    for query, shown, under in [
        ("?play=calm", "Toy", "Toy"),
        ("?play=settings", "Settings", "Toy"),
        ("?play=screensaver&hl=fail", "Walk", "Classic"),
    ]:
        if shown != "Toy":
            page.goto(home + query)
        tab.wait_for_game()
        assert probe.scene_name(tab) == shown and tab.eval("type(game.playing).__name__") == under
        assert probe.save(tab, "boot", "home") == ["calm", "calm"]
        assert ("to the star" in page.text_content("footer")) == (shown == "Settings")
    assert "could not be downloaded" in tab.text("#notice")


def test_the_row_follows_a_choice_during_a_save_and_lab_is_as_it_was_after_the_3d_maze(device):
    tab = device(PHONE)("?play=screensaver")
    tab.wait_for_game()
    tab.tilt_phone(30, 0)
    leans = []
    for mode in "lab", "screensaver", "settings":
        tab.tap("#show-modes")
        tab.exec("stick.stall(400_000)")  # A save puts the stick's clock ahead like this.
        tab.frames(1)
        tab.tap(tile(mode))
        tab.wait_for_mode()
        assert tab.page.get_attribute(tile(mode), "aria-current") == "true" and probe.is_muted(tab)
        tab.run(600, 50)
        leans.append(tab.eval("game.tilt.directions"))
    assert leans[0] == leans[2] != leans[1]


def test_on_a_phone_a_swipe_scrolls_and_the_left_hand_gets_the_buttons(device):
    tab = device(PHONE)("?play=settings")
    tab.wait_for_game()
    tab.tap("#ask-help")
    assert tab.page.wait_for_selector("#help >> text=silent mode")
    tab.tap("#help .primary")

    for control in "#enlarge", "#show-modes":
        tab.tap(control)
        for angle in 0, 90:
            tab.turn_phone(angle)
            along = 1 if (control, angle) == ("#enlarge", 0) else 0
            is_beyond_middle = []
            for flip in False, True:
                probe.change(tab, flip=flip)
                tab.run(600, 50)  # A save takes a while.
                is_beyond_middle.append(tab.box("#button-a")[along] > 150)
                assert tab.layout_faults() == []
            assert is_beyond_middle == [True, False], (control, angle)

    tab.touch(*[tab.place_of(120, y) for y in (110, 90, 60, 35)])
    tab.touch()
    tab.run(50)
    assert probe.scene_name(tab) == "Settings" and probe.scene(tab, "index") == 3


def test_the_3d_maze_fills_the_window_and_follows_arrows_drags_and_taps(device):
    tab = device(LAPTOP)("?play=screensaver")
    page = tab.page
    tab.wait_for_game()
    tab.hold("ArrowUp", 300)
    while probe.scene(tab, "show.phase") != STEERING:
        tab.run(1000, 80)
    angles = [probe.scene(tab, "show.camera.angle")]
    tab.hold("ArrowRight", 300)
    angles.append(probe.scene(tab, "show.camera.angle"))
    page.mouse.move(450, 250)
    page.mouse.down()
    page.mouse.move(380, 250)
    tab.run(300)
    page.mouse.up()
    angles.append(probe.scene(tab, "show.camera.angle"))
    turns = [(after - before) % (4 * QUARTER) for before, after in itertools.pairwise(angles)]
    assert 0 < turns[0] < 2 * QUARTER < turns[1]

    page.click("#menu", force=True)
    tab.run(50)
    probe.choose(tab, "trap")
    tab.run(1000, 50)
    page.mouse.click(*tab.place_of(32 + 8 * 5, 37 + 8 * 3))
    tab.run(100)
    assert probe.scene(tab, "trap.round.goal") == 3 * 23 + 5
    left, _, right, _ = tab.box("#screen")
    assert right - left > 0.85 * 900 and page.evaluate("location.search") == "?play=screensaver"
