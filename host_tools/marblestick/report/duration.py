"""An estimate of how long a class takes over an experiment. docs/lab.md states the model."""

import math
from statistics import NormalDist

import mazes
from marble.lab.experiment import FORCED, GROUPS, INSIGHT, LEARNING, TRANSFER, USUAL_TRIALS, Experiment

# Times are log-normal. These are the standard deviations of their logarithms.
BETWEEN_STUDENTS = 0.35
BETWEEN_TRIALS = 0.2
PAUSE_SECONDS = 15  # before each trial

_SHARE_FINISHED = 0.9


def usual_seconds(experiment: Experiment) -> list[float]:
    """Return the median time of each trial: a cell a second, with detours that shrink as students learn."""
    experiment = experiment.for_group(GROUPS[0])  # In fog and clear, this is the slower group.
    route = len(mazes.shortest_route(*experiment.layout()))
    times = []
    for trial in range(1, (experiment.trials or USUAL_TRIALS) + 1):
        role = experiment.role(trial)
        if experiment.design == INSIGHT:
            routes = {LEARNING: 1.2, FORCED: 2}.get(role, 4)
        else:
            routes = 1.2 + (4 if experiment.fog else 3) / (1 if role == TRANSFER else trial)
        times.append(route * routes)
    return times


def seconds(experiment: Experiment, sharing: int) -> float:
    """Return the time by which nine devices in ten are done, when `sharing` students take turns on each.

    The sum of the times is taken to be log-normal, with the sum's own mean and variance (Fenton, 1960).
    """
    times = usual_seconds(experiment)
    students, trials = math.exp(BETWEEN_STUDENTS**2), math.exp(BETWEEN_TRIALS**2)
    mean = sharing * sum(times) * math.sqrt(students * trials)
    unevenness = sum(time**2 for time in times) / sum(times) ** 2
    spread = math.log1p((students * (1 + (trials - 1) * unevenness) - 1) / sharing)
    logarithm = NormalDist(math.log(mean) - spread / 2, math.sqrt(spread))
    return math.exp(logarithm.inv_cdf(_SHARE_FINISHED)) + sharing * len(times) * PAUSE_SECONDS
