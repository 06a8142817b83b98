from collections import Counter
from itertools import groupby

import mazes
from marble.screensaver.round import COLUMNS, ROCKS, ROWS, TREMAUX, Round, cell_at, walk

SEEDS = 10_000
CELLS = COLUMNS * ROWS


def furnished(seed, has_island):
    played = Round(seed, has_island)
    for _ in played.carving:
        pass
    played.furnish()
    return played


def passages(maze):
    return maze.tiles.count(0) - CELLS


def check_walk(maze, moves, goal, rocks):
    """Check that it is unbroken, crosses no wall, ends at the goal, and keeps to the manual's bound."""
    cell, heading = maze.start, 0
    for move in moves:
        assert (move.cell, move.heading_in) == (cell, heading) and cell != goal
        heading = move.heading_out
        assert not maze.tiles[cell + maze.steps[heading]]
        cell += 2 * maze.steps[heading]
    assert cell == goal
    stretches = len(rocks) + 1 + (passages(maze) >= CELLS)
    assert len(moves) <= 2 * passages(maze) * stretches


def test_with_rocks_the_hand_alone_always_reaches_the_smiley():
    goals = set()
    for seed in range(SEEDS):
        played = furnished(seed, False)
        check_walk(played.maze, played.moves, played.goal, played.rocks)
        assert len({played.maze.start, played.goal, *played.rocks}) == ROCKS + 2
        hands = [hand for hand, _ in groupby(move.hand for move in played.moves)]
        met = {move.cell for move in played.moves} & set(played.rocks)
        assert hands == [mazes.LEFT, mazes.RIGHT, mazes.LEFT, mazes.RIGHT][: len(met) + 1]
        goals.add(played.goal)
    assert len(goals) == (COLUMNS - 2) * ROWS


def test_with_loops_it_comes_full_circle_and_tremaux_always_reaches_the_smiley():
    random = mazes.Random(1)
    for seed in range(SEEDS):
        played = furnished(seed, True)
        maze = played.maze
        check_walk(maze, played.moves, played.goal, [])
        assert [hand for hand, _ in groupby(move.hand for move in played.moves)] == [mazes.LEFT, TREMAUX]
        marked = [move for move in played.moves if move.hand == TREMAUX]
        assert marked[0].cell == maze.start
        assert max(Counter(move.cell + maze.steps[move.heading_out] for move in marked).values()) <= 2
        rocks = [cell_at(random.below(COLUMNS), random.below(ROWS)) for _ in range(ROCKS)]
        check_walk(maze, walk(maze, played.goal, rocks), played.goal, rocks)


def test_a_hand_on_the_wall_passes_every_cell_of_a_perfect_maze():
    maze = furnished(7, False).maze
    for row in maze.cell_rows():
        for cell in row:
            moves = walk(maze, cell, [])
            check_walk(maze, moves, cell, [])
            assert all(move.hand == mazes.LEFT for move in moves)


def test_the_maze_is_the_librarys_backtracker():
    expected = mazes.generate("backtracker", 2 * COLUMNS + 1, 2 * ROWS + 1, seed=5)
    expected.set_gaps(1)
    assert furnished(5, False).maze.tiles == expected.tiles
