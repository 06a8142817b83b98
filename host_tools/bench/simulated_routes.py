"""Routes for simulated students, who search a maze and take fewer wrong turns in each trial."""

import random
from collections.abc import Iterable, Iterator
from itertools import pairwise

import mazes
from marble.lab import code, routes
from marble.lab.experiment import INSIGHT, TRANSFER, Experiment
from marble.lab.insight import MAP_CHOICES
from marble.lab.trial import Trial
from marblestick.report import pictures

_FORGOTTEN = 0.55  # of the junctions at which a student still guesses, from one trial to the next
_DEEPEST_DETOUR = 14  # cells


def with_routes(trials: Iterable[Trial], seed: int, mark: str = "") -> Iterator[Trial]:
    """Yield the trials as a link with this mark records them, with errors and cells that fit the routes."""
    chance = random.Random(seed)
    for trial in trials:
        experiment = code.parse(trial.maze)
        best, walk = (_at_block if experiment.design == INSIGHT else _search)(experiment, trial, chance)
        walk = walk if trial.finished else walk[: len(walk) // 2]
        errors = sum(one in best and other not in best for one, other in pairwise(walk))
        measures = errors, len(walk), min(len(best), len(walk)), trial.finished
        about = trial.run, trial.participant, trial.maze, trial.trial, trial.time_ms
        yield Trial(*about, *measures, trial.input, trial.choice, 0, mark, routes.of_cells(walk))


def _search(experiment: Experiment, trial: Trial, chance: random.Random) -> tuple[set[int], list[int]]:
    """Follow a shortest route, and turn off it now and then as far as a dead end."""
    maze, start, goal = pictures.layout(experiment, trial.trial)
    route = mazes.shortest_route(maze, start, goal)
    doubt = 0.6 * _FORGOTTEN ** (0 if experiment.role(trial.trial) == TRANSFER else trial.trial - 1)
    seen, walk = set(route), []

    def ways(cell: int) -> list[int]:
        steps = (1, maze.width, -1, -maze.width)
        return [
            cell + 2 * step for step in steps if not maze.tiles[cell + step] and cell + 2 * step not in seen
        ]

    for cell in route[:-1]:
        detour = [cell]
        for _ in range(chance.randint(2, _DEEPEST_DETOUR) * (chance.random() < doubt)):
            if onward := ways(detour[-1]):
                detour.append(chance.choice(onward))
                seen.add(detour[-1])
        walk += detour + detour[-2::-1]
    return set(route), [*walk, goal]


def _at_block(experiment: Experiment, trial: Trial, chance: random.Random) -> tuple[set[int], list[int]]:
    """Go up to the block and back to the fork, and then along the path that the trial names."""
    plan, role = experiment.three_paths(), experiment.role(trial.trial)
    if not trial.choice:
        path = plan.paths[{1: "long", 2: "middle"}.get(trial.trial, "short")]
        return set(path), path
    short, fork = plan.paths["short"], plan.paths["short"].index(plan.fork)
    there = [cell for cell in short if cell < plan.blocks[role]][:-1]
    walk = there + there[-2:fork:-1]
    path = plan.paths[trial.choice][fork:]
    if MAP_CHOICES[role] == "long" != trial.choice:  # The middle path meets the block again.
        path = (
            path[: path.index(plan.join)]
            + short[short.index(plan.join) : fork : -1]
            + plan.paths["long"][fork:]
        )
    return {*there, *plan.paths[MAP_CHOICES[role]]}, walk + path
