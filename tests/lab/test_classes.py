"""Simulated classes that play each design through the firmware, and their reports."""

import json
import random
from itertools import pairwise

import pytest

import mazes
from marble.lab import code, columns, routes
from marble.lab.experiment import (
    FEWEST_TRIALS,
    FOG_GROUPS,
    INSIGHT,
    LEARNING,
    NAMED_GROUPS,
    TRANSFER,
    Experiment,
)
from marble.lab.insight import MAP_CHOICES
from marble.lab.trial import Trial
from marblestick import cli
from support import probe
from support.lab import join, stored_trials
from support.learners import MapLearner, TurnLearner, give_hands
from support.reporting import answer


def take_turn(sim, experiment, seat, learner):
    """Let a learner join under a seat number and play to the ending. Return its trials and its walks."""
    join(sim, experiment.code, str(seat))
    walks = []
    while True:
        probe.key(sim, "enter")
        if probe.scene_name(sim) == "Ending":
            return stored_trials(sim)[-len(walks) :], walks
        if probe.scene_name(sim) == "Briefing":  # It says that the next maze is a new one.
            learner = type(learner)(learner.chance)
        else:
            is_foggy = probe.scene(sim, "view.window.width") < 100
            assert is_foggy == experiment.for_participant(seat).fog
            walks.append(learner.play(sim))


def report(trials, folder, *options):
    (folder / "class.csv").write_text(columns.csv_text(trials), "utf-8-sig", newline="")
    out = folder / ("report.json" if options else "report.html")
    assert (
        cli.main(["report", str(folder / "class.csv"), "--out", str(out), "--language", "en", *options]) == 0
    )
    return out.read_text("utf-8")


@pytest.fixture
def sim(start):
    sim = start()
    give_hands(sim)
    return sim


def play_in_both_groups(sim, experiment):
    for seat, kind in enumerate([TurnLearner, MapLearner], 1):
        mine = experiment.for_participant(seat)
        trials, walks = take_turn(sim, experiment, seat, kind(random.Random(seat)))
        assert len(trials) == experiment.trials
        for number, (trial, walk) in enumerate(zip(trials, walks, strict=True), 1):
            route = mazes.shortest_route(*mine.layout(number))
            assert (walk[0], walk[-1]) == (route[0], route[-1])
            assert (trial.maze, trial.trial, trial.finished) == (mine.code, number, 1)
            assert (trial.path_cells, trial.shortest_cells) == (len(walk), len(route))
            assert routes.cells(trial.route, walk[0], 21) == walk
            assert (trial.errors == 0) == (number == 2)  # One trial teaches these learners all the route.


def test_each_seat_gets_its_groups_mazes_and_the_report_counts_it_there(sim, tmp_path):
    expected = set()
    for design in LEARNING, FOG_GROUPS, NAMED_GROUPS, TRANSFER:
        experiment = code.make(7, 21, "prim", design=design, trials=FEWEST_TRIALS[design])
        play_in_both_groups(sim, experiment)
        groups, numbers = experiment.groups() or [experiment], range(1, experiment.trials + 1)
        expected |= {
            (each.code, each.group, number, 2 // len(groups)) for each in groups for number in numbers
        }
    found = json.loads(report(stored_trials(sim), tmp_path, "--json"))
    assert {(each["maze"], each.get("group", ""), each["trial"], each["n"]) for each in found} == expected


@pytest.mark.parametrize(
    ("kind", "is_old", "choices", "verdict"),
    [
        (MapLearner, False, "middle middle long middle", "map"),
        (TurnLearner, False, "middle middle middle middle", "list"),
        (MapLearner, True, "middle long", "map"),
    ],
)
def test_insight_tells_a_map_from_a_list_of_turns(sim, kind, is_old, choices, verdict, tmp_path):
    experiment = code.make(11, design=INSIGHT)
    if is_old:
        experiment = Experiment(11, 39, "backtracker", True, INSIGHT, 6)
    plan = experiment.three_paths()
    gate_cell = 2 * plan.gate - plan.join
    trials, walks = take_turn(sim, experiment, 1, kind(random.Random(1)))
    for walk, name in zip(walks, ["long", "middle", "short", "short"], strict=False):
        assert set(plan.paths[name]) <= set(walk)
    assert not any(pair == (plan.join, gate_cell) for walk in walks for pair in pairwise(walk))
    assert [trial.choice for trial in trials] == [""] * 4 + choices.split()
    for trial, walk in zip(trials[4:], walks[4:], strict=True):
        first_aside = next(cell for cell in walk if cell not in plan.paths["short"])
        assert first_aside in plan.paths[trial.choice]
        assert (trial.errors == 0) == (trial.choice == MAP_CHOICES[experiment.role(trial.trial)])
    alike = [Trial(f"run-{seat:012}", seat, *tuple(trial)[2:]) for seat in range(1, 11) for trial in trials]
    assert answer(report(alike, tmp_path))[0] == verdict
