import subprocess
import sys
from collections import Counter

import pytest

import mazes
from mazes import Maze, Random

ROWS = [0b11111, 0b00001, 0b11101, 0b10000, 0b11111]


def test_the_highest_bit_of_a_row_is_column_0():
    maze = Maze.from_rows(5, ROWS)
    assert list(maze.tiles[5:15]) == [0, 0, 0, 0, 1, 1, 1, 1, 0, 1]
    assert maze.rows == ROWS
    assert (maze.start, maze.goal) == (6, 18)


def test_a_packed_maze_is_54_bytes_with_the_low_byte_first():
    first, second = (mazes.generate("prim", 15, 27, seed=seed) for seed in (1, 2))
    packed = first.pack() + second.pack()
    assert len(packed) == 108
    assert packed[:4] == b"\xff\x7f" + first.rows[1].to_bytes(2, "little")
    assert Maze.unpack(packed, 1).tiles == second.tiles
    with pytest.raises(ValueError, match="only a 15x27"):
        Maze(27, 15).pack()


def test_a_gap_is_no_way_out():
    maze = Maze.from_rows(5, ROWS)
    assert [maze.can_go(maze.start, step) for step in maze.steps] == [True, False, False, False]
    assert [maze.can_go(maze.goal, step) for step in maze.steps] == [False, False, True, True]


@pytest.mark.parametrize(
    ("size", "message"),
    [((14, 27), "use 13 or 15"), ((15, 28), "use 27 or 29"), ((3, 5), "5 to 2001"), ((5, 2003), "5 to 2001")],
)
def test_a_bad_size_is_refused(size, message):
    with pytest.raises(ValueError, match=message):
        Maze(*size)


def test_importing_the_package_loads_no_algorithm():
    program = "import mazes, sys; print(*sorted(name for name in sys.modules if name.startswith('mazes.')))"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert loaded.stdout.split() == ["mazes.grid", "mazes.randomness"]
    assert not hasattr(mazes, "minotaur")


def test_random_numbers_never_change():
    draws = {seed: Random(seed) for seed in (0, 1, 2**70)}
    assert {seed: [random.below(1000) for _ in range(4)] for seed, random in draws.items()} == {
        0: [499, 383, 426, 536],
        1: [693, 201, 545, 93],
        2**70: [502, 893, 548, 676],
    }


@pytest.mark.parametrize("across_seeds", [False, True])
def test_three_numbers_in_a_row_are_independent(across_seeds):
    random = Random(1)
    draws = [(Random(seed) if across_seeds else random).below(4) for seed in range(3 * 64 * 100)]
    counts = Counter(zip(draws[::3], draws[1::3], draws[2::3], strict=True))
    assert len(counts) == 64
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 103.4  # 63 degrees, p = 0.001


def test_a_negative_seed_is_refused():
    with pytest.raises(ValueError, match="0 or more"):
        Random(-1)


def test_a_star_import_brings_the_names_that_load_late():
    names = {}
    exec("from mazes import *", names)
    assert names["Measures"](names["generate"]("binary-tree", 15, 27)).route_cells == 19
