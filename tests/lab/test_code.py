import hashlib
import itertools

import pytest

import mazes
from marble.lab import code
from marble.lab.experiment import Experiment

EVERY = [Experiment.from_digits(list(digits)) for digits in itertools.product(range(8), repeat=4)]
CODES = {experiment.code for experiment in EVERY}
OPTIONS = list(itertools.product(code.SIZES, code.ALGORITHMS, (False, True)))


def test_every_experiment_has_its_own_code_which_reads_back_in_any_case():
    assert len(CODES) == len(EVERY)
    for experiment in EVERY:
        assert vars(code.parse(f" {experiment.code.lower()}\n")) == vars(experiment)


def test_a_code_cannot_be_a_number_a_date_a_formula_or_a_word():
    assert all(len(text) == 5 and text.isalpha() and not set(text) & set("AEIOUY") for text in CODES)


def test_one_wrong_letter_or_two_swapped_is_never_a_code():
    for text in CODES:
        slips = {text[:at] + letter + text[at + 1 :] for at in range(5) for letter in code.LETTERS}
        for one, other in itertools.combinations(range(5), 2):
            slips.add(text[:one] + text[other] + text[one + 1 : other] + text[one] + text[other + 1 :])
        assert slips & CODES == {text}


@pytest.mark.parametrize("text", ["", "HJLM", "HJLMQR", "12345", "class", "迷宫迷宫迷"])
def test_other_text_is_told_what_a_code_is(text):
    with pytest.raises(ValueError, match="5 letters out of HJLMQRVX"):
        code.parse(text)


@pytest.mark.parametrize("text", ["HJAMQ", "KHORROVRV", "KH0RRQVRV", "XHQRRQVRV", "KHQRRQVRU", "KJLMH"])
def test_a_letter_that_no_code_has_there_is_a_wrong_letter(text):
    with pytest.raises(code.CodeError, match=f"{text} has a wrong letter") as error:
        code.parse(text.lower())
    assert error.value.reason == "letter"


def test_accepting_the_first_letter_five_times_enters_no_code():
    with pytest.raises(ValueError, match="HHHHH has a wrong letter"):
        code.parse(code.LETTERS[0] * 5)


@pytest.mark.parametrize(("size", "algorithm", "fog"), OPTIONS)
def test_make_keeps_the_options_and_never_repeats_a_letter_three_times(size, algorithm, fog):
    made = [code.make(number, size, algorithm, fog) for number in range(code.MAZES)]
    assert {(each.size, each.algorithm, each.fog) for each in made} == {(size, algorithm, fog)}
    assert len({each.code for each in made}) > 470
    assert not any(letter * 3 in each.code for each in made for letter in code.LETTERS)


@pytest.mark.parametrize(("size", "algorithm", "fog"), OPTIONS)
def test_the_maze_is_closed_and_connected_and_crossed_from_left_to_right(size, algorithm, fog):
    loops = {(39, "backtracker"): 15, (21, "backtracker"): 4}.get((size, algorithm), 0)
    cells = (size // 2) ** 2
    for number in range(0, code.MAZES, 50):
        maze, start, goal = code.make(number, size, algorithm, fog).layout()
        tiles = maze.tiles
        assert all(tiles[:size] + tiles[-size:] + tiles[::size] + tiles[size - 1 :: size])
        assert tiles.count(0) == cells + cells - 1 + loops
        assert sum(map(len, mazes.rings(maze, start))) == cells
        assert (start % size, goal % size) == (1, size - 2)
        assert start // size % 2 == goal // size % 2 == 1


def test_start_and_goal_can_be_in_any_row():
    ends = [experiment.layout()[1:] for experiment in EVERY[512:612]]
    assert {start // 21 for start, _ in ends} == {goal // 21 for _, goal in ends} == set(range(1, 21, 2))


# Codes stand on worksheets and in stored trials: a change that fails either test below is a bug.
@pytest.mark.parametrize(
    ("text", "description", "start", "goal", "route_cells"),
    [
        ("HJLMH", "39x39 depth-first", 430, 76, 32),
        ("JJLMV", "21x21 depth-first", 232, 376, 23),
        ("VMJHR", "39x39 Prim, fog", 274, 622, 31),
    ],
)
def test_known_codes_keep_their_meaning(text, description, start, goal, route_cells):
    experiment = code.parse(text)
    assert (experiment.describe(), *experiment.layout()[1:]) == (description, start, goal)
    assert len(mazes.shortest_route(*experiment.layout())) == route_cells


def test_mazes_never_change():
    digest = hashlib.sha256()
    for experiment in EVERY[::17]:
        maze, start, goal = experiment.layout()
        digest.update(f"{experiment.code} {experiment.fog} {start} {goal}".encode() + maze.tiles)
    assert digest.hexdigest() == "c52fc28a4f4eb646671aaf105fdf78c49024d7f4a8dfa91d6af404c4e22410a9"


def test_the_stick_reads_codes_alike(start):
    sim = start(boot=False)
    sim.exec("from marble.lab import code")
    for experiment in EVERY[100::512]:
        sim.exec(f"maze, start, goal = code.parse({experiment.code.lower()!r}).layout()")
        maze, *ends = experiment.layout()
        assert sim.eval("[list(maze.tiles), start, goal]") == [list(maze.tiles), *ends]
    assert sim.eval("code.make(83, 21, 'prim', True).code") == code.make(83, 21, "prim", True).code
