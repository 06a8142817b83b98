"""Simulated learners that pass a stick round, and the report on what the test saw them do."""

import inspect
import json
import random
from itertools import pairwise
from statistics import median

import pytest

from marble.lab import code
from marblestick import cli
from marblestick.sim import autopilot
from support import probe
from support.fake_stick import FakeStick
from support.lab import data, in_lab
from support.playing import let_go

CODE = "JJLMV"
LEARNERS = 3
TRIALS = 3
RECALL = 0.7  # the chance of remembering, afterwards, the way that led on from a cell
FRAME_MS = 24

# Runs in the simulator. It tilts along a walk, and times it on the simulator's clock, not the game's.
HAND = f"""
class Hand:
    def __init__(self, walk):
        self.run, self.walk, self.at = run, walk, 0
        self.pilot = Autopilot(self.run.arena, walk[0])
        self.left_us = self.arrived_us = None

    def tilt(self):
        ball, walk, now_us = self.run.ball, self.walk, stick.clock.now_us
        if self.left_us is None and ball.cell != walk[0]:
            self.left_us = now_us
        if self.run.finished:
            self.arrived_us = self.arrived_us or self.last_us
            return
        self.last_us = now_us + {FRAME_MS * 1000}
        if ball.cell == walk[self.at] and self.at + 1 < len(walk):
            turns_back = self.at and walk[self.at - 1] == walk[self.at + 1]
            if not turns_back or abs(ball.offset_x) + abs(ball.offset_y) < 2 * PIXEL:
                self.at += 1
                self.pilot = Autopilot(self.run.arena, walk[self.at])
        stick.tilt(*[lean / ONE_G for lean in self.pilot.lean(ball)])
        stick.stall({FRAME_MS * 1000})
"""


def neighbours(maze, cell):
    return [cell + 2 * step for step in (1, -1, maze.width, -maze.width) if not maze.tiles[cell + step]]


def moves_from(maze, source):
    moves, queue = {source: 0}, [source]
    for cell in queue:
        for beyond in neighbours(maze, cell):
            if beyond not in moves:
                moves[beyond] = moves[cell] + 1
                queue.append(beyond)
    return moves


def explore(maze, start, goal, memory, chance):
    """Take the remembered way, or else any new one, and back out of dead ends. Return the cells walked."""
    walk, way = [start], [start]
    while way[-1] != goal:
        fresh = [cell for cell in neighbours(maze, way[-1]) if cell not in walk]
        if fresh:
            way.append(memory[way[-1]] if memory.get(way[-1]) in fresh else chance.choice(fresh))
        else:
            way.pop()
        walk.append(way[-1])
    memory.update(pair for pair in pairwise(way) if chance.random() < RECALL)
    return walk


def errors_in(walk, maze):
    out, back = moves_from(maze, walk[0]), moves_from(maze, walk[-1])
    correct = [out[cell] + back[cell] == out[walk[-1]] for cell in walk]
    return sum(was and not now for was, now in pairwise(correct))


def play(sim, walk):
    """Return the seconds that it took."""
    sim.click("A")
    probe.name_inside(sim, run="scene.run")
    sim.exec(f"hand = Hand({walk})")
    sim.each_frame("hand.tilt()")
    for _ in range(200):
        sim.run(500)
        if sim.eval("hand.arrived_us"):
            break
    let_go(sim)
    sim.run(500)
    return sim.eval("hand.arrived_us - hand.left_us") / 1e6


def test_the_falling_curve_comes_out_of_pull_and_report(start, quick_usb, tmp_path, capsys):
    maze, entrance, goal = code.parse(CODE).layout()
    chance = random.Random(1)
    sim = start(in_lab(CODE))
    sim.exec(inspect.getsource(autopilot) + HAND)
    seconds, errors, cells = ([[] for _ in range(TRIALS)] for _ in range(3))
    for _ in range(LEARNERS):
        memory = {}
        for trial in range(TRIALS):
            walk = explore(maze, entrance, goal, memory, chance)
            seconds[trial].append(play(sim, walk))
            errors[trial].append(errors_in(walk, maze))
            cells[trial].append(len(walk))
        sim.click("B")

    sheet, page = tmp_path / "class.csv", tmp_path / "report.html"
    with FakeStick.running(data(sim)) as stick:
        assert cli.main(["pull", "--port", stick.url, "--out", str(sheet)]) == 0
    path_cells = [int(line.split(",")[6]) for line in sheet.read_text("utf-8-sig").splitlines()[1:]]
    assert path_cells == [count for learner in zip(*cells, strict=True) for count in learner]

    assert cli.main(["report", str(sheet), "--out", str(page)]) == 0
    assert CODE in page.read_text("utf-8")
    capsys.readouterr()
    assert cli.main(["report", str(sheet), "--json"]) == 0
    curve = json.loads(capsys.readouterr().out)
    assert curve == [
        {
            "maze": CODE,
            "trial": trial + 1,
            "n": LEARNERS,
            "median_seconds": pytest.approx(median(seconds[trial]), abs=2 * FRAME_MS / 1000),
            "median_errors": median(errors[trial]),
        }
        for trial in range(TRIALS)
    ]
    assert curve[-1]["median_seconds"] < 0.6 * curve[0]["median_seconds"]
    assert curve[-1]["median_errors"] < curve[0]["median_errors"]
