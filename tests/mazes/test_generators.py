import hashlib
import random
from collections import Counter
from itertools import pairwise

import pytest

import mazes
from support import maze_facts

# Seeds are stored in libraries and class codes: none of these may ever change.
FINGERPRINTS = {
    "backtracker": "e9f8b668d27275ba",
    "prim": "49880c73793b4d5a",
    "kruskal": "2cc3ce9e97dc1a98",
    "division": "88af2ab3fc3f9a1c",
    "wilson": "5e3b6f6dba68dbca",
    "aldous-broder": "8994e548aac7238e",
    "eller": "fb04aee8df8bdbb7",
    "hunt-and-kill": "38d8184326deb1dd",
    "sidewinder": "efa8abda2cfd82b4",
    "binary-tree": "ed01f453468a8d48",
}

every_algorithm = pytest.mark.parametrize("algorithm", mazes.ALGORITHMS)


def fingerprint(algorithm):
    recipes = [(15, 27, 0, 0), (15, 27, 1, 0), (39, 39, 511, 15), (21, 21, 10**12, 4), (61, 5, 7, 0)]
    rows = [mazes.generate(algorithm, *recipe).rows for recipe in recipes]
    return hashlib.sha256(repr(rows).encode()).hexdigest()[:16]


@every_algorithm
def test_a_seed_gives_the_same_maze_for_good(algorithm):
    assert fingerprint(algorithm) == FINGERPRINTS[algorithm]


@every_algorithm
def test_mazes_are_perfect_but_for_the_loops_asked_for(algorithm):
    dice = random.Random(algorithm)
    sizes = [(5, 5), (5, 41), (41, 5)] + [
        (dice.randrange(5, 33, 2), dice.randrange(5, 33, 2)) for _ in range(12)
    ]
    for width, height in sizes:
        room = (width // 2 - 1) * (height // 2 - 1)
        for loops in 0, dice.randint(1, room), room:
            maze = mazes.generate(algorithm, width, height, seed=dice.getrandbits(40), loops=loops)
            assert (maze.width, len(maze.rows)) == (width, height)
            assert maze_facts.loops(width, maze.rows) == loops


@every_algorithm
def test_the_longest_side_needs_no_recursion(algorithm):
    assert maze_facts.loops(5, mazes.generate(algorithm, 5, 2001, seed=3).rows) == 0


@every_algorithm
def test_steps_name_cells_and_end_in_the_same_maze(algorithm):
    maze = mazes.Maze(15, 27)
    cells = {cell for row in maze.cell_rows() for cell in row}
    stages = set()
    for cell in mazes.carve(algorithm, maze, seed=5, loops=2):
        assert cell in cells
        stages.add(bytes(maze.tiles))
    assert len(stages) > 20
    assert maze.tiles == mazes.generate(algorithm, 15, 27, seed=5, loops=2).tiles


def test_the_backtracker_is_seen_to_back_up_a_cell_at_a_time():
    maze = mazes.Maze(15, 27)
    walk = list(mazes.carve("backtracker", maze, seed=5))
    assert len(walk) == 2 * 91 - 1
    assert walk[0] == walk[-1]
    assert all((b - a) // 2 in maze.steps and maze.can_go(a, (b - a) // 2) for a, b in pairwise(walk))


@every_algorithm
def test_neighbouring_seeds_are_no_more_alike_than_distant_ones(algorithm):
    def likeness(pairs):
        tiles = ([mazes.generate(algorithm, 15, 27, seed=seed).tiles for seed in pair] for pair in pairs)
        return sum(a == b for one, other in tiles for a, b in zip(one, other, strict=True)) / 405 / len(pairs)

    dice = random.Random(1)
    distant = [(dice.getrandbits(30), dice.getrandbits(30)) for _ in range(60)]
    assert likeness([(seed, seed + 1) for seed in range(60)]) == pytest.approx(likeness(distant), abs=0.015)


@pytest.mark.parametrize(
    ("algorithm", "percent"),
    [
        ("backtracker", 10),
        ("hunt-and-kill", 10),
        ("binary-tree", 25),
        ("sidewinder", 27.5),
        ("wilson", 29),
        ("aldous-broder", 29),
        ("kruskal", 30),
        ("prim", 35.5),
    ],
)
def test_dead_ends_agree_with_the_known_figures(algorithm, percent):
    found = [
        maze_facts.dead_ends(101, mazes.generate(algorithm, 101, 101, seed=seed).rows) for seed in range(6)
    ]
    assert 100 * sum(found) / 6 / 2500 == pytest.approx(percent, abs=1.5)


@pytest.mark.parametrize(
    ("algorithm", "uniform"), [("wilson", True), ("aldous-broder", True), ("prim", False)]
)
def test_random_walks_make_all_192_small_mazes_equally_often(algorithm, uniform):
    counts = Counter(bytes(mazes.generate(algorithm, 7, 7, seed=seed).tiles) for seed in range(192 * 50))
    assert len(counts) == 192
    chi_square = sum((count - 50) ** 2 / 50 for count in counts.values())
    assert (chi_square < 257.1) == uniform  # 191 degrees, p = 0.001


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("minotaur", 15, 27), "use one of backtracker, prim"),
        (("aldous-broder", 1003, 1001), "too slow above 1001x1001"),
        (("prim", 15, 27, 0, 73), "room for 0 to 72 loops"),
        (("prim", 15, 27, 0, -1), "room for 0 to 72 loops"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        mazes.generate(*arguments)
