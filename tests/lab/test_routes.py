import random
from itertools import pairwise

import pytest

import mazes
from marble.lab import code, routes
from support.walks import wander


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_a_walk_to_the_same_end_however_long_the_wander(seed):
    chance = random.Random(seed)
    maze, start, _ = code.make(seed, code.SIZES[seed % 2]).layout()
    for count in 1, 2, 299, 300, 1000, 8000:
        walk = wander(chance, maze, start, count)
        route = routes.of_cells(walk)
        kept = routes.cells(routes.read(route.lower()), start, maze.width)
        assert (kept[:301], kept[-1]) == (walk[:301], walk[-1])
        assert len(kept) <= routes.MOST_MOVES + 1
        assert is_part_of(kept, walk)
        direct = routes.cells(routes.thinned(route, 0), start, maze.width) or [start]
        assert len(set(direct)) == len(direct) and is_part_of(direct, walk) and direct[-1] == walk[-1]


def is_part_of(kept, walk):
    moves = pairwise(walk)
    return all(move in moves for move in pairwise(kept))


def test_thinning_drops_repeats_before_any_cell():
    maze, start, goal = code.make(1).layout()
    best = mazes.shortest_route(maze, start, goal)
    aside = wander(random.Random(1), maze, best[20], 60)
    walk = (best[:10] + best[8:0:-1]) * 200 + best[:20] + aside + aside[-2::-1] + best[21:]
    kept = routes.cells(routes.of_cells(walk), start, maze.width)
    assert set(kept) == set(walk) and len(kept) < 500


@pytest.mark.parametrize("text", ["BAD", "BC1", "B" * 481, "=B"])
def test_other_text_is_no_route(text):
    with pytest.raises(ValueError, match="not a route"):
        routes.read(text)


def test_the_stored_form_never_changes():
    assert routes.moves("BCHVX") == [0, 0, 0, 1, 1, 1, 3, 3, 1]
    assert routes.cells("CY", 22, 21) == [22, 24, 66, 64]
    assert routes.cells("", 22, 21) == []
