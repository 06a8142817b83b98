"""The editor as life goes: double taps, reloads, a camera, and sticks that refuse."""

import base64
import json

from support import web_serial
from support.browser import LAPTOP, PHONE
from support.editing import Editor, module
from support.fake_stick import FakeStick
from support.levels import old_own_files

_STORE = f"async files => new {module('store')}.Store().write(files)"
_IS_IN_TRIAL = "Boolean(history.state.isTrial)"


def double_tap(editor, selector):
    """Tap twice in one place. The events say that a tenth of a second lay between, however slow we are."""
    left, top, right, bottom = editor.box(selector)
    point = {"x": (3 * left + right) / 4, "y": (top + bottom) / 2}
    now = editor.page.evaluate("Date.now() / 1000")
    for later in 0, 0.1:
        for kind, points in ("touchStart", [point]), ("touchEnd", []):
            event = {"type": kind, "touchPoints": points, "timestamp": now + later}
            editor.devtools.send("Input.dispatchTouchEvent", event)
        editor.run(200, 50)


def test_a_phone_plays_by_tilt_with_its_own_settings_and_a_reload_loses_nothing(device):
    tab = device(PHONE)("editor/")
    editor = Editor(tab.page).wait()
    editor.devtools = tab.devtools  # That one holds the tilt sensor.
    settings = {"muted": True, "ball": "glass", "sensitivity": 5}
    save = json.dumps(settings | {"medals": {"theirs": 3}}).encode()
    editor.page.evaluate(_STORE, {"data/save.json": base64.b64encode(save).decode()})
    editor.stroke("goal", (7, 1))
    editor.tap("#play")
    editor.page.reload()
    assert editor.wait().is_open("#screen")
    assert {name: editor.eval(f"game.save.{name}") for name in settings} == settings
    assert editor.eval("game.preferences.muted") and not editor.eval("game.save.medals")

    editor.tilt_phone(0, 20)
    editor.run(1500, 50)
    editor.page.go_back()
    assert "Your time is" in editor.status()
    editor.tap("#share")
    link = editor.page.input_value("#link")
    scanned = editor.scan_qr_code()
    assert scanned == f"{link.partition('=')[0]}={editor.ask('link', editor.level(), None)}"

    editor.page.goto(f"{link}.")
    editor.wait_until("document.getElementById('frame').dataset.of == 'guest'")
    editor.tilt_phone(0, 60)
    editor.run(1500, 50)
    won = editor.text("#goal")
    editor.page.reload()
    assert editor.wait().text("#goal") == won and "You beat the ghost" in won
    editor.page.goto(scanned)
    editor.wait_until("document.getElementById('send-back').disabled")


def test_the_second_tap_of_a_double_tap_presses_nothing_new(editor):
    double_tap(editor, "#play")
    assert editor.is_open("#screen") and not editor.eval("game.preferences.muted")
    editor.page.keyboard.press("Escape")
    editor.wait_until(f"!{_IS_IN_TRIAL}")
    for x in 3, 5:
        editor.stroke("hole", (x, 5))
    double_tap(editor, "#undo")
    assert "O" not in editor.symbols().values()


def test_the_enter_that_chooses_a_chinese_character_in_safari_does_not_end_the_name(editor):
    editor.page.focus("#name")
    for key_code, focused in (229, "name"), (13, ""):
        editor.page.dispatch_event("#name", "keydown", {"key": "Enter", "keyCode": key_code})
        assert editor.page.evaluate("document.activeElement.id") == focused


def test_a_stick_that_is_old_full_or_unplugged_is_explained(device, stage):
    game = {path: stage[path] for path in stage if path.endswith(("own_levels.py", "/__init__.py"))}
    old_game = {"marble/__init__.py": b"", "marble/journey/__init__.py": b""}
    editor = Editor(device(LAPTOP)("guide/").page)
    page = editor.page

    def news():
        text = page.wait_for_selector("#news[open] p").inner_text()
        page.click("#news button")
        return text

    with FakeStick.running(old_game) as old, web_serial.plug(page, old) as bus:
        page.goto(page.url.replace("guide/", "editor/"))
        editor.wait()
        page.fill("#name", "Mine")
        page.click("#show-levels")
        page.click("#use-stick")
        assert "too old" in news() and old.files() == old_game

        with FakeStick.running(game | old_own_files()) as bus.stick:
            bus.stick.repl.simulator.exec("flash.full = True")
            page.click("#use-stick")
            page.click("#here-cards .send")
            page.wait_for_selector("#stick-note:has-text('no room')")
            assert editor.text("#stick-cards").count("not fetched or removed") == 2
            bus.stick.pull_cable_at = bus.stick.steps + 1
            page.click("#here-cards .send")
            assert "check the cable" in news() and not editor.is_open("#stick-levels")
            assert bus.stick.files() == game | old_own_files()
