"""The generators beside mazelib's, in one process on this computer, and the command that uses them most."""

import importlib
import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

import mazes
from bench.session import Bench
from bench.table import Row

TITLE = "Mazes, measured on this computer"

# In mazelib, a module and its class have one name.
MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "division": "Division",
    "wilson": "Wilsons",
    "aldous-broder": "AldousBroder",
    "eller": "Ellers",
    "hunt-and-kill": "HuntAndKill",
    "sidewinder": "Sidewinder",
    "binary-tree": "BinaryTree",
}
LARGEST_WALKS = {"wilson": 2001, "aldous-broder": 1001}


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("`make mazes`", bench.command_seconds("mazes", "--out", "library.py"), "s", at_most=1)
    yield from _beside_mazelib(15, 27)
    if bench.quick:  # mazelib's Kruskal alone takes many seconds at the next size
        return
    yield from _beside_mazelib(201, 201)
    for algorithm, side in {"backtracker": 2001, **LARGEST_WALKS}.items():
        seconds = _seconds(partial(mazes.generate, algorithm, side, side))
        yield Row(f"{side}x{side} {algorithm}", seconds, "s", at_most=60)


def _beside_mazelib(width: int, height: int) -> Iterator[Row]:
    ratios = []
    for algorithm, name in MAZELIB.items():
        ours = _seconds(partial(mazes.generate, algorithm, width, height))
        label = f"{width}x{height} {algorithm}"
        try:
            ratios.append(_seconds(_mazelib(name, width, height)) / ours)
        except OverflowError:  # its Eller numbers the sets in eight bits
            yield Row(f"{label} (mazelib fails)", 1000 * ours, "ms")
        else:
            yield Row(f"{label} ({1000 * ours:.3g} ms), times mazelib's rate", ratios[-1], at_least=1)
    yield Row(f"{width}x{height} geometric mean of those", statistics.geometric_mean(ratios), at_least=3)


def _mazelib(name: str, width: int, height: int) -> Callable[[int], object]:
    generator = getattr(importlib.import_module(f"mazelib.generate.{name}"), name)
    return lambda _seed: generator(height // 2, width // 2).generate()


def _seconds(make: Callable[[int], object], at_least: float = 0.3) -> float:
    """Return the processor time for one maze, as the mean over as many seeds as fit."""
    start = time.process_time()
    seeds = itertools.count(1)
    while True:
        make(made := next(seeds))
        if (spent := time.process_time() - start) >= at_least:
            return spent / made
