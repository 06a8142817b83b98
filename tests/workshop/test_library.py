import hashlib
import runpy
import shlex
from collections import Counter
from pathlib import Path

import pytest

import mazes
from marblestick import paths, staging
from marblestick.commands import mazes as mazes_command
from marblestick.workshop import picking
from support import maze_facts


def library():
    values = runpy.run_path(str(paths.own_library()))
    assert len(values["ROWS"]) == 54 * values["COUNT"] == 54 * len(values["DIFFICULTY"])
    return values, [mazes.Maze.unpack(values["ROWS"], index) for index in range(values["COUNT"])]


def advice(printed, opening):
    """Return the command that a line of the output tells the user to type, as arguments for `marblestick`."""
    (line,) = (line for line in printed.splitlines() if line.startswith(opening))
    program, *words = shlex.split(line.partition(": ")[2])
    if program == "marblestick":
        return words
    pairs = (word.split("=", 1) for word in words[1:])
    return ["mazes", *(f"--{name.lower()}={value}" for name, value in pairs)]


def test_the_library_is_100_different_perfect_mazes_in_three_even_levels(output):
    output("mazes", "--seed", 11)
    values, found = library()
    assert (values["SEED"], len({maze.pack() for maze in found})) == (11, 100)
    assert {maze_facts.loops(15, maze.rows) for maze in found} == {0}
    assert min(maze_facts.route_cells(15, maze.rows) for maze in found) >= 29
    assert values["DIFFICULTY"] == bytes([0] * 34 + [1] * 33 + [2] * 33)
    scores = [mazes.Measures(maze).difficulty for maze in found]
    assert scores == sorted(scores)
    assert scores[33] < 70 <= scores[34] <= scores[66] < 95 <= scores[67]


def test_the_mix_is_a_mix():
    algorithms = Counter(rated.recipe.algorithm for rated in picking.pick("mix", 50, seed=3))
    assert len(algorithms) >= 7
    assert max(algorithms.values()) < 20


@pytest.mark.parametrize(("algorithm", "shortest"), [("backtracker", 29), ("prim", 25), ("binary-tree", 19)])
def test_one_algorithm_gives_its_best(algorithm, shortest):
    chosen = picking.pick(algorithm, 20, seed=3)
    assert len({rated.maze.pack() for rated in chosen}) == 20
    assert {rated.recipe.algorithm for rated in chosen} == {algorithm}
    assert min(rated.measures.route_cells for rated in chosen) >= shortest


def test_a_seed_and_a_count_give_the_same_file_for_good(output):
    output("mazes", "--seed", 1, "--count", 6)
    assert hashlib.sha256(paths.own_library().read_bytes()).hexdigest()[:16] == "ad8fc05ce02da0e6"


@pytest.mark.parametrize("has_make", [True, False])
def test_the_commands_it_prints_bring_each_library_back(output, monkeypatch, has_make):
    monkeypatch.setattr(mazes_command, "_has_make", lambda: has_make)
    printed = output("mazes", "--count", 4, "--algorithm", "wilson")
    first = paths.own_library().read_bytes()
    way_back = advice(output("mazes", "--count", 4, "--algorithm", "wilson"), "To get the old library back")
    assert paths.own_library().read_bytes() != first
    output(*way_back)
    assert paths.own_library().read_bytes() == first
    assert "old library" not in output(*advice(printed, "To make it again"))
    assert paths.own_library().read_bytes() == first


def test_even_a_damaged_library_is_kept(output):
    paths.own_library().parent.mkdir()
    paths.own_library().write_text("ROWS = half a")
    output("mazes", "--count", 1)
    assert [path.read_text() for path in (paths.data_dir() / "libraries").iterdir()] == ["ROWS = half a"]


def test_from_takes_all_of_the_users_mazes_in_order(output):
    own = [
        mazes.generate("binary-tree", 15, 27, seed=1),
        mazes.generate("prim", 15, 27, seed=1, loops=30),
    ] * 2
    Path("own.txt").write_text("\n".join(str(maze.rows) for maze in own))
    output("mazes", "--from", "own.txt")
    values, found = library()
    assert [maze.rows for maze in found] == [maze.rows for maze in own]
    assert values["SEED"] is None
    assert staging.stage()["marble/maze_library.py"] == paths.own_library().read_bytes()
    assert output("show", "--format", "text") == output("show", "own.txt", "--format", "text")


def test_out_leaves_the_games_library_alone(output):
    output("mazes", "--count", 2, "--out", "spare.py")
    assert not paths.own_library().exists()
    assert "Maze 2:" in output("show", "spare.py")


def test_a_failed_run_leaves_the_library(output, refusal, monkeypatch):
    output("mazes", "--count", 2)
    before = paths.own_library().read_bytes()
    output("generate", "--size", 9, "--out", "small.json")
    output("generate", "--count", 3, "--out", "three.json")
    assert "maze 1: wrong size" in refusal("mazes", "--from", "small.json")
    assert "absent.h: No such file" in refusal("mazes", "--from", "absent.h")
    assert "leave out SEED" in refusal("mazes", "--from", "three.json", "--count", 2)
    assert "from 1 to 2,000" in refusal("mazes", "--count", 2001)
    monkeypatch.setattr(mazes_command, "MOST_MAZES", 2)
    assert "the game takes 2" in refusal("mazes", "--from", "three.json")
    assert paths.own_library().read_bytes() == before
