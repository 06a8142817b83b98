"""The rules in the editor's MicroPython: drawings, links, and playing one level."""

import json
from base64 import b64decode

import pytest

from marble.journey import medals
from marble.store.save import record_key
from marblestick import cli
from marblestick.journey import for_page, worlds
from marblestick.journey.pilot import Pilot
from marblestick.journey.rules import links
from marblestick.journey.rules.design import Design
from marblestick.journey.rules.reading import Reading
from marblestick.journey.survey import Survey
from marblestick.journey.tables import Stick
from marblestick.sim import Simulator
from mazes import ALGORITHMS
from support import probe
from support.levels import cell, drawn, level_of, studio_in

IMPORT_BOARD = "from marblestick.journey.rules.board import Board"


@pytest.fixture(scope="module")
def sim(stage):
    with Simulator(stage | for_page.modules()) as simulator:
        simulator.boot()
        yield simulator


@pytest.fixture(scope="module")
def ask(sim):
    return studio_in(sim)


def design(text, **notes):
    return Design("Mine", text.splitlines(), **notes).data()


def finish(sim, text, seed=0):
    assert Pilot(Survey(level_of(text)), seed).play(Stick(sim), 20_000)[-1].finished
    sim.tilt(0, 0)
    sim.run(1200)


@pytest.mark.parametrize("world", worlds.WORLDS, ids=lambda world: world.id)
def test_each_level_packs_to_its_recorded_bytes_and_passes_through_a_file_and_a_link(sim, ask, world):
    recorded = {row.split(",")[1]: row.split(",")[2] for row in worlds.MARKS_FILE.read_text().splitlines()}
    sim.exec("from marble.store.save import record_key")
    for drawing in world.drawings():
        level = ask("read", drawing.path.read_text(), drawing.name)["level"]
        sim.exec(f"{IMPORT_BOARD}; made = Board({level['rows']}).level")
        packed = sim.eval("record_key(made.content), made.gem")
        assert packed == [recorded[drawing.name], drawing.level.gem]
        assert record_key(drawing.level.content) == recorded[drawing.name]
        level |= {"look": world.id, "gold_ms": 12_300}
        assert ask("read", ask("write", level), drawing.name)["level"] == level
        text = links.make(Design(**level))
        assert ask("open_link", text) == {"level": level, "ghost": None, "time_ms": 0}


def test_all_the_mistakes_of_a_board_are_data_and_the_rest_can_be_painted(sim, ask):
    placed = {cell(1, 1): "W", cell(3, 1) + 1: "2", cell(5, 1): "Q", cell(7, 1): "4", cell(9, 1): "O"}
    level = design(drawn(placed).replace("G", "."))
    assert [(mistake["kind"], mistake["tile"], mistake["details"]) for mistake in ask("check", level)] == [
        ("unknown_symbol", cell(5, 1), {"symbol": "Q"}),
        ("no_goal", None, {}),
        ("gate_without_key", cell(3, 1) + 1, {"symbol": "2"}),
        ("switch_without_door", cell(7, 1), {"symbol": "4"}),
        ("slider_without_rail", cell(1, 1), {}),
    ]
    sim.exec(f"{IMPORT_BOARD}; from marble.journey.level_run import LevelRun")
    sim.exec(f"run = LevelRun(Board({level['rows']}).level)")
    assert sim.eval("[run.elements[-1].tile for _ in run.place_elements()]") == [cell(7, 1), cell(9, 1)]
    assert ask("play", level)["mistake"]["kind"] == "unknown_symbol"
    assert ask("read", "a poem", "")["mistake"]["kind"] == "no_drawing"


def test_a_blank_board_and_a_maze_by_any_algorithm_can_be_played(ask):
    levels = [ask("blank", 14, 8)] + [ask("maze", algorithm, 14, 8, 3) for algorithm in ALGORITHMS]
    assert len({json.dumps(level) for level in levels}) == len(levels)
    assert [ask("check", level) for level in levels] == [[]] * len(levels)
    assert levels[0]["rows"] == drawn({}, 14, 8).splitlines()


@pytest.mark.parametrize("options", ["--format terminal", "--format terminal --solve", "--format text"])
def test_a_generated_maze_opens_as_it_does_for_the_command(ask, capsys, options):
    assert cli.main(["generate", "--seed", "1", *options.split()]) == 0
    text = capsys.readouterr().out
    assert ask("read", text, "")["level"]["rows"] == Reading(text, "").design.rows


def test_a_friend_races_the_makers_ghost_and_sends_back_a_time(sim, ask):
    text = drawn({cell(5, 2): "G"})
    level = design(text, look="castle", tune="coast") | {"name": "\u8ff7\u5bae <b>"}
    ask("play", level)
    assert ask("result") is None
    sim.exec("from marble.assets.journey_tunes import TUNES")
    assert sim.eval("game.scene.melody is TUNES['coast']")
    finish(sim, text)
    made = ask("result")
    assert (made["medal"], made["wins"]) == (medals.FINISHED, 1)

    opened = ask("open_link", ask("link", level | {"gold_ms": made["gold_ms"]}, made["ghost"]))
    assert (opened["level"]["name"], opened["time_ms"]) == (level["name"], made["time_ms"])
    assert len(b64decode(opened["ghost"])) == len(b64decode(made["ghost"]))
    ask("play", opened["level"], opened["ghost"])
    assert ask("result") is None and probe.scene(sim, "ghost.time_ms") == made["time_ms"]
    sim.hold("A")
    assert probe.is_rolling(sim)
    probe.set_time(sim, 200)
    probe.place_ball(sim, probe.run(sim, "goal"))
    sim.run(1200)
    assert sim.eval("game.scene.verdict()[0]").startswith("-")
    sim.click("A")
    finish(sim, text)
    best = ask("result")
    assert (best["medal"], best["wins"]) == (medals.GOLD, 2) and best["time_ms"] < 300 < best["last_ms"]
    assert ask("open_link", ask("link", opened["level"], best["ghost"]))["time_ms"] == best["time_ms"]

    ask("play", level)
    assert probe.scene(sim, "ghost.time_ms") == 0
