"""The editor's main paths: drawing, playing, sharing, and a stick."""

import pytest

from marble.journey.own_levels import FOLDER
from marblestick.web import server
from support import browser, engines, probe, web_serial
from support.browser import LAPTOP, PHONE
from support.editing import Editor
from support.fake_stick import FakeStick

NAME = "小明的<b>迷宮"
# Each stroke is a tool, its variant, the tiles that the finger goes through, and what it leaves there.
STROKES = [
    ("wall", None, [(0, 2), (4, 2.8), (8, 1.4)], dict.fromkeys([(1, 2), (3, 2), (5, 2), (7, 2)], "-")),
    ("start", None, [(3, 1)], {(3, 1): "S"}),
    ("goal", None, [(9, 1)], {(9, 1): "G"}),
    ("block", None, [(25, 13), (23, 13)], {(25, 13): "#", (23, 13): "#"}),
    ("hole", None, [(1, 5)], {(1, 5): "O"}),
    ("checkpoint", None, [(3, 5)], {(3, 5): "C"}),
    ("gem", None, [(6, 5)], {(6, 5): "$"}),
    ("ice", None, [(1, 7), (3, 7)], {(1, 7): "/", (3, 7): "/"}),
    ("sand", None, [(5, 7)], {(5, 7): ":"}),
    ("bumper", None, [(9, 7)], {(9, 7): "B"}),
    ("pin", None, [(12, 6)], {(12, 6): "*"}),
    ("fan", 3, [(25, 7)], {(25, 7): "^"}),
    ("magnet", None, [(3, 13)], {(3, 13): "M"}),
    ("slider", None, [(15, 9), (15, 13)], {(15, 9): "W", (15, 11): "!", (15, 13): "!"}),
    ("key", 1, [(7, 11)], {(7, 11): "2"}),
    ("gate", None, [(10, 11)], {(10, 11): "2"}),
    ("switch", 2, [(17, 5)], {(17, 5): "6"}),
    ("door", None, [(19, 4)], {(19, 4): "6"}),
    ("timed_gate", 1, [(22, 3)], {(22, 3): "T"}),
    ("turnstile", 1, [(20, 10)], {(20, 10): "Y"}),
]


def link_of(editor):
    link = editor.page.evaluate("document.getElementById('link').value")
    editor.page.evaluate("document.getElementById('sharing').close()")
    return link


@pytest.fixture
def stick(stage):
    """Yield a stick with as much of the game as the page asks for."""
    game = {path: stage[path] for path in stage if path.endswith(("own_levels.py", "/__init__.py"))}
    with FakeStick.running(game) as running:
        yield running


def test_a_level_goes_from_a_finger_to_a_friend_and_onto_a_stick(device, stick, start):
    maker = Editor(device(PHONE)("editor/").page).wait()
    assert len(STROKES) == maker.page.locator("#palette button").count()
    for tool, variant, tiles, _ in STROKES:
        maker.stroke(tool, *tiles, variant=variant)
    assert maker.symbols() == {tile: symbol for *_, left in STROKES for tile, symbol in left.items()}
    maker.page.fill("#name", NAME)

    maker.tap("#share")
    assert maker.is_open("#screen") and maker.page.is_disabled("#share-now")
    maker.finish(wait_ms=1500)
    maker.tap("#share-now")
    level, link = maker.level(), link_of(maker)
    assert level["gold_ms"] == probe.time_ms(maker) // 100 * 100

    friend = Editor(device(LAPTOP)("editor/").page)
    with web_serial.plug(friend.page, stick):
        friend.page.goto("about:blank")
        friend.page.goto(link)
        friend.wait()
        assert friend.text("#level-name") == NAME
        assert probe.scene(friend, "ghost.time_ms") == probe.time_ms(maker)
        friend.finish()
        assert "You beat the ghost by" in friend.text("#goal")
        assert friend.page.evaluate("localStorage.length") == 0
        friend.page.click("#send-back")
        answer = link_of(friend)
        friend.page.click("#change")
        assert friend.level() == level

        friend.page.click("#show-levels")
        friend.page.click("#use-stick")
        friend.page.click("#here-cards .send")
        friend.page.click("#stick-cards .save")
        assert friend.kept() == [level | {"name": f"{NAME} 2"}, level]
        friend.page.click("#here-cards .send >> nth=0")
        friend.page.click("#stick-cards .delete >> nth=1")
        friend.page.click("#question-yes")
        friend.wait_until("document.querySelectorAll('#stick-cards .card').length == 1")
        friend.page.click("#here-cards .send >> nth=1")
        friend.page.click("#question-yes")
        friend.page.click("#stick-levels .primary")
        friend.wait_until("!document.getElementById('use-stick').disabled")

    maker.page.goto(answer)
    maker.wait_until("document.getElementById('frame').dataset.of == 'guest'")
    assert probe.scene(maker, "ghost.time_ms") == probe.time_ms(friend)
    maker.tap("#keep")
    assert maker.kept() == [level]

    (path,) = [path for path in stick.files() if path.startswith(FOLDER)]
    sim = start({path: stick.files()[path]})
    probe.jump_to(sim, "journey")
    sim.hold("B")
    probe.key(sim, "left")
    sim.click("A")
    assert probe.scene(sim, "title") == NAME
    sim.tilt(0.3, 0)
    sim.run(3000)
    assert probe.run(sim, "finished")


def test_the_main_path_in_other_engines_and_offline(engine_page, site_files):
    page, editor = engine_page, Editor(engine_page)
    index = site_files["editor/index.html"].replace(b"<title", b'<script src="clock.js"></script><title', 1)
    files = site_files | {"editor/index.html": index, "editor/clock.js": browser.SCRIPT.read_bytes()}
    with server.serving(files) as address:
        page.goto(f"{address}editor/")
        editor.wait()
        for tool, tile in ("wall", (3, 2)), ("goal", (7, 1)):
            page.click(f"[data-tool={tool}]")
            page.click_at(*editor.places([tile])[0])
        assert editor.symbols() == {(1, 1): "S", (3, 2): "-", (7, 1): "G"}
        page.click("#play")
        editor.finish()
        page.press(engines.ESCAPE)
        page.click("#share")
        link = link_of(editor)
        page.wait_until("async () => navigator.serviceWorker.controller && !!(await caches.match('./'))")

    page.goto("about:blank")
    page.goto(link)
    page.wait_until("document.getElementById('starting')?.hidden")
    assert editor.is_open("#keep") and len(editor.screen().getcolors(1 << 16)) > 10
    page.click("#change")
    page.wait_until("document.getElementById('picture').width > 400")
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('editor')).length") == 1
