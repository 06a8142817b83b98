"""Choosing the game's library from many candidates."""

from collections.abc import Iterable
from itertools import zip_longest

from marblestick.workshop.making import make
from marblestick.workshop.rated_maze import GRADES, RatedMaze
from mazes.grid import STANDARD_HEIGHT, STANDARD_WIDTH

MIXED = "mix"
# Long routes, and so hard mazes, come mostly from the first two. A binary tree's route is always direct.
MIX = (
    *["backtracker"] * 4,
    *["hunt-and-kill"] * 3,
    *["division", "kruskal", "wilson", "aldous-broder", "eller", "sidewinder", "prim"],
)
CANDIDATES_PER_MAZE = 16
FEWEST_CANDIDATES = 320
SHORTEST_ROUTE = 29  # cells; straight across is 19


def pick(algorithm: str, count: int, seed: int) -> list[RatedMaze]:
    """Return `count` different mazes, easiest first, spread evenly over the grades and algorithms.

    Of one grade and algorithm, the best have the most route and the most decisions on it.
    """
    batch = make(
        MIX if algorithm == MIXED else [algorithm],
        (STANDARD_WIDTH, STANDARD_HEIGHT),
        max(count * CANDIDATES_PER_MAZE, FEWEST_CANDIDATES),
        seed,
    )
    candidates = list({bytes(rated.maze.tiles): rated for rated in batch}.values())
    candidates.sort(key=lambda one: one.measures.route_cells + one.measures.decisions, reverse=True)
    worthy = [one for one in candidates if one.measures.route_cells >= SHORTEST_ROUTE]
    if len(worthy) < count:
        worthy = sorted(candidates, key=lambda one: one.measures.route_cells, reverse=True)[:count]
    grades = [[one for one in worthy if one.grade == grade] for grade in range(len(GRADES))]
    chosen = _in_turn(_in_turn(by_algorithm(grade).values()) for grade in grades)[:count]
    return sorted(chosen, key=lambda one: one.measures.difficulty)


def by_algorithm(batch: Iterable[RatedMaze]) -> dict[str, list[RatedMaze]]:
    piles: dict[str, list[RatedMaze]] = {}
    for rated in batch:
        if rated.recipe:
            piles.setdefault(rated.recipe.algorithm, []).append(rated)
    return piles


def _in_turn(piles: Iterable[list[RatedMaze]]) -> list[RatedMaze]:
    """Return the first of every pile, then the second of every pile, and so on."""
    return [rated for layer in zip_longest(*piles) for rated in layer if rated]
