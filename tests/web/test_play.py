"""The page without a class code, on a laptop."""

import json

import numpy as np

from support import playing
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
    pushes = [tab.run(100) or tab.eval("game.tilt.x") for _ in range(4)]
    assert 0 < pushes[0] < pushes[1] < pushes[2] == pushes[3]
    tab.hold("b")  # takes this lean as level, which must not leave the ball drifting
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert tab.eval("game.save.level") is not None
    assert tab.pull() == (0, 0)
    page.keyboard.up("ArrowRight")

    for _ in range(3):  # all between two frames
        page.keyboard.press("b")
    tab.run(1000)
    assert tab.eval("game.muted")
    page.mouse.click(*centre(page, "#button-b"))
    tab.run(500)
    assert not tab.eval("game.muted")
    tab.hold("Space")
    assert playing.scene_name(tab) == "Menu"
    page.mouse.click(*centre(page, "#button-a"))
    tab.run(200)
    assert playing.scene_name(tab) != "Menu"

    tab.exec("game.change('flip', True)")
    check_steering()
    tab.wait_until("getComputedStyle(stick).rotate == '180deg'")


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_maze_is_won_with_the_keys_and_only_this_site_remembers_it(device, start):
    open_tab = device(LAPTOP)
    tab = play(open_tab)
    tab.exec("game.change('mazes', 'number'); game.open_mode('classic')")
    tab.roll_to_goal("keys")
    tab.run(3000, 50)
    (record,) = tab.eval("game.save.best").items()
    files = tab.eval("sorted(path for path in flash.files if path.startswith('data/'))")
    assert any(path.startswith("data/ghosts/") for path in files)
    contents = [tab.eval(f"list(flash.files[{path!r}])") for path in files]

    tab.click("B")
    tab.page.reload()  # before the firmware has found a moment to save the mute
    tab.wait_for_game()
    assert list(tab.eval("game.save.best").items()) == [record]
    assert tab.eval("game.muted")
    assert tab.eval(f"list(flash.files[{files[0]!r}])") == contents[0]

    sim = start({path: bytes(tab.eval(f"list(flash.files[{path!r}])")) for path in files})
    sim.run(200)
    below_the_bar = (0, 14, 240, 135)
    assert tab.screen().crop(below_the_bar) == sim.screen().crop(below_the_bar)

    keys = [json.loads(key) for key in tab.page.evaluate("Object.keys(localStorage)")]
    assert ["marblestick", 1, "/class/7b/", "", "", "data/save.json"] in keys
    assert play(open_tab, group="8a").eval("game.save.best") == {}


def test_the_clock_and_the_sound_keep_real_time_until_a_crash(device):
    tab = play(device(LAPTOP, LISTEN))
    page = tab.page
    assert not page.evaluate("window.meter")
    tab.hold("ArrowUp", 400)
    tab.hold("ArrowRight", 400)
    tab.wait_until("window.meter?.context.state == 'running'")

    for frame_ms in (1000 / 144, 1000 / 60, 50):
        page.evaluate("heard.length = 0")
        before = tab.eval("game.scene.run.time_ms")
        tab.run(1000, frame_ms)
        assert abs(tab.eval("game.scene.run.time_ms") - before - 1000) <= 16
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

    before = tab.eval("game.scene.run.time_ms")
    tab.set_hidden(True)
    tab.run(60_000, 1000)
    tab.set_hidden(False)
    tab.run(100)
    assert 0 < tab.eval("game.scene.run.time_ms") - before <= 100

    tab.exec("game.idle.time_ms = 3_600_000")
    tab.run(3000, 50)
    assert playing.scene_name(tab) == "Screensaver"
    assert not tab.eval("stick.halted")

    tab.exec("def fault(): raise ValueError('<b>bent</b>')\ngame.frame = fault")
    tab.run(1000)
    assert "in fault\nValueError: <b>bent</b>" in tab.text("#traceback")
    assert (255, 113, 98) in {colour for _, colour in tab.screen().getcolors(1 << 16)}  # its heading
    page.click("#crash button", force=True)
    page.wait_for_selector("#crash", state="hidden")
    tab.wait_for_game()
    assert "bent" in tab.eval("flash.files['data/crash.txt'].decode()")
