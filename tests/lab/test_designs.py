import hashlib
import random
import re

import pytest

import mazes
from marble.lab import code, insight, layouts, letters, typed
from marble.lab.experiment import (
    DESIGNS,
    FAR_BLOCK,
    FEWEST_TRIALS,
    FOG_GROUPS,
    INSIGHT,
    LEARNING,
    MOST_TRIALS,
    NAMED_GROUPS,
    NEAR_BLOCK,
    TRANSFER,
    Experiment,
)
from marble.rules.physics import CELL_PX, PITCH_PX, WALL_PX
from mazes.routes import distances

VIEW_PX = 121  # the screen's height below the status bar
KINDS = [(size, algorithm) for size in code.SIZES for algorithm in code.ALGORITHMS]


def some_experiments(count):
    chance = random.Random(count)
    for _ in range(count):
        design = chance.choice(DESIGNS)
        trials = chance.randint(FEWEST_TRIALS[design], MOST_TRIALS)
        made = code.make(
            chance.randrange(10**6), *chance.choice(KINDS), chance.random() < 0.5, design, trials
        )
        assert (made.design, made.trials) == (design, trials)
        yield chance.choice([made, *made.groups()])


def drawing(layout):
    maze, start, goal = layout
    return bytes(maze.tiles), start, goal


def route_of(layout, band):
    maze, start, goal = layout
    size, tiles = maze.width, maze.tiles
    assert all(tiles[:size] + tiles[-size:] + tiles[::size] + tiles[size - 1 :: size])
    assert (start % size, goal % size) == (1, size - 2)
    route = mazes.shortest_route(*layout)
    assert band[0] <= len(route) <= band[1]
    return route


def test_a_code_reads_back_however_it_is_typed():
    for made in some_experiments(500):
        assert re.fullmatch(code.PATTERN, made.code) and len(made.code) == 9
        assert not re.search(r"(.)\1\1", made.code)
        wide = "".join(chr(ord(letter) + 0xFEE0) for letter in made.code.lower())
        for text in (
            code.spaced(made.code),
            f"{made.code[:3]}-{made.code[3:].lower()}\n",
            f"\u3000{wide}\u200b",
        ):
            assert vars(code.parse(text)) == vars(made)


def test_one_wrong_letter_or_two_neighbours_swapped_is_never_a_code():
    for made in some_experiments(60):
        text = made.code
        alphabet = letters.LETTERS + letters.FIRST_LETTERS
        slips = {text[:at] + letter + text[at + 1 :] for at in range(9) for letter in alphabet}
        slips |= {text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(8)}
        slips |= {text[:count] for count in range(9)}
        for slip in slips - {text}:
            with pytest.raises(code.CodeError) as error:
                code.parse(slip)
            assert error.value.reason != "newer"


@pytest.mark.parametrize(
    "digits",
    [
        [5, 0, 0, 0, 0, 1, 0, 0],  # a later design
        [0, 0, 0, 0, 0, 7, 0, 0],  # 56 trials
        [0, 0, 0, 0, 0, 0, 0, 0],  # none
        [0, 0, 0, 0, 0, 1, 0, 1],  # a group in Learning
        [2, 0, 0, 0, 0, 7, 7, 7],  # an eighth class
        [4, 1, 0, 0, 0, 1, 0, 0],  # Insight with other options
    ],
)
def test_values_kept_for_later_ask_for_a_newer_release(digits):
    with pytest.raises(code.CodeError, match="newer") as error:
        code.parse(letters.spell(digits))
    assert error.value.reason == "newer"


@pytest.mark.parametrize(("design", "trials"), [(LEARNING, 0), (LEARNING, 41), (TRANSFER, 2), (INSIGHT, 7)])
def test_make_says_how_many_trials_a_design_can_have(design, trials):
    with pytest.raises(ValueError, match=f"{FEWEST_TRIALS[design]} to 40 trials, not {trials}"):
        code.make(1, design=design, trials=trials)


@pytest.mark.parametrize(("size", "algorithm"), KINDS)
def test_every_maze_of_learning_and_two_groups_is_solvable_and_in_its_band(size, algorithm):
    for number in range(code.MAZES):
        route_of(Experiment(number, size, algorithm, False, LEARNING, 8).layout(), layouts.BANDS[size])


def check_something_to_learn(layout):
    """Check for four places where a wrong way goes on, two of which the start does not show, nor the goal."""
    maze, start, goal = layout
    route = route_of(layout, layouts.BANDS[21])
    from_start, to_goal = distances(maze, start), distances(maze, goal)

    def ways(cell):
        return [cell + 2 * step for step in maze.steps if maze.can_go(cell, step)]

    def is_wrong(cell):
        return from_start[cell] + to_goal[cell] > to_goal[start] and len(ways(cell)) > 1

    def top_px(cell):
        return cell // maze.width // 2 * PITCH_PX + WALL_PX

    board_px = maze.height // 2 * PITCH_PX + WALL_PX
    top = min(max(0, top_px(start) + CELL_PX // 2 - VIEW_PX // 2), board_px - VIEW_PX)
    hidden = {cell for cell in route if not top - CELL_PX < top_px(cell) < top + VIEW_PX}
    decisions = {cell for cell in route[:-1] if any(map(is_wrong, ways(cell)))}
    assert goal in hidden and len(decisions) >= 4 and len(decisions & hidden) >= 2


@pytest.mark.parametrize(
    ("algorithm", "expected"), [("backtracker", "a41c4396bcf2e1fa"), ("prim", "1cee50d298a2a820")]
)
def test_every_new_small_maze_has_decisions_out_of_sight_of_the_start(algorithm, expected):
    digest = hashlib.sha256()
    for number in range(code.MAZES):
        layout = Experiment(number, 21, algorithm, False, LEARNING, 6, "", 1).layout()
        check_something_to_learn(layout)
        digest.update(repr(drawing(layout)).encode())
    assert digest.hexdigest()[:16] == expected  # These mazes never change.


@pytest.mark.parametrize(
    ("size", "algorithm", "is_old"),
    [(*kind, True) for kind in KINDS] + [(*kind, False) for kind in KINDS[2:]],
)
def test_every_pair_of_transfer_is_two_mazes_in_the_band_with_equal_routes(size, algorithm, is_old):
    search = layouts.in_band if is_old else layouts.out_of_sight

    def facts(layout):
        maze, route = layout[0], route_of(layout, layouts.BANDS[size])
        return len(route), sum(sum(maze.can_go(cell, step) for step in maze.steps) > 2 for cell in route[:-1])

    first_seed = (code.SIZES.index(size) + 2 * code.ALGORITHMS.index(algorithm)) * code.MAZES
    for seed in range(first_seed, first_seed + code.MAZES):
        one, other = finished(layouts.matched_pair(search(size, algorithm, seed)))
        if search is layouts.out_of_sight:
            check_something_to_learn(one)
            check_something_to_learn(other)
        assert facts(one) == facts(other) and one[0].tiles != other[0].tiles
    last = Experiment(code.MAZES - 1, size, algorithm, False, TRANSFER, 3, class_number=int(not is_old))
    assert [drawing(last.layout(trial)) for trial in (1, 3)] == [drawing(one), drawing(other)]


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value


def test_only_size_algorithm_and_number_choose_the_maze():
    for made in some_experiments(40):
        design = made.design if made.design in (TRANSFER, INSIGHT) else LEARNING
        plain = Experiment(made.number, made.size, made.algorithm, False, design, 8, class_number=1)
        assert {drawing(made.layout(n)) for n in (1, made.trials)} == {
            drawing(plain.layout(n)) for n in (1, 8)
        }


def test_only_the_fog_design_gives_its_groups_different_settings():
    assert [each.fog for each in code.make(7, design=FOG_GROUPS).groups()] == [True, False]
    assert [each.fog for each in code.make(7, design=NAMED_GROUPS, fog=True).groups()] == [True, True]
    made = code.make(7, design=FOG_GROUPS)
    assert {code.parse(each.code).class_code for each in made.groups()} == {made.code}


def test_the_groups_of_transfer_have_the_two_mazes_in_opposite_orders():
    a, b = code.make(7, 21, design=TRANSFER, trials=4).groups()
    assert [a.role(trial) for trial in (1, 2, 3, 4)] == ["learning"] * 3 + ["transfer"]
    assert drawing(a.layout(1)) == drawing(a.layout(3)) == drawing(b.layout(4)) != drawing(a.layout(4))
    assert drawing(b.layout(1)) == drawing(b.layout(3)) == drawing(a.layout(4))


def test_classes_that_share_a_maze_have_different_codes():
    for made in some_experiments(60):
        others = [code.parse(each.code) for each in made.other_classes()]
        assert len({each.class_code for each in [made, *others]}) == (7 if made.trials <= 12 else 1)
        for other in others[::5]:
            own = other.for_group(made.group)
            assert (own.maze_key, own.fog, roles(own)) == (made.maze_key, made.fog, roles(made))
            assert drawing(own.layout(own.trials)) == drawing(made.layout(made.trials))


def test_an_old_code_shares_its_maze_only_where_new_codes_have_that_maze():
    large, small = (Experiment(5, size, "prim", False, LEARNING, 8) for size in code.SIZES)
    assert {drawing(each.layout()) for each in large.other_classes()} == {drawing(large.layout())}
    assert small.other_classes() == code.parse("HJLMH").other_classes() == []


def test_seats_are_shuffled_into_balanced_groups_by_the_code():
    orders = set()
    for number in range(20):
        made = code.make(number * 25, design=NAMED_GROUPS)
        groups = "".join(made.for_participant(seat).group for seat in range(1, 41))
        assert all(abs(2 * groups[:size].count("A") - size) <= 1 for size in range(1, 41))
        assert {made.for_participant(label).group for label in (7, "7", "7 Amy")} == {groups[6]}
        assert made.for_group("B").for_participant(1).group == "B"
        orders.add(groups)
    assert len(orders) == 20


def roles(experiment):
    return [experiment.role(trial) for trial in range(1, experiment.trials + 1)]


def test_insight_trains_on_three_paths_and_then_blocks_near_near_far_and_near():
    blocks = ["near block", "near block", "far block", "near block"]
    assert roles(code.make(1, design=INSIGHT)) == ["forced"] * 3 + ["learning"] + blocks
    assert roles(code.make(1, design=INSIGHT, trials=10)) == ["forced"] * 3 + ["learning"] * 3 + blocks


def test_an_old_insight_code_blocks_twice():
    old = code.parse(Experiment(1, 39, "backtracker", True, INSIGHT, 6).code)
    assert roles(old) == ["forced"] * 3 + ["learning", "near block", "far block"]


def test_in_every_insight_maze_the_map_gives_the_best_path_and_blocks_are_out_of_sight():
    seen = {}
    for number in range(code.MAZES):
        paths = insight.ThreePaths(number)
        seen[bytes(paths.maze.tiles)] = paths
    assert len(seen) == 24
    for paths in seen.values():
        layout, size = (paths.maze, paths.start, paths.goal), paths.maze.width
        short, middle, long = (paths.paths[name] for name in ("short", "middle", "long"))
        assert route_of(layout, insight.BAND) == short and len(short) < len(middle) < len(long)
        assert short[short.index(paths.join) :] == middle[middle.index(paths.join) :]
        assert set(long) & set(short + middle) == {*short[:3], paths.goal}
        assert 2 * paths.gate == paths.join + middle[middle.index(paths.join) - 1]
        for role in NEAR_BLOCK, FAR_BLOCK:
            block = paths.blocks[role]
            assert all(abs(block % size - place % size) > 6 for place in (paths.fork, paths.join, paths.goal))
            paths.maze.tiles[block] = 1
            assert mazes.shortest_route(*layout) == paths.paths[insight.MAP_CHOICES[role]]
            paths.maze.tiles[block] = 0


# Codes stand on worksheets and in stored trials, so a change that fails this test is a bug.
@pytest.mark.parametrize(
    ("class_number", "expected"),
    [(1, "c5a0fed47b42ed675e3cf3ac20892f2b"), (0, "f19ba49ca44d8cc2cfe6df4c5ad2015a")],
)
def test_nine_letter_codes_never_change(class_number, expected):
    digest = hashlib.sha256()
    for number, design in zip(range(0, code.MAZES, 13), DESIGNS * 8, strict=True):
        options = *KINDS[number % 4], number % 3 == 0, design, 8 + number % 30
        made = code.parse(Experiment(number, *options, class_number=class_number).code)
        mine = made.for_participant(1 + number)
        digest.update(repr([made.code, mine.code, mine.fog, drawing(mine.layout(mine.trials))]).encode())
    assert digest.hexdigest()[:32] == expected


def test_the_stick_gives_each_seat_the_same_group_and_maze(start):
    sim = start(boot=False)
    sim.exec("from marble.lab import code, typed")
    assert sim.eval("code.PATTERN") == code.PATTERN
    for number, design in enumerate(DESIGNS):
        made = code.make(number, *KINDS[number % 4], design=design)
        for name in "\uff10\uff13", "王\u3000小明\u200b":
            mine = made.for_participant(typed.label(name))
            sim.exec(f"mine = code.parse({made.code!r}).for_participant(typed.label({name!r}))")
            assert sim.eval("mine.code") == mine.code
        sim.exec("maze, start, goal = mine.layout(8)")
        maze, *ends = mine.layout(8)
        assert sim.eval("[list(maze.tiles), start, goal]") == [list(maze.tiles), *ends]


@pytest.mark.parametrize(
    ("text", "label", "seat"),
    [
        (" 03 ", "3", 3),
        ("\uff13", "3", 3),
        ("07\u3000王小明", "7 王小明", 7),
        ("0412345", "0412345", 412345),
        ("701-12", "701-12", 0),
        ("\u200bAmy \xa0 Lee\t", "Amy Lee", 0),
        ("0", "0", 0),
    ],
)
def test_every_way_to_type_a_seat_or_a_name_gives_one_label(text, label, seat):
    assert (typed.label(text), typed.seat(label)) == (label, seat)


@pytest.mark.parametrize(("text", "reason"), [(" \u3000", "empty"), ("\u200b", "empty"), ("x" * 59, "long")])
def test_a_name_is_never_blank_or_cut(text, reason):
    with pytest.raises(typed.LabelError) as error:
        typed.label(text)
    assert error.value.reason == reason


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("7 Ann", "07", True),
        ("2王小明", "2 王小明", True),
        ("2號 王小明", "\uff12\u3000王小明", True),
        ("7. ann", "7 Ann", True),
        ("ann lee", "Ann  Lee", True),
        ("7 Ann", "7 Bo", False),
        ("7", "17", False),
        ("7", "7 1", False),
        ("7 Ann", "Ann", False),
        ("701-12", "70-112", False),
    ],
)
def test_one_student_may_type_their_seat_and_name_in_several_ways(one, other, is_same):
    assert typed.is_same(one, other) == typed.is_same(other, one) == is_same
