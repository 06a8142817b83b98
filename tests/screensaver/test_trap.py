"""The rules of trapping, on CPython."""

import random
from collections import Counter

import numpy as np
import pytest

import mazes
from marble.screensaver.chart import LEFT_HAND, WALL, Chart
from marble.screensaver.round import SMALL, WIDE, Round
from marble.screensaver.trap import NO_WAY, ON_ISLAND, TOUCHES, Trap


def new_trap(seed, size, cell_px=5, wall_px=1):
    played = Round(seed, False, size)
    list(played.carving)
    played.furnish()
    return Trap(played, Chart(played.maze, cell_px, wall_px), mazes.LEFT)


def regions(is_member):
    """Return a label for each place, the same for members that are joined, by spreading the least index."""
    labels = np.where(is_member, np.arange(is_member.size).reshape(is_member.shape), is_member.size)
    while True:
        wide = np.pad(labels, 1, constant_values=is_member.size)
        least = np.min([labels, wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]], 0)
        if np.array_equal(least := np.where(is_member, least, labels), labels):
            return labels
        labels = least


@pytest.mark.parametrize(("size", "edits"), [(SMALL, 800), (WIDE, 200)])
def test_over_1000_random_edits_the_ending_and_the_colours_agree_with_which_walls_are_joined(size, edits):
    chance, endings = random.Random(edits), Counter()
    for edit in range(edits):
        if edit % 50 == 0:
            trap = new_trap(edit, size)
            maze, crowding = trap.round.maze, chance.uniform(0.1, 0.5)
        while not trap.point_at(chance.randrange(maze.width), chance.randrange(maze.height)) or (
            not (trap.is_on_cell() or maze.tiles[trap.cursor]) and chance.random() > crowding
        ):
            pass
        trap.edit()
        is_wall = np.reshape(maze.tiles, (maze.height, maze.width)) == 1
        pieces, rooms = regions(is_wall), regions(~is_wall)
        pairs = set(zip(pieces[is_wall], np.reshape(trap.chart.kinds, is_wall.shape)[is_wall], strict=True))
        assert len(pairs) == len(dict(pairs)) == len({kind for _, kind in pairs}) and (0, WALL) in pairs

        row, column = divmod(trap.round.goal, maze.width)
        touches_border = 0 in pieces[row - 1 : row + 2, column - 1 : column + 2]
        hand = chance.choice([mazes.LEFT, mazes.RIGHT])
        trap.rewind(hand)
        trap.run(10**7)
        assert trap.ending() == (
            NO_WAY if rooms[row, column] != rooms[1, 1] else TOUCHES if touches_border else ON_ISLAND
        )
        endings[trap.ending()] += 1
        trap.rewind(hand)
    assert min(endings[ending] for ending in (TOUCHES, ON_ISLAND, NO_WAY)) >= 5


def test_forty_lone_posts_have_forty_kinds_and_an_edit_leaves_the_others_theirs():
    trap = new_trap(1, WIDE)
    maze, kinds = trap.round.maze, trap.chart.kinds
    for tile in range(len(maze.tiles)):
        if trap.point_at(tile % maze.width, tile // maze.width) and maze.tiles[tile]:
            trap.edit()
    before = bytes(kinds)
    assert len(set(before)) == 2 + 40
    trap.point_at(2, 1)
    trap.edit()
    assert sum(old != new for old, new in zip(before, kinds, strict=True)) == 2


@pytest.mark.parametrize("hand", [mazes.LEFT, mazes.RIGHT])
def test_after_a_full_circle_the_line_is_the_whole_outline_of_the_border_and_nothing_else(hand):
    trap = new_trap(2, WIDE, 16, 4)
    trap.point_at(11, 5)
    trap.edit()
    mazes.make_island(trap.round.maze, trap.round.goal)
    trap.rewind(hand)
    while trap.show.guide.hand:
        trap.run(300)
    scale = trap.chart.scale
    kinds = np.reshape(trap.chart.kinds, (11, 23))[
        np.ix_(list(scale.tiles[: scale.height]), list(scale.tiles))
    ]
    near = np.any([np.roll(kinds == WALL, (y, x), (0, 1)) for y in range(-2, 3) for x in range(-2, 3)], 0)
    assert np.array_equal(np.reshape(trap.chart.ink, kinds.shape) >= LEFT_HAND, near & (kinds != WALL))


def test_a_short_tilt_is_one_step_and_a_long_one_reaches_the_border_past_the_posts():
    trap = new_trap(1, WIDE)

    def tilt(right, down, duration_ms):
        for elapsed_ms in [8] * (duration_ms // 8):
            trap.lean(right, down, elapsed_ms)
        trap.lean(0, 0, 8)
        return divmod(trap.cursor, 23)[::-1]

    trap.point_at(1, 1)
    assert tilt(90, 40, 1000) == (1, 1)
    assert tilt(400, 100, 250) == (2, 1)
    assert tilt(0, 120, 500) == (2, 3)
    assert tilt(0, 400, 1500) == (2, 9)
    assert tilt(400, 0, 3000) == (21, 9)
