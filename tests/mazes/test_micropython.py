import pytest

import mazes
from marblestick import paths
from marblestick.sim import Simulator

SURVEY = """
import mazes

def survey(algorithm, width, height, seed, loops):
    maze = mazes.generate(algorithm, width, height, seed=seed, loops=loops)
    measures = mazes.Measures(mazes.Maze.from_rows(width, maze.rows))
    middle = maze.cell_rows()[2][2]
    mazes.make_island(maze, middle)
    return [
        [str(row) for row in maze.rows],
        [measures.route, measures.dead_ends, measures.junctions, measures.difficulty],
        mazes.WallFollower(maze, maze.start, 0, middle).walk(),
        mazes.Tremaux(maze, maze.start, 0, middle).walk(),
        list(mazes.Maze.unpack(maze.pack()).pack()) if maze.is_standard else [],
    ]
"""

LOCKED = """
import micropython

def locked(walker, random):
    micropython.heap_lock()
    try:
        for count in range(500):
            walker.step()
            if walker.arrived or random.below(4_000_000) < 0:
                break
            if count == 100 and isinstance(walker, follower):
                walker.swap_hand()
    finally:
        micropython.heap_unlock()
    return count

follower = mazes.WallFollower
maze = mazes.generate("backtracker", 39, 39, seed=1, loops=15)
"""


@pytest.fixture(scope="module")
def sim():
    folder = paths.package_dir("mazes")
    files = {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in folder.rglob("*.py")}
    with Simulator(files) as sim:
        sim.exec(SURVEY)
        yield sim


@pytest.mark.parametrize("algorithm", mazes.ALGORITHMS)
def test_micropython_makes_and_solves_the_same_mazes(sim, algorithm):
    here = {}
    exec(SURVEY, here)
    for recipe in (15, 27, 0, 0), (15, 27, 2**30 - 1, 3), (39, 21, 10**15, 15):
        call = f"survey{(algorithm, *recipe)}"
        assert sim.eval(call) == eval(call, here)


@pytest.mark.parametrize("walker", ["WallFollower", "Tremaux"])
def test_walking_and_drawing_numbers_allocate_nothing(sim, walker):
    sim.exec(LOCKED)
    assert sim.eval(f"locked(mazes.{walker}(maze, maze.start, 0, 0), mazes.Random(5))") == 499
