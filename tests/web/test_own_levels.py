"""shared/own_levels.js in Chromium, on a fake stick whose flash then plays in the simulator."""

import contextlib

import pytest

from marble.journey.own_levels import FOLDER
from marblestick.journey import for_page
from marblestick.journey.rules.design import Design
from marblestick.sim import Simulator
from marblestick.web import own_levels, pages, server
from support import browser, probe, web_serial
from support.fake_stick import HOLD_UNSAVED, FakeStick
from support.levels import cell, drawn, old_own_files, own_files, studio_in

OLD_LEVELS = old_own_files()
CHINESE = "\u5c0f\u660e\u7684\u8ff7\u5bae"
SCRIPT = """async ([code, level]) => {
    const { withOwnLevels } = await import("./own_levels.js");
    const use = async (shelf) => { await eval(code); return shelf.levels; };
    return withOwnLevels((...call) => window.ask(call), use).catch((error) => error.kind ?? `${error}`);
}"""


def design(name, symbols=None, **notes):
    return Design(name, drawn(symbols or {}).splitlines(), **notes).data()


@pytest.fixture(scope="module")
def game(stage):
    """Return as much of the game as the page asks for."""
    return {path: stage[path] for path in stage if path.endswith(("own_levels.py", "/__init__.py"))}


@pytest.fixture(scope="module")
def desk(profiles, stage):
    files = {path.name: path.read_bytes() for path in pages.SHARED.glob("*.js")} | own_levels.files()
    with contextlib.ExitStack() as stack:
        studio = stack.enter_context(Simulator(stage | for_page.modules()))
        studio.boot()
        ask = studio_in(studio)
        page = stack.enter_context(profiles[browser.LAPTOP].new_page())
        page.expose_function("ask", lambda call: ask(*call))
        bus = stack.enter_context(web_serial.plug(page))
        page.goto(stack.enter_context(server.serving(files | {"index.html": b"<p>"})))

        def do(stick, code="", level=None):
            bus.stick = stick
            return page.evaluate(SCRIPT, [code, level])

        yield do


def names(levels):
    return [level["name"] for level in levels]


def test_single_levels_are_added_replaced_fetched_and_removed_and_then_played(desk, game, start):
    others = (
        OLD_LEVELS | own_files({"Stra\xdfe": drawn({})}) | {f"{FOLDER}/cut.level": b"0 {", "data/x": b"x"}
    )
    mine = design(CHINESE, {cell(3, 3): "O"}, look="coast", tune="castle", gold_ms=4200)
    with FakeStick.running(game | others) as stick:
        listed = desk(stick, "shelf.put(level)", mine)
        assert [(bool(each["level"]), each["removable"]) for each in listed] == (
            [(False, False)] * 2 + [(True, True)] * 2 + [(False, True)]
        )
        assert names(listed)[2:] == ["Stra\xdfe", CHINESE, ""] and stick.files().items() >= others.items()
        assert names(desk(stick, "shelf.put(level)", design("STRASSE")))[2:] == ["STRASSE", CHINESE, ""]
        listed = desk(stick, "shelf.remove(shelf.levels[4].id).then(() => shelf.remove(shelf.levels[2].id))")
        assert [each["level"] for each in listed] == [None, None, mine]
        assert stick.settle().restarts == 3
        sim = start({path: file for path, file in stick.files().items() if path.startswith("own/")})
    probe.jump_to(sim, "journey")
    sim.hold("B")
    probe.key(sim, "left")
    sim.click("A")
    sim.exec("from marble.assets.journey_tunes import TUNES; from marble.text import glyphs")
    assert probe.scene(sim, "title") == CHINESE and probe.is_rolling(sim)
    assert sim.eval(f"game.scene.melody is TUNES['castle'] and bool(glyphs.find({ord(CHINESE[1])}))")


def test_a_pulled_cable_leaves_the_old_level_or_the_new_one(desk, game):
    old = own_files({"Mine": drawn({}), "Other": drawn({})})
    new = design("Mine", {cell(3, 3): "O"})
    with FakeStick.running(game | old) as stick:
        for commands in range(6, 20):
            stick.pull_cable_at = stick.steps + commands
            listed = desk(stick, "shelf.put(level)", new)
            stick.settle().plug_in()
            held = {path: file for path, file in stick.files().items() if path.startswith("own/")}
            if held != old:
                break
            assert listed == "unplugged"
        assert commands > 7 and held.keys() == old.keys()
        assert [each["level"] for each in desk(stick)] == [new, design("Other")]
        assert not [path for path in stick.files() if path.startswith("marblestick.new")]


@pytest.mark.parametrize(
    ("trouble", "code", "kind"),
    [
        ("", "shelf.levels.length = 60; shelf.levels.fill({});", "too-many"),
        ("flash.full = True", "", "full"),
        (HOLD_UNSAVED, "", "unsaved"),
    ],
    ids=["too-many", "full", "unsaved"],
)
def test_a_stick_that_cannot_take_a_level_says_why_and_loses_nothing(desk, game, trouble, code, kind):
    with FakeStick.running(game | OLD_LEVELS) as stick:
        stick.repl.simulator.exec(trouble)  # before any connection, after which the stick's thread owns it
        assert desk(stick, f"{code} shelf.put(level)", design("Mine")) == kind
        assert stick.files() == game | OLD_LEVELS
