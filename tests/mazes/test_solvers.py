import random
from collections import Counter
from itertools import pairwise

import pytest

import mazes
from mazes import LEFT, RIGHT, Tremaux, WallFollower
from support import maze_facts

EAST, SOUTH, WEST, NORTH = range(4)


def drawn(*lines):
    return mazes.Maze.from_rows(
        len(lines[0]), [int(line.replace("#", "1").replace(" ", "0"), 2) for line in lines]
    )


SMALL = drawn(
    "#######",
    "      #",
    "# ### #",
    "#   # #",
    "# # ###",
    "# #    ",
    "#######",
)
SHUT = drawn(
    "#####",
    "    #",
    "# ###",
    "# #  ",
    "#####",
)


def cases(count, loops):
    dice = random.Random(loops)
    for _ in range(count):
        size = dice.randrange(9, 23, 2), dice.randrange(9, 23, 2)
        maze = mazes.generate(dice.choice(mazes.ALGORITHMS), *size, dice.getrandbits(30), loops)
        cells = [cell for row in maze.cell_rows() for cell in row]
        yield dice, maze, cells


def passages(maze, walk):
    """Count how often each passage is used by a walk that must not cross a wall."""
    assert all((b - a) // 2 in maze.steps and not maze.tiles[b] for a, b in pairwise(walk))
    used = Counter((a + b) // 2 for a, b in pairwise(walk))
    assert not any(maze.tiles[place] for place in used)
    return used


def test_measures_of_a_maze_counted_by_eye():
    measures = mazes.Measures(SMALL)
    assert [divmod(cell, 7) for cell in measures.route] == [(1, 1), (3, 1), (3, 3), (5, 3), (5, 5)]
    assert (measures.route_cells, measures.dead_ends, measures.junctions) == (5, 2, 2)
    assert (measures.decisions, measures.bends, measures.difficulty) == (2, 3, 12)


@pytest.mark.parametrize("loops", [0, 9])
def test_routes_and_distances_are_the_shortest(loops):
    for dice, maze, cells in cases(60, loops):
        start, goal = dice.choice(cells), dice.choice(cells)
        floor = maze_facts.open_tiles(maze.width, maze.rows)
        expected = maze_facts.tile_distances(floor, divmod(start, maze.width))
        found = mazes.distances(maze, start)
        assert [2 * found[cell] for cell in cells] == [expected[divmod(cell, maze.width)] for cell in cells]
        route = mazes.shortest_route(maze, start, goal)
        assert (route[0], route[-1], len(route)) == (start, goal, found[goal] + 1)
        passages(maze, route)
        measures = mazes.Measures(maze)
        assert measures.route_cells == maze_facts.route_cells(maze.width, maze.rows)
        assert measures.dead_ends == maze_facts.dead_ends(maze.width, maze.rows)


def test_each_hand_takes_its_own_side():
    def walk(hand):
        return [divmod(cell, 7) for cell in WallFollower(SMALL, SMALL.start, EAST, SMALL.goal, hand).walk()]

    assert walk(RIGHT) == [(1, 1), (3, 1), (5, 1), (3, 1), (3, 3), (5, 3), (5, 5)]
    assert walk(LEFT)[:8] == [(1, 1), (1, 3), (1, 5), (3, 5), (1, 5), (1, 3), (1, 1), (3, 1)]


def test_a_wall_follower_solves_any_perfect_maze_even_after_swapping_hands():
    for dice, maze, cells in cases(150, 0):
        walker = WallFollower(maze, dice.choice(cells), dice.randrange(4), dice.choice(cells))
        for _ in range(dice.randrange(3)):
            walker.step()
            walker.swap_hand()
        walk = walker.walk()
        assert walker.arrived
        assert max(passages(maze, walk).values(), default=0) <= 2


def test_with_loops_a_wall_follower_circles_only_if_it_never_would_arrive():
    circled = 0
    for dice, maze, cells in cases(150, 9):
        start, goal = dice.sample(cells, 2)
        walker = WallFollower(maze, start, dice.randrange(4), goal, dice.choice([LEFT, RIGHT]))
        assert len(walker.walk()) <= 4 * len(cells)
        if not walker.arrived:
            circled += 1
            assert walker.cell == start
            for _ in range(4 * len(cells)):
                walker.step()
                assert not walker.arrived
    assert 10 < circled < 140


@pytest.mark.parametrize("loops", [0, 5])
def test_an_island_defeats_the_wall_follower_but_not_tremaux(loops):
    for dice, maze, _ in cases(80, loops):
        goal = dice.choice(dice.choice(maze.cell_rows()[1:-1])[1:-1])
        mazes.make_island(maze, goal)
        assert maze_facts.loops(maze.width, maze.rows) >= max(1, loops)
        for heading, hand in (EAST, LEFT), (SOUTH, RIGHT):
            follower = WallFollower(maze, maze.start, heading, goal, hand)
            follower.walk()
            assert follower.circled and not follower.arrived
        walk = Tremaux(maze, follower.cell, follower.heading, goal).walk()
        assert walk[-1] == goal
        assert max(passages(maze, walk).values()) <= 2


def test_no_island_is_made_beside_the_border():
    with pytest.raises(ValueError, match="beside the border"):
        mazes.make_island(mazes.generate("prim", 15, 27), 3 * 15 + 1)


def test_tremaux_walks_every_passage_twice_before_it_gives_up():
    for dice, maze, cells in cases(60, 9):
        start = dice.choice(cells)
        walker = Tremaux(maze, start, dice.randrange(4), goal=0)
        used = passages(maze, walker.walk())
        assert walker.circled and walker.cell == start
        assert list(used.values()) == [2] * (len(cells) - 1 + 9)


@pytest.mark.parametrize("walker", [WallFollower, Tremaux])
def test_every_solver_says_when_there_is_no_way(walker):
    assert mazes.shortest_route(SHUT) == []
    assert mazes.Measures(SHUT).route_cells == 0
    assert walker(SHUT, SHUT.start, EAST, SHUT.goal).walk()[-1] == SHUT.start
    walled_in = walker(SHUT, SHUT.goal, EAST, SHUT.start)
    walled_in.step()
    assert walled_in.circled and walled_in.cell == SHUT.goal
