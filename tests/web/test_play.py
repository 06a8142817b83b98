"""The page without a class code, on a laptop."""

import base64
import json
from pathlib import Path

import numpy as np

from support import probe
from support.browser import LAPTOP

LISTEN = """
window.heard = [];
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (samples) { heard.push(...samples); post.call(this, samples); };
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  connect.call(this, (window.meter = this.context.createAnalyser()));
  connect.call(this, to);
};
"""


def play(open_tab, **where):
    tab = open_tab(**where)
    tab.wait_for_game()
    return tab


def test_keys_and_mouse_work_the_stick_whichever_way_up_it_is(device):
    tab = play(device(LAPTOP))
    page = tab.page

    def check_steering():
        for key, pull in {"Right": (1, 0), "Left": (-1, 0), "Up": (0, -1), "Down": (0, 1)}.items():
            page.keyboard.down(f"Arrow{key}")
            assert tab.pull() == pull
            page.keyboard.up(f"Arrow{key}")
        page.mouse.move(300, 250)
        page.mouse.down()
        page.mouse.move(240, 290)
        assert tab.pull() == (-1, 1)
        assert "translate" in page.get_attribute(".back", "style")
        page.mouse.up()
        assert tab.pull() == (0, 0)

    check_steering()
    page.keyboard.down("ArrowRight")
    pushes = [tab.run(100) or probe.lean(tab)[0] for _ in range(4)]
    assert 0 < pushes[0] < pushes[1] < pushes[2] == pushes[3]
    tab.hold("b")  # With a real stick, this would set the lean as flat.
    assert probe.save(tab, "level") is None and probe.lean(tab)[0] == pushes[3]
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert tab.pull() == (0, 0)
    page.keyboard.up("ArrowRight")

    for _ in range(3):  # all between two frames
        page.keyboard.press("b")
    tab.run(1000)
    assert probe.is_muted(tab)
    page.mouse.click(*centre(page, "#button-b"))
    tab.run(500)
    assert not probe.is_muted(tab)
    tab.hold("Space")
    assert probe.scene_name(tab) == "Menu"
    page.mouse.click(*centre(page, "#button-a"))
    tab.run(200)
    assert probe.scene_name(tab) != "Menu"

    probe.change(tab, flip=True, level=[-500, 500, 740], axes=[2, -1, 3])
    check_steering()
    page.keyboard.down("ArrowRight")
    tab.run(400)
    assert abs(probe.lean(tab)[0] - pushes[3]) <= 4
    page.keyboard.up("ArrowRight")
    tab.wait_until("getComputedStyle(stick).rotate == '180deg'")


def test_keys_and_clicks_work_the_menus_and_end_the_screensaver(device):
    tab = play(device(LAPTOP))
    page = tab.page

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            tab.run(100)
        return probe.scene_name(tab)

    def click(place):
        page.mouse.click(*place)
        tab.wait_for_mode()
        return probe.scene_name(tab)

    with page.expect_popup() as licences:
        page.click("footer >> text=Licences", force=True)
    licences.value.close()
    assert press("Escape", "ArrowDown", "ArrowDown", "ArrowUp") == "Menu" and probe.scene(tab, "index") == 1
    assert press("ArrowUp", "Space") == "Classic"
    assert press("Escape", "Escape") == "Classic"
    press("Escape")
    assert click(tab.place_of_hint("B")) == "Menu" and probe.scene(tab, "index") == 1
    assert click(tab.place_of(120, 28)) == "Classic"

    probe.jump_to(tab, "settings")
    tab.wait_for_mode()
    probe.pick(tab, "tilt_setup")
    assert press("a") == "TiltSetup"
    for wrong_way in "ArrowLeft", "ArrowUp":
        tab.hold(wrong_way)
    press("a", "Escape", "Escape")
    assert probe.save(tab, "axes") == [1, -2, 3]
    page.keyboard.down("ArrowRight")
    assert tab.pull() == (1, 0)
    page.keyboard.up("ArrowRight")

    probe.change(tab, flip=True)
    press("Escape")
    tab.wait_until("getComputedStyle(stick).rotate == '180deg'")
    assert click(tab.place_of(120, 28)) == "Classic"

    endings = [lambda: press("ArrowLeft"), lambda: press("x"), lambda: click((20, 200))]
    for end in endings:
        probe.leave_alone(tab, 3_600_000)
        tab.run(2500, 80)
        tab.wait_for_mode()
        assert probe.scene_name(tab) == "Screensaver"
        assert end() == "Classic"


def test_what_release_0_1_0_stored_opens_whole(device):
    stored = Path(__file__).with_name("storage-0.1.0.json").read_text()
    open_tab = device(LAPTOP, f"if (!localStorage.length) Object.assign(localStorage, {stored});")
    tab = play(open_tab)
    assert probe.save(tab, "best", "volume", "mazes") == [{"a374dffefc78": 11352}, 2, "number"]
    ghost = json.loads(stored)['["marblestick",1,"/class/7b/","","","data/ghosts/a/a374dffefc78"]']
    assert bytes(tab.eval("list(flash.files['data/ghosts/a/a374dffefc78'])")) == base64.b64decode(ghost)
    assert tab.pull() == (0, 0)  # It has the false pose that an arrow and B saved in that release.

    tab = open_tab("?code=JJLMV")
    tab.join("3")
    tab.set_off()
    old, new = tab.hand_in()
    assert (old.run, old.participant, old.maze, old.trial) == ("run-172aa0641830", "03", "JJLMV", 1)
    assert (round(old.time_ms, -1), old.errors, old.path_cells, old.finished, old.input) == (
        7020,
        0,
        23,
        1,
        "keys",
    )
    assert (new.run, new.trial, new.finished) == (old.run, 2, 0)


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_maze_is_won_with_the_keys_and_only_this_site_remembers_it(device, start):
    open_tab = device(LAPTOP)
    tab = play(open_tab)
    probe.change(tab, mazes="number")
    probe.open_mode(tab, "classic")
    tab.roll_to_goal("keys")
    tab.run(3000, 50)
    (record,) = probe.save(tab, "best").items()
    files = tab.eval("sorted(path for path in flash.files if path.startswith('data/'))")
    assert any(path.startswith("data/ghosts/") for path in files)
    contents = [tab.eval(f"list(flash.files[{path!r}])") for path in files]

    tab.click("A")  # on to the next maze
    tab.run(1000, 50)
    tab.click("B")
    tab.page.reload()  # before the firmware has found a moment to save the mute
    tab.wait_for_game()
    assert list(probe.save(tab, "best").items()) == [record]
    assert probe.is_muted(tab)
    assert tab.eval(f"list(flash.files[{files[0]!r}])") == contents[0]

    sim = start({path: bytes(tab.eval(f"list(flash.files[{path!r}])")) for path in files})
    sim.run(200)
    below_the_bar = (0, 14, 240, 135)
    assert tab.screen().crop(below_the_bar) == sim.screen().crop(below_the_bar)

    keys = [json.loads(key) for key in tab.page.evaluate("Object.keys(localStorage)")]
    assert ["marblestick", 1, "/class/7b/", "", "", "data/save.json"] in keys
    assert probe.save(play(open_tab, group="8a"), "best") == {}


def test_the_clock_and_the_sound_keep_real_time_until_a_crash(device):
    tab = play(device(LAPTOP, LISTEN))
    page = tab.page
    assert not page.evaluate("window.meter")
    tab.hold("ArrowUp", 400)
    tab.hold("ArrowRight", 400)
    tab.wait_until("window.meter?.context.state == 'running'")

    for frame_ms in (1000 / 144, 1000 / 60, 50):
        page.evaluate("heard.length = 0")
        before = probe.time_ms(tab)
        tab.run(1000, frame_ms)
        assert abs(probe.time_ms(tab) - before - 1000) <= 16
        heard = np.array(page.evaluate("heard"))
        assert abs(len(heard) - 32000) <= 512
        assert heard.std() > 200
    assert tab.eval("stick.gaps") == 0
    tab.wait_until(
        """() => {
            passTime(20);
            const wave = new Float32Array(meter.fftSize);
            meter.getFloatTimeDomainData(wave);
            return Math.max(...wave) > 0.01;
        }"""
    )

    before = probe.time_ms(tab)
    tab.set_hidden(True)
    tab.run(60_000, 1000)
    tab.set_hidden(False)
    tab.run(100)
    assert 0 < probe.time_ms(tab) - before <= 100

    probe.replace_frame(tab, "raise ValueError('<b>bent</b>')")
    tab.run(1000)
    assert "in frame\nValueError: <b>bent</b>" in tab.text("#traceback")
    assert (255, 113, 98) in {colour for _, colour in tab.screen().getcolors(1 << 16)}  # its heading
    page.click("#crash button", force=True)
    page.wait_for_selector("#crash", state="hidden")
    tab.wait_for_game()
    assert "bent" in tab.eval("flash.files['data/crash.txt'].decode()")
