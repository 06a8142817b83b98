"""The check that there is a way, which must never refuse a level that can be finished."""

import random

import pytest

from marble.rules.physics import ONE_G, TOP_SPEED
from marblestick.journey.rules import board
from marblestick.journey.survey import Survey, ready_run
from support.levels import cell, clockwork, cluttered, drawn, level_of, roll

GAP = cell(5, 3)
FENCE = {cell(5, row): "#" for row in range(7)}
GATED = {cell(5, row) + 1: "|" for row in range(7)}


def has_way(text):
    kinds = [mistake.kind for mistake in board.checked(text.splitlines()).mistakes]
    assert kinds in ([], ["no_way"])
    return not kinds


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [
        (FENCE, False),
        (FENCE | {GAP: "O"}, False),
        (FENCE | {GAP: "B"}, True),
        (dict.fromkeys(FENCE, "O"), True),
        (GATED | {GAP + 1: "T"}, True),
        (GATED | {GAP + 1: "4", cell(0, 6): "4"}, True),
        (GATED | {GAP + 1: "4", cell(9, 6): "4"}, False),
        (GATED | {GAP + 1: "1", cell(0, 6): "1", cell(1, 6): "1"}, True),
        (GATED | {GAP + 1: "1", cell(0, 6): "1", cell(9, 6): "1"}, False),
        (
            GATED | {GAP + 1: "1", cell(0, 6): "1", cell(0, 6) + 1: "2", cell(0, 5): "#", cell(4, 0): "2"},
            True,
        ),
    ],
)
def test_only_walls_locks_and_holes_in_corridors_bar_the_way(symbols, expected):
    assert has_way(drawn(symbols)) == expected


def test_no_ball_crosses_a_hole_between_two_walls():
    run, chance = ready_run(level_of(drawn(FENCE | {GAP: "O"}))), random.Random(1)
    for _ in range(300):
        run.restart()
        run.ball.place(GAP - 2)
        run.ball.x += chance.randrange(TOP_SPEED)
        run.ball.speed_x = TOP_SPEED
        assert roll(run, 20, 2 * ONE_G, chance.randint(-2 * ONE_G, 2 * ONE_G)).falls == 1


def test_a_checkpoint_beyond_such_a_hole_is_a_way_across():
    text = drawn(FENCE | {GAP: "O", GAP - 2: "S", GAP + 2: "C", GAP + 4: "G"})
    run = ready_run(level_of(text))
    assert has_way(text) and any(roll(run, 1, ONE_G // 2).finished for _ in range(500))


def test_every_route_that_the_autopilot_finds_is_a_way():
    chance, outcomes = random.Random(4), set()
    for text in [make(chance) for make in (cluttered, clockwork) for _ in range(25)]:
        outcomes.add((bool(Survey(level_of(text)).route()), has_way(text)))
    assert outcomes - {(False, True)} == {(True, True), (False, False)}
