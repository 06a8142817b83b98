"""Drawing in the editor: its tools, its picture, its words and its layouts."""

import pytest

from marble.journey.elements import KINDS
from marblestick.journey import for_page, wording
from marblestick.journey.rules.board import Board
from mazes import ALGORITHMS
from support import browser
from support.editing import module

ENDS = {(1, 1): "S", (25, 13): "G"}
_GAME_PICTURE = """
from marble.journey.screens.board import Board, Scenery
from marble.journey.screens.painting import Art
from marblestick.journey.rules import board as rules

def differing_cells(level):
    board, packed = Board(game.screen), rules.Board(level["rows"]).level
    scenery = Scenery(packed, Art(level["look"]), board.view)
    game.work(board.paint(scenery))
    scenery.run.restart()
    game.work(scenery.props.paint_all())
    theirs, ours = scenery.sheet, desk.pictures["board"].sheet
    places = ((x, y) for y in range(ours.height) for x in range(ours.width))
    pixels = [(x, y) for x, y in places if ours.shapes.pixel(x, y) != theirs.shapes.pixel(x, y)]
    return list({((x - 1) // 17 * 2 + 1) + ((y - 1) // 17 * 2 + 1) * packed.width for x, y in pixels})
"""


def test_a_stroke_can_be_erased_moved_undone_and_redone(editor):
    editor.stroke("wall", (4, 0), (4, 8), (4, 3.5))
    walls = {(4, 1): "|", (4, 3): "|"}
    assert editor.symbols() == ENDS | walls, "going back takes walls away"
    editor.stroke("slider", (9, 5))
    editor.stroke("move", (9, 5), (25, 9))
    slider = {(21, 9): "W", (23, 9): "=", (25, 9): "="}
    assert editor.symbols() == ENDS | walls | slider
    editor.stroke("hole", (1, 1), (3, 1))
    editor.stroke("erase", (4, 3))
    assert editor.symbols() == ENDS | slider | {(4, 1): "|", (3, 1): "O"}
    for _ in range(2):
        editor.tap("#undo")
    assert editor.symbols() == ENDS | walls | slider
    editor.tap("#redo")
    assert editor.symbols()[3, 1] == "O"
    editor.stroke("hole", (3, 1))
    assert editor.symbols() == ENDS | walls | slider and editor.page.is_disabled("#redo")


def test_two_fingers_zoom_and_draw_nothing(editor):
    editor.tap("[data-tool=hole]")
    (x, y), before = editor.places([(13, 7)])[0], editor.box("#sheet")
    for kind, spreads in ("touchStart", [20]), ("touchStart", [20, -20]), ("touchMove", [60, -60]):
        points = [{"x": x + spread, "y": y, "id": finger} for finger, spread in enumerate(spreads)]
        editor.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    editor.touch()
    left, _, right, _ = editor.box("#sheet")
    assert right - left == pytest.approx(3 * (before[2] - before[0]), abs=2) and editor.symbols() == ENDS
    editor.stroke("move", (13, 7), (15, 7))
    assert editor.box("#sheet")[0] > left + 50
    editor.stroke("hole", (11, 7))
    assert editor.symbols() == ENDS | {(11, 7): "O"}


def test_resizing_keeps_to_the_limits_and_loses_neither_end(editor):
    editor.open_level(editor.ask("maze", "prim", 26, 20, 1))
    maze = editor.level()
    editor.tap("#show-size")
    editor.tap("[data-by='0 1']")
    assert editor.page.locator("#sizing [data-by]:disabled").count() == 2
    for step in "-1 0", "0 -1", "0 -1":
        editor.tap(f"[data-by='{step}']")
    assert sorted(symbol for symbol in editor.symbols().values() if symbol in "SG") == ["G", "S"]
    for step in "1 0", "0 1":
        editor.tap(f"[data-by='{step}']")
    assert editor.level() == maze


def test_the_keys_alone_draw_and_play(editor):
    keys = editor.page.keyboard
    for key in "w", "ArrowRight", *["ArrowUp", "ArrowLeft"] * 8, "ArrowDown":
        keys.press(key)
    keys.down("Shift")
    for _ in range(3):
        keys.press("ArrowRight")
    keys.up("Shift")
    for key in "]]]":
        keys.press(key)
    for key in "ArrowUp", "Space", "e", "ArrowDown", "ArrowLeft", "ArrowLeft", "Delete", "Control+z":
        keys.press(key)
    assert editor.symbols() == {(1, 1): "S", (7, 1): "G"} | dict.fromkeys([(1, 2), (3, 2), (5, 2)], "-")
    keys.press("p")
    editor.finish()
    keys.press("Escape")
    assert editor.is_open("#sheet") and "Your time is" in editor.status()
    for key in "ArrowLeft", "Delete":
        keys.press(key)
    assert editor.level()["gold_ms"] == 0, "a changed board must be finished again"
    keys.press("Control+z")
    assert editor.level()["gold_ms"] > 0


def test_mistakes_are_marked_and_said_and_stop_play(editor):
    editor.stroke("gate", (6, 5), variant=0)
    assert editor.status() == "This gate needs a key of the same shape."
    left, top, right, bottom = editor.box(".ring")
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(editor.places([(6, 5)])[0], abs=1)
    editor.stroke("key", (3, 5))
    editor.stroke("wall", (20, 0), (20, 14))
    editor.tap("#play")
    assert editor.status() == "The ball has no way to the goal." and not editor.is_open("#screen")


def test_every_element_has_a_tool_and_every_mistake_has_words(editor):
    tools = editor.page.evaluate(f"async () => Object.values({module('tools')}.TOOLS)")
    drawn = "".join(tool["symbols"] for tool in tools) + "=!"  # A sliding wall's tool lays its rail.
    assert set(drawn) >= {symbol for kind in KINDS for symbol in kind.symbols}
    words = f"async kinds => kinds.map({module('wording')}.wording)"
    said = editor.page.evaluate(words, [{"kind": kind} for kind in wording.CAUSES])
    assert len(set(said)) == len(wording.CAUSES)


def test_the_picture_is_the_games_own_after_any_change(editor):
    editor.exec(_GAME_PICTURE)
    worlds = {world["id"]: world["levels"] for world in for_page.built_in()}
    editor.open_level(worlds["summit"][-1])
    for level in worlds["clockwork"][-1], worlds["foundry"][-1]:
        editor.page.evaluate(f"async rows => {module('work')}.change({{ rows }})", level["rows"])
        editor.settle()
        start = "".join(level["rows"]).index("S")
        assert editor.eval(f"differing_cells({editor.level()!r})") == [start], "only the ball is added"


def test_a_level_starts_from_any_maze_or_built_in_level(editor):
    editor.tap("#show-levels")
    editor.tap("#new-level")
    assert editor.page.locator("#start-cards .card").count() == len(ALGORITHMS)
    editor.tap("#start-tabs [value=castle]")
    editor.page.click("#start-cards button:has-text('Drawbridge')")
    editor.tap("#show-looks")
    editor.tap("#looks [value=coast]")
    editor.page.select_option("#tune", "arcade")
    level, original = editor.level(), for_page.built_in()[1]["levels"][1]
    assert Board(level["rows"]).level.content == Board(original["rows"]).level.content
    assert (level["look"], level["tune"]) == ("coast", "arcade")


def test_each_layout_fits_in_each_language(editor):
    faults = """() => [...document.querySelectorAll("#editor :is(button, input, #hint p, #status-text)")]
        .filter((part) => part.checkVisibility())
        .filter((part) => {
            const { right, bottom, height } = part.getBoundingClientRect();
            const room = part.parentElement.getBoundingClientRect();
            const isCut = !part.matches("input, .tool") && part.scrollWidth > part.clientWidth + 1;
            return isCut || right > Math.min(innerWidth, room.right) + 1 || bottom > innerHeight + 1
                || height > room.height + 4;
        }).map((part) => part.id || part.textContent)"""
    editor.stroke("turnstile", (2, 2))
    editor.tap("[data-tool=fan]")
    for tag in "zh-Hant", "zh-Hans", "en":
        editor.page.select_option("#language", tag, force=True)
        editor.wait_until(f"document.documentElement.lang == '{tag}'")
        assert editor.status().isascii() == (tag == "en")
        for size in (640, 320), (960, 540), (360, 560):
            editor.resize(*size)
            assert editor.page.evaluate(faults) == [], (tag, size)
            left, top, right, bottom = editor.box("#sheet")
            assert right - left > 280 and bottom - top > 150
    editor.resize(*browser.DEVICES[browser.PHONE]["viewport"].values())
