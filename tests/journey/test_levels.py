"""The sixty levels: fair, marked as the autopilot would mark them today, and ever harder."""

import csv
import random
from functools import cache
from itertools import combinations, pairwise

import pytest

from marble.journey import medals
from marble.journey.level import TILES, WIDTH, sort_of
from marble.store.save import record_key
from marblestick.errors import UserError
from marblestick.journey import drawings, worlds
from marblestick.journey.pilot import Pilot, Sight
from marblestick.journey.proof import FAIR_RUNS, prove
from marblestick.journey.survey import Survey, furnished
from marblestick.journey.tables import Rules
from support.levels import cell, cluttered, drawing_of, drawn, level_of

LONG_MS = 13_000  # a gold mark

NEW_IDEAS = {
    "Meadow": {"Hole"},
    "Castle": {"Key", "Gate"},
    "Coast": {"Ice", "Sand"},
    "Arcade": {"Bumper"},
    "Foundry": {"Fan", "Magnet"},
    "Summit": {"Hole", "Key", "Gate", "Ice", "Sand", "Bumper", "Fan", "Magnet"},
}

each_world = pytest.mark.parametrize("world", worlds.WORLDS, ids=lambda world: world.name)


@cache
def levels(world):
    return {drawing.name: drawings.level_of(drawing) for drawing in world.drawings()}


def kinds(level):
    return {type(element).__name__ for element in furnished(level).elements}


@each_world
def test_a_world_is_fair_climbs_and_has_the_marks_that_are_stored(world):
    proofs = [prove(drawing) for drawing in world.drawings()]
    stored = [row for row in csv.reader(worlds.MARKS_FILE.read_text().splitlines()) if row[0] == world.name]
    assert [worlds.marks_row(world, proof) for proof in proofs] == stored, "run `marblestick level marks`"
    assert len(proofs) == 10
    assert all(easier.difficulty < harder.difficulty for easier, harder in pairwise(proofs))
    for proof in proofs:
        name, run = proof.drawing.name, furnished(proof.survey.level)
        assert proof.fair, name
        earned = [medals.earned(proof.marks, sights[-1].time_ms) for sights in proof.finishes]
        assert earned[0] == medals.GOLD and earned[-1] >= medals.BRONZE, name
        flags = [element for element in run.elements if element.picture == "flag"]
        assert flags or proof.marks[-1] < LONG_MS or "Hole" not in kinds(run.level), name
        for flag in flags:
            passed = sum(any(sight.cell in flag.reach() for sight in sights) for sights in proof.runs)
            assert passed >= FAIR_RUNS, name
        for rest in [run.start] + [flag.tile for flag in flags]:
            assert (proof.survey.feel[rest].push_x, proof.survey.feel[rest].push_y) == (0, 0), name


@each_world
def test_the_hardest_level_is_fair_on_other_seeds_too(world):
    assert prove(world.drawings()[-1], first_seed=500).fair


def test_each_world_teaches_its_idea_alone_in_its_first_level_and_uses_none_too_soon():
    known = {"Checkpoint", "Pin"}
    for world in worlds.WORLDS:
        idea = NEW_IDEAS[world.name]
        known |= idea
        used = [kinds(level) for level in levels(world).values()]
        assert used[0] == idea
        assert all(level <= known and level & idea for level in used)


def test_no_two_levels_or_palettes_are_alike():
    def features(level):
        walls = {(tile, "#") for tile in range(WIDTH, TILES - WIDTH) if level.content[tile] and sort_of(tile)}
        inner = {(tile, symbol) for tile, symbol in walls if tile % WIDTH not in (0, WIDTH - 1)}
        return inner | {(tile, symbol) for symbol, tiles in level.groups() for tile in tiles}

    seen = {name: features(level) for world in worlds.WORLDS for name, level in levels(world).items()}
    assert len(seen) == 60
    for one, other in combinations(seen, 2):
        assert len(seen[one] & seen[other]) < 0.75 * len(seen[one] | seen[other]), (one, other)
    assert len({world.palette[:2] for world in worlds.WORLDS}) == 6


def test_the_names_that_saved_medals_go_by_are_those_of_the_first_release():
    keys = sorted(
        worlds.listing(name, level, (3, 2, 1), "journey")[1]
        for world in worlds.WORLDS
        for name, level in levels(world).items()
    )
    assert "journey/first-dip" in keys
    assert record_key(" ".join(keys).encode()) == "35799c16009f"


def test_the_autopilot_answers_what_it_sees_only_after_150_ms():
    class Table:
        """The ball is seen at rest, but for one look at step 50 in which it may be flying."""

        def __init__(self, speed):
            self.speed, self.steps, self.tilts = speed, 0, {}

        def look(self):
            return Sight(cell(3, 3), 0, 0, self.speed * (self.steps == 50), 0, 0, 0, 0, 0, False)

        def tilt(self, *tilt):
            self.tilts[self.steps] = tilt

        def wait(self, steps):
            self.steps += steps

    calm, startled = Table(0), Table(9000)
    for table in calm, startled:
        Pilot(Survey(level_of(drawn({}))), 1).play(table, 1000)
    first = min(step for step in calm.tilts if calm.tilts[step] != startled.tilts[step])
    assert (first - 50) * 8 == 152


def test_the_autopilot_shakes_by_its_seed():
    level = level_of(drawn({}))
    first, again, other = (Pilot(Survey(level), seed).play(Rules(level), 9000) for seed in (1, 1, 2))
    assert first == again != other


def test_the_autopilot_copes_with_levels_made_by_chance():
    finished = []
    for seed in range(25):
        drawing = drawing_of(cluttered(random.Random(seed), things=22, walls=25))
        try:
            finished.append(len(prove(drawing).finishes))
        except UserError as error:
            assert "cannot be reached" in str(error)
    assert len(finished) > 15
    assert sum(count >= FAIR_RUNS for count in finished) > 0.85 * len(finished)
