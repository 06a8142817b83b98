"""Choosing the game's library from many candidates."""

from collections.abc import Iterable
from itertools import zip_longest

from marblestick.workshop.making import make
from marblestick.workshop.specimen import LEVELS, Specimen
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


def pick(algorithm: str, count: int, seed: int) -> list[Specimen]:
    """`count` different mazes, easiest first, spread evenly over the levels and, in each, the algorithms.

    Of one level and algorithm, the best have the most route and the most decisions on it.
    """
    batch = make(
        MIX if algorithm == MIXED else [algorithm],
        (STANDARD_WIDTH, STANDARD_HEIGHT),
        max(count * CANDIDATES_PER_MAZE, FEWEST_CANDIDATES),
        seed,
    )
    candidates = list({bytes(specimen.maze.tiles): specimen for specimen in batch}.values())
    candidates.sort(key=lambda one: one.measures.route_cells + one.measures.decisions, reverse=True)
    worthy = [one for one in candidates if one.measures.route_cells >= SHORTEST_ROUTE]
    if len(worthy) < count:
        worthy = sorted(candidates, key=lambda one: one.measures.route_cells, reverse=True)[:count]
    levels = [[one for one in worthy if one.level == level] for level in range(len(LEVELS))]
    chosen = _in_turn(_in_turn(by_algorithm(level).values()) for level in levels)[:count]
    return sorted(chosen, key=lambda one: one.measures.difficulty)


def by_algorithm(specimens: Iterable[Specimen]) -> dict[str, list[Specimen]]:
    piles: dict[str, list[Specimen]] = {}
    for specimen in specimens:
        if specimen.recipe:
            piles.setdefault(specimen.recipe.algorithm, []).append(specimen)
    return piles


def _in_turn(piles: Iterable[list[Specimen]]) -> list[Specimen]:
    """The first of every pile, then the second of every pile, and so on."""
    return [specimen for layer in zip_longest(*piles) for specimen in layer if specimen]
