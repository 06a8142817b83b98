from collections import Counter, namedtuple
from itertools import groupby

import mazes
from marble.screensaver.guide import TREMAUX, Guide
from marble.screensaver.round import WIDE, Round
from marble.screensaver.space import CELL, cell_at

SEEDS = 3000
COLUMNS, ROWS, ROCKS = WIDE
CELLS = COLUMNS * ROWS
Step = namedtuple("Step", "cell heading_in heading_out hand")


def furnished(seed, has_island):
    played = Round(seed, has_island)
    for _ in played.carving:
        pass
    played.furnish()
    return played


def walk(maze, goal, rocks):
    """List the guide's moves, with a change of hands at each rock that it meets."""
    guide, moves, left = Guide(maze, mazes.LEFT), [], set(rocks)
    while guide.walker.cell != goal:
        if guide.walker.circled:
            guide.let_go()
        guide.step()
        move = guide.move
        moves.append(Step(move.cell, move.heading_in, move.heading_out, move.hand))
        if guide.walker.cell in left:
            left.remove(guide.walker.cell)
            guide.swap_hand()
    return moves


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
        moves = walk(played.maze, played.goal, played.rocks)
        check_walk(played.maze, moves, played.goal, played.rocks)
        assert len({played.maze.start, played.goal, *played.rocks}) == ROCKS + 2
        hands = [hand for hand, _ in groupby(move.hand for move in moves)]
        met = {move.cell for move in moves} & set(played.rocks)
        assert hands == [mazes.LEFT, mazes.RIGHT, mazes.LEFT, mazes.RIGHT][: len(met) + 1]
        goals.add(played.goal)
    assert len(goals) == (COLUMNS - 2) * ROWS


def test_with_loops_it_comes_full_circle_and_tremaux_always_reaches_the_smiley():
    random = mazes.Random(1)
    for seed in range(SEEDS):
        played = furnished(seed, True)
        maze = played.maze
        moves = walk(maze, played.goal, [])
        check_walk(maze, moves, played.goal, [])
        assert [hand for hand, _ in groupby(move.hand for move in moves)] == [mazes.LEFT, TREMAUX]
        marked = [move for move in moves if move.hand == TREMAUX]
        assert marked[0].cell == maze.start
        assert max(Counter(move.cell + maze.steps[move.heading_out] for move in marked).values()) <= 2
        rocks = [cell_at(maze, random.below(COLUMNS * CELL), random.below(ROWS * CELL)) for _ in range(ROCKS)]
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
