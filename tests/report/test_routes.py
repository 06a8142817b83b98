import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import mazes
from bench.simulated_routes import with_routes
from marble.lab import code, columns
from marble.lab import routes as stored
from marble.lab.trial import Trial
from marblestick.report import exports, page, routes
from marblestick.text import speaking
from support.reporting import results_from, results_of, simulated_class, words

LESSON = code.make(1, size=21, trials=3)
MAZE, START, GOAL = LESSON.layout()
BEST = mazes.shortest_route(MAZE, START, GOAL)
RIGHT, WRONG = "#14569c", "#e9711a"


def point(cell):
    return cell % MAZE.width, cell // MAZE.width


def wrong_turn():
    """Return a cell of the route, and a neighbour from which every way to the goal is longer."""
    for at, cell in enumerate(BEST[:-1]):
        for step in 1, MAZE.width, -1, -MAZE.width:
            aside = cell + 2 * step
            is_open = not MAZE.tiles[cell + step] and aside not in BEST
            if is_open and len(mazes.shortest_route(MAZE, aside, GOAL)) > len(BEST) - at:
                return at, aside
    raise AssertionError("the maze has no wrong turn")


AT, ASIDE = wrong_turn()
ASTRAY = [*BEST[: AT + 1], ASIDE, *BEST[AT:]]


def walked(seat, number, walk, finished=1):
    measures = 9000, int(ASIDE in walk), len(walk), len(BEST), finished
    return Trial(f"r{seat}", seat, LESSON.code, number, *measures, "tilt", "", 0, "", stored.of_cells(walk))


def steps(figure, colour):
    """Return the width of each step that is drawn in this colour."""
    return {
        frozenset([(int(x), int(y)), (int(to_x), int(to_y))]): float(path.get("stroke-width"))
        for path in ElementTree.fromstring(figure).iter("path")
        if path.get("stroke") == colour
        for x, y, to_x, to_y in re.findall(r"M(\d+) (\d+)L(\d+) (\d+)", path.get("d"))
    }


def captions(markup):
    return re.findall("<figcaption><strong>(.*?)</strong>", markup)


def test_a_wrong_turn_narrows_and_drops_out():
    strays = {1: 4, 2: 1, 3: 0}
    trials = [
        walked(seat, n, ASTRAY if seat < count else BEST) for n, count in strays.items() for seat in range(4)
    ]
    (found,) = results_from(trials).classes
    (first,), (second,), (last,) = (routes.figures(found, number) for number in routes.trials(found))
    turn = frozenset([point(BEST[AT]), point(ASIDE)])
    assert list(steps(first, WRONG)) == list(steps(second, WRONG)) == [turn]
    assert steps(first, WRONG)[turn] > 2 * steps(second, WRONG)[turn]
    assert steps(last, WRONG) == {}
    assert steps(last, RIGHT) == dict.fromkeys(
        map(frozenset, pairwise(map(point, BEST))), steps(first, WRONG)[turn]
    )
    assert words(second) == "Trial 2 1 of 4 took a wrong turn"


@pytest.mark.parametrize(("keen", "last"), [(1, "Trial 2"), (2, "Trial 3")])
def test_the_last_trial_shown_is_one_that_half_of_the_class_reached(keen, last):
    trials = [walked(seat, n, BEST) for seat in range(4) for n in range(1, 3 + (seat < keen))]
    assert captions(page.render(results_from(trials))) == ["Trial 1", last]


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        ("fog", [f"{group} · Trial {n}" for group in ("Fog", "Clear") for n in (1, 8)]),
        ("transfer", [f"Group {group} · Trial {n}" for group in "AB" for n in (1, 7, "8 · new maze")]),
        ("insight", [f"Trial {n} · {'far' if n == 7 else 'near'} block" for n in (5, 6, 7, 8)]),
    ],
)
def test_each_design_shows_its_own_trials_and_exports_its_routes(design, expected):
    trials = list(with_routes(simulated_class(design, 4, 1), 1))
    results = results_of(columns.csv_text(trials))
    markup = page.render(results)
    assert captions(markup) == expected
    assert markup.count("of 4 took" if design == "insight" else "of 2 took") == len(expected)
    for export in exports.csv_bytes, exports.xlsx_bytes:
        assert set(results_of(export(results)).trials) == set(trials)


def test_insight_counts_the_first_choices_and_marks_the_middle_path_wrong_only_at_the_far_block():
    (found,) = results_from(with_routes(simulated_class("insight", 5, 1, maps=0), 1)).classes
    (near,), (far,) = (routes.figures(found, number) for number in (6, 7))
    assert all("middle path · 5" in figure and "long path · 0" in figure for figure in (near, far))
    assert (bool(steps(near, WRONG)), bool(steps(far, WRONG))) == (False, True)


@pytest.mark.parametrize("has_routes", [True, False])
def test_the_maze_is_folded_and_labelled_in_the_readers_language(has_routes):
    trial = walked(1, 1, BEST)
    with speaking("zh-Hant"):
        markup = page.render(results_from([trial if has_routes else Trial(*trial.result())]))
    fold = re.search('<details class="maze-fold">.*?</details>', markup)[0]
    assert re.findall('aria-label="(.*?)"', fold) == ["迷宮"]
    assert markup.count('<figure class="maze">') == 1
    assert (RIGHT in fold) == has_routes


def test_a_run_to_play_has_each_attempt_from_the_start():
    (found,) = results_from([walked(1, 1, BEST[:3], finished=0), walked(1, 1, ASTRAY)]).classes
    replay = routes.replay(found, *found.students, 1)
    assert replay["caption"] == "Trial 1 · 18.0 s · 1 error"
    assert [[(x, y) for x, y, _ in each] for each in replay["attempts"]] == [
        list(map(point, walk)) for walk in (BEST[:3], ASTRAY)
    ]
    assert [at for at, (_, _, wrong) in enumerate(replay["attempts"][1]) if wrong] == [AT + 1, AT + 2]
    assert routes.replay(found, *found.students, 2) is None


@pytest.mark.parametrize("move", range(4))
def test_a_route_through_a_wall_is_not_drawn(move):
    trial = walked(1, 1, BEST)
    trial.route = stored.of_moves([move] * 60)
    (found,) = results_from([trial]).classes
    assert steps(*routes.figures(found, 1), WRONG) == {}
    assert routes.replay(found, *found.students, 1) is None
