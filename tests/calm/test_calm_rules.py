"""Calm's course, glide and phrases, on CPython."""

import itertools
import random
import struct

import pytest

import mazes
from marble import maze_library
from marble.calm.course import MAZE_PX, Course
from marble.calm.glide import Glide
from marble.calm.phrases import OwnTune, Variations
from marble.rules.arena import Arena
from marble.rules.physics import ONE_G, PIXEL, RADIUS
from marblestick.sim.autopilot import Autopilot
from support.walls import clearance


def library_of(count, seed):
    """Return mazes as people draw them too: with loops, filled cells and missing posts."""
    chance, made = random.Random(seed), []
    for number in range(count):
        maze = mazes.generate("prim", 15, 27, seed + number, loops=9)
        for row, column in [(chance.randrange(3, 24), chance.randrange(3, 12)) for _ in range(12)]:
            if row % 2 == column % 2:
                maze.tiles[row * 15 + column] = row % 2
        made.append(maze)
    return made


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_course_is_classics_mazes_with_every_second_one_upside_down_and_one_opening_between(count):
    library = library_of(count, seed=count)
    course = Course(b"".join(maze.pack() for maze in library), 0)
    for number in range(7):
        tiles = Arena.sideways(library[number % count]).tiles
        rows = [list(tiles[top : top + 27]) for top in range(0, len(tiles), 27)]
        rows[13][0], rows[1][26] = int(number == 0), 0
        found = [[course.walls(26 * number + column) >> row & 1 for column in range(27)] for row in range(15)]
        assert found == (rows[::-1] if number % 2 else rows)


def along_px(course):
    return course.left_px + course.ball.x / PIXEL


def test_the_ball_rolls_on_and_back_without_a_jump_and_a_restart_stays_in_the_maze():
    course = Course(maze_library.ROWS, 98)
    for wanted in 99, 100, 101, 100, 99:
        pilot = Autopilot(course.arena, course.goal if wanted > course.number else course.start - 2)
        number = course.number
        for _ in range(5000):
            before = along_px(course)
            course.step(*pilot.lean(course.ball))
            assert abs(along_px(course) - before) <= 2.5
            if course.number != number:
                break
        assert course.number == wanted
    course.restart()
    assert along_px(course) == 99 * MAZE_PX + 9.5


@pytest.mark.parametrize("number", [0, 1])
def test_no_shaking_puts_the_ball_in_a_wall_or_before_the_start(number):
    chance, course, seen = random.Random(number), Course(maze_library.ROWS, number), set()
    for _ in range(400):
        lean = chance.randint(-ONE_G, ONE_G), chance.randint(-ONE_G // 8, ONE_G // 8)
        for _ in range(chance.randrange(25)):
            course.step(*lean)
        seen.add(course.number)
        assert clearance(course.ball) >= RADIUS - PIXEL // 16
    assert seen == set(range(number + 1))


@pytest.mark.parametrize("target", [MAZE_PX, -MAZE_PX])
def test_a_glide_is_smooth_takes_under_a_second_and_stops_on_its_target(target):
    glide, places = Glide(0), [0]
    glide.target = target
    while glide.x != target and len(places) < 125:
        glide.step()
        places.append(glide.x)
    assert glide.x == target
    moves = [abs(after - before) for before, after in itertools.pairwise(places[::2])]
    assert max(abs(after - before) for before, after in itertools.pairwise([0, *moves, 0])) <= 2
    assert 0 not in moves[3:]


@pytest.mark.parametrize("way", [1, -1])
def test_a_ball_pulls_the_view_without_a_jump_and_never_away_from_its_target(way):
    glide = Glide(0)
    glide.target = way * MAZE_PX
    for _ in range(100):
        before = glide.x
        glide.keep_within(*sorted([way * 300, way * 400]))
        assert 0 <= way * (glide.x - before) <= 3
    assert glide.x == glide.target
    glide.keep_within(-50, 50)
    assert glide.x == glide.target


def sung(phrases, minutes):
    """Return the phrases, each as a list of (pitch, wait)."""
    found, time_ms = [[]], 0
    while time_ms < minutes * 60_000 or found[-1]:
        phrases.advance()
        found[-1].append((phrases.pitch // 8, phrases.wait_ms))
        time_ms += phrases.wait_ms
        if phrases.is_resting():
            found.append([])
    return found[:-1]


@pytest.mark.parametrize("seed", range(20))
def test_five_minutes_are_slow_phrases_with_long_rests_that_make_no_loop(seed):
    phrases = sung(Variations(mazes.Random(seed)), 5)
    assert all(phrase[-1][1] >= 4500 and min(wait for _, wait in phrase) >= 400 for phrase in phrases)
    pitches = [tuple(pitch for pitch, _ in phrase) for phrase in phrases]
    assert len(set(pitches)) >= len(pitches) - 2 >= 18
    assert len(set(itertools.pairwise(pitches))) == len(pitches) - 1


@pytest.mark.parametrize("notes_before", range(12))
def test_a_phrase_closes_on_the_home_note_within_three_notes_wherever_it_was(notes_before):
    phrases = Variations(mazes.Random(notes_before))
    for _ in range(notes_before):
        phrases.advance()
    phrases.close()
    [closing] = sung(phrases, 0.001)
    assert len(closing) in (2, 3) and closing[-1][0] in (523, 1047)


def test_an_owners_tune_keeps_its_notes_and_their_order_and_closes_with_its_end():
    hertz = [0, 330, 349, 392, 0, 440, 494, 523, 587, 659, 698, 784]
    phrases = OwnTune(mazes.Random(1), b"".join(struct.pack("<HH", 8 * each, 100) for each in hertz))
    played = sung(phrases, 2)
    notes = [note for phrase in played for note in phrase]
    assert [pitch for pitch, _ in notes] == ([each for each in hertz if each] * 20)[: len(notes)]
    assert len({len(phrase) for phrase in played}) > 2 and min(wait for _, wait in notes) >= 300
    phrases.close()
    assert [pitch for pitch, _ in sung(phrases, 0.001)[0]][-2:] == [698, 784]


@pytest.mark.parametrize(
    ("hertz", "heard"),
    [([440], {440}), ([0] * 4000 + [440] + [0] * 999, {440}), ([5000, 2000, 3000], {1250, 500, 750})],
    ids=["one note", "mostly rests", "very high"],
)
def test_an_odd_tune_still_makes_slow_phrases_that_are_not_shrill(hertz, heard):
    phrases = OwnTune(mazes.Random(1), b"".join(struct.pack("<HH", 8 * each, 20) for each in hertz))
    notes = [note for phrase in sung(phrases, 1) for note in phrase]
    phrases.close()
    notes += sung(phrases, 0.001)[0]
    assert {pitch for pitch, _ in notes} == heard and all(300 <= wait <= 10_000 for _, wait in notes)
