"""Everything that release 0.1.0 stored, which must open whole. The files and expected values never change."""

import json
from pathlib import Path

import pytest

from marble.lab import code, pages
from marble.rules.ghost import Track
from marble.store.save import PATH, record_key
from marblestick import cli
from marblestick.journey.own_world import own_world
from marblestick.workshop import reading
from mazes import shortest_route
from support import probe

STORED = Path(__file__).parent / "0.1.0"
DATA = {
    path.relative_to(STORED).as_posix(): path.read_bytes()
    for path in STORED.glob("data/**/*")
    if path.is_file()
}
SAVE = json.loads(DATA[PATH])
TRIALS = [
    ("run-5189e1480daf", 1, "JJLMV", 1, 4968, 0, 23, 23, 1, "tilt"),
    ("run-5189e1480daf", 1, "JJLMV", 2, 4264, 0, 23, 23, 1, "tilt"),
    ("run-ac8953c5f9ad", 2, "JJLMV", 1, 3880, 0, 23, 23, 1, "tilt"),
]


def test_every_setting_time_and_medal_is_in_force_and_is_written_back(start):
    sim = start(DATA)
    names = [name for name in SAVE if name != "format"]
    assert probe.save(sim, *names) == [SAVE[name] for name in names]
    sim.click("B")
    sim.run(600)
    written = json.loads(sim.files()[PATH])
    assert {name: written[name] for name in SAVE} == SAVE | {"muted": True}
    assert all(sim.files()[path] == DATA[path] for path in DATA if path != PATH)


@pytest.mark.parametrize("key", SAVE["best"])
def test_every_ghost_runs_for_its_record(key):
    track, data = Track(), DATA[f"data/ghosts/{key[0]}/{key}"]
    track.decode(data)
    assert (track.time_ms, track.encode()) == (SAVE["best"][key], data)


def in_journey_level(start, level):
    sim = start(DATA | {PATH: json.dumps(SAVE | {"journey_level": f"journey/{level}"}).encode()})
    probe.jump_to(sim, "journey")
    sim.click("A")
    sim.run(300)
    return sim


def test_a_journey_level_has_its_time_and_its_ghost(start):
    sim = in_journey_level(start, "first-dip")
    assert SAVE["best"][probe.scene(sim, "key")] == probe.scene(sim, "ghost.time_ms") == 2208


def test_a_level_whose_board_has_changed_keeps_its_medal_and_starts_a_new_record(start):
    """Check Molehills, whose first board a constant tilt could win. The time on that board stays."""
    sim = in_journey_level(start, "molehills")
    medals, best = probe.save(sim, "medals", "best")
    assert medals["journey/molehills"] == SAVE["medals"]["journey/molehills"]
    assert (best["2b9be7c1995b"], probe.scene(sim, "ghost.time_ms")) == (4992, 0)


def test_the_trials_are_there_before_and_after_lab_is_opened(start):
    sim = start(DATA)
    probe.jump_to(sim, "lab")
    sim.run(600)
    assert pages.rows(DATA) == pages.rows(sim.files()) == TRIALS


def test_the_trial_file_gives_its_report(capsys):
    assert cli.main(["report", str(STORED / "trials.csv"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"maze": "JJLMV", "trial": 1, "n": 2, "median_seconds": 4.425, "median_errors": 0},
        {"maze": "JJLMV", "trial": 2, "n": 1, "median_seconds": 4.26, "median_errors": 0},
    ]


@pytest.mark.parametrize(("text", "meaning"), json.loads((STORED / "class-codes.json").read_bytes()).items())
def test_a_class_code_keeps_its_maze(text, meaning):
    experiment = code.parse(text)
    maze, start, goal = experiment.layout()
    assert meaning == {
        "rows": maze.rows,
        "start": list(divmod(start, maze.width)),
        "goal": list(divmod(goal, maze.width)),
        "fog": experiment.fog,
        "shortest_cells": len(shortest_route(maze, start, goal)),
    }


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("maze_library.py", "d6c21ef60e10 3a0269a98e50 fd553c8bd43c 4cec89e2ea27 29c8aa23dbfc 102c76ae2de2"),
        ("mazes.json", "a2c14935023e d4b3f54c4ba8"),
    ],
)
def test_a_maze_file_keeps_its_mazes_and_so_their_records(name, keys):
    batch, _ = reading.read(STORED / name, for_game=True)
    assert [record_key(rated.maze.pack()) for rated in batch] == keys.split()


def test_a_level_drawing_keeps_its_board_and_so_its_record(start, tmp_path):
    (tmp_path / "level.txt").write_bytes((STORED / "level.txt").read_bytes())
    save = json.dumps(SAVE | {"journey_level": "own/level"}).encode()
    sim = start(own_world(tmp_path) | {PATH: save})
    probe.jump_to(sim, "journey")
    sim.click("A")
    sim.run(300)
    assert probe.scene(sim, "key") == "afe319efc49d"
