"""The eighty levels: fair, marked as the autopilot would mark them today, and ever harder."""

import csv
import random
from functools import cache
from itertools import combinations, groupby, pairwise

import pytest

from marble.journey import medals
from marble.journey.element import BEAT_MS
from marble.journey.elements import KINDS
from marble.journey.elements.gem import Gem
from marble.journey.elements.switch import Switch
from marble.journey.level import HEIGHT, WIDTH, sort_of
from marble.rules.physics import PIXEL, STEP_MS
from marble.store.save import record_key
from marblestick.errors import UserError
from marblestick.journey import constant_tilt, worlds
from marblestick.journey.pilot import GLANCE_STEPS, Pilot, Sight
from marblestick.journey.proof import FAIR_RUNS, prove, reaches_gem
from marblestick.journey.survey import Survey, ready_run
from marblestick.journey.tables import Rules
from support.levels import cell, cluttered, drawing_of, drawn, level_of

GEMS = {"Gem", "EdgeGem"}
LONG_MS = 13_000  # a gold mark

NEW_IDEAS = {
    "Meadow": {"Hole"},
    "Castle": {"Key", "Gate"},
    "Coast": {"Ice", "Sand"},
    "Arcade": {"Bumper"},
    "Foundry": {"Fan", "Magnet"},
    "Summit": {"Hole", "Key", "Gate", "Ice", "Sand", "Bumper", "Fan", "Magnet"},
    "Clockwork": {"Slider", "Rail", "Turnstile", "TimedGate", "Switch", "Door"},
    "Expedition": {"Hole", "Checkpoint"},
}

# The keys of the sixty records in 0.1.0, in order.
FIRST_KEYS = """
    4bbf42f02568 2b9be7c1995b 6e9be5e59565 36c4f4ddae5f f01c20b3b628
    848ee6472c5b a8e9d2cdbf00 2b7a3cafeb95 97bb25e52ecf 74ba135b9453
    8f0e51c4a8e9 55203c68a12d 133629b04ff6 55f8892ad952 ff7f20fdb19d
    1b5dfa5457ce 50a9566cf116 51b0766a2d86 d656e52fe6ba 0b373b1e094d
    7443fba61dce f355e69c0deb 62f78ecb92b3 a777d9c3b5ee 213f1abb4593
    a2d003e38833 637a52a19529 886832d4b080 90ef3208e68d 032e6d477534
    8a19ba242327 696b09e401e4 e8dc5af407fc ef317675be8d 43d0b99732f1
    1dfac95d4d96 2cb24e9db697 a9dd682ea7b7 2e280cf8f3a7 6762888c0fc6
    5468101b4f1b 7f0c1a4811b9 2d39e6fe09e4 25960dc0c249 1ade1e0df409
    9c2cf9bb5e28 794303f58867 9ef63f60796a eeb8cf52c144 514efd005ab7
    6b510efaaea6 f03b2da4be35 bb5ecc38299b b95636ad80a0 87594d068a7d
    ecd4d70f7c53 f4a5f2436394 5ab7d0995c00 ee09ef7bef05 fc7e00ebb6f5
"""
# A constant tilt earned a medal in these, at this direction and size. So only these have changed.
BEATEN = {"Molehills": (340, 1.0), "Pachinko": (35, 0.5), "Zigzag": (42, 0.5), "Crosswinds": (325, 1.0)}

each_world = pytest.mark.parametrize("world", worlds.WORLDS, ids=lambda world: world.name)


@cache
def levels(world):
    return {drawing.name: drawing.level for drawing in world.drawings()}


def kinds(level):
    return {type(element).__name__ for element in ready_run(level).elements if type(element) in KINDS} - GEMS


def check_not_padded(run, sights):
    """Check that the gold run never waits for a whole beat, nor rolls for 4 s with nothing beside it."""
    things = [thing for thing in run.elements if thing.picture not in ("", "flag", "gem")]
    beside = {
        thing.tile + x + y * run.level.width for thing in things for x in range(-2, 3) for y in range(-2, 3)
    }.union(*(thing.reach() for thing in things))

    def longest_ms(holds):
        return max(len(list(part)) * held for held, part in groupby(sights, holds)) * GLANCE_STEPS * STEP_MS

    assert longest_ms(lambda sight: abs(sight.speed_x) + abs(sight.speed_y) < PIXEL / 10) < BEAT_MS
    assert longest_ms(lambda sight: sight.cell not in beside) < 4000


@each_world
def test_a_world_is_fair_climbs_and_has_the_marks_that_are_stored(world):
    proofs = [prove(drawing) for drawing in world.drawings()]
    stored = [row for row in csv.reader(worlds.MARKS_FILE.read_text().splitlines()) if row[0] == world.name]
    assert [worlds.marks_row(world, proof) for proof in proofs] == stored, "run `marblestick level marks`"
    assert len(proofs) == 10
    assert all(easier.difficulty < harder.difficulty for easier, harder in pairwise(proofs))
    for proof in proofs:
        name, run = proof.drawing.name, ready_run(proof.survey.level)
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
        assert reaches_gem(proof) and not any(sights[-1].keys & Gem.bit for sights in proof.runs), name
        if world.name in ("Clockwork", "Expedition"):
            assert 15_000 <= proof.marks[-1] <= 45_000, name
            check_not_padded(run, proof.finishes[0])
            assert (run.level.width * run.level.height > 2 * WIDTH * HEIGHT) == (world.name == "Expedition")


@each_world
def test_no_constant_tilt_earns_a_medal_after_the_first_level(world):
    """`marblestick level marks` tries every degree at more sizes, and refuses a level that is won so."""
    for name, level in list(levels(world).items())[1:]:
        bronze_ms = worlds.stored_marks()[name][0]
        every, sizes = (1, BEATEN[name][1:]) if name in BEATEN else (20, (0.3, 1.0))
        assert not list(constant_tilt.wins(level, bronze_ms, every, sizes)), name


def test_a_constant_tilt_that_wins_is_found():
    assert {degrees for degrees, _, _ in constant_tilt.wins(level_of(drawn({})), 9000, 45)} == {45}


def test_a_door_that_shuts_behind_the_ball_never_traps_it():
    for world in worlds.WORLDS[6:]:
        for name, level in levels(world).items():
            survey, keys = Survey(level), 0
            for at in survey.route():
                if at in survey.wanted and not isinstance(survey.wanted[at], Switch):
                    keys |= survey.wanted[at].bit
                assert at in survey.way(keys), name


def test_the_records_of_the_first_release_are_kept():
    now = {name: level for world in worlds.WORLDS[:6] for name, level in levels(world).items()}
    pairs = zip(now.items(), FIRST_KEYS.split(), strict=True)
    assert {name for (name, level), key in pairs if record_key(level.content) != key} == set(BEATEN)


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


def test_no_two_levels_are_alike():
    def features(level):
        width, tiles = level.width, level.arena().tiles
        inner = [tile for tile in range(width, len(tiles) - width) if tile % width not in (0, width - 1)]
        walls = {(tile, "#") for tile in inner if tiles[tile] and sort_of(tile, width)}
        return walls | {(tile, symbol) for symbol, tiles in level.groups() for tile in tiles}

    seen = {name: features(level) for world in worlds.WORLDS for name, level in levels(world).items()}
    assert len(seen) == 80
    for one, other in combinations(seen, 2):
        assert len(seen[one] & seen[other]) < 0.75 * len(seen[one] | seen[other]), (one, other)


def test_the_names_that_saved_medals_go_by_are_those_of_the_first_release():
    keys = sorted(worlds.medal_key(name, "journey") for world in worlds.WORLDS[:6] for name in levels(world))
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
