"""Where a class went, drawn into its maze, and one student's run for a page to play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import mazes
from marble.lab import routes
from marble.lab.experiment import FORCED, FORCED_PATHS, INSIGHT, TRANSFER, Experiment
from marble.lab.insight import MAP_CHOICES
from marblestick.report import findings, lesson, markup, pictures
from marblestick.report.learning import Class, Result, Student
from marblestick.report.markup import tag
from marblestick.text import tr, tr_n
from marblestick.workshop.artwork import Stroke, point

# One is dark and one is light, so that they differ on grey paper too.
_RIGHT, _WRONG = "#14569c", "#e9711a"
_THINNEST, _WIDEST = 0.26, 1.45  # in tiles: a corridor is 2 wide
_WIDTHS = 30


def trials(school_class: Class) -> list[int]:
    """Return the numbers of the trials that have a route."""
    return sorted(_attendance(school_class.students))


def overview(school_class: Class, names: tuple[str, str]) -> Iterator[str]:
    """Yield the first trial beside the last that half of each group reached, or else Insight's blocks."""
    experiment = school_class.experiment
    if not (counts := _attendance(school_class.students)):
        return
    if experiment.design == INSIGHT:
        shown = [number for number in findings.blocks(experiment) if number in counts]
    else:
        new_maze = {number for number in counts if experiment.role(number) == TRANSFER}
        practice = [number for number in sorted(counts) if number not in new_maze]
        groups = school_class.present_groups.values()
        halves = [{n for n, count in _attendance(each).items() if 2 * count >= len(each)} for each in groups]
        attended = sorted(set(practice).intersection(*halves)) or practice
        shown = sorted({*practice[:1], *attended[-1:], *new_maze})
    if shown:
        rows = zip(*(figures(school_class, number, names) for number in shown), strict=True)
        across = 3 if len(shown) == 3 else 2
        yield from (f'<div class="routes" style="--across:{across}">{"".join(row)}</div>' for row in rows)
        yield key()
    if shown and experiment.design == INSIGHT:
        signs = tr("The square is the block, and the arrow a one-way gate. The numbers count first choices.")
        yield tag("p", signs, "key")


def figures(school_class: Class, trial: int, names: tuple[str, str] = ("", "")) -> list[str]:
    """Return a `figure` of where the class went in a trial, or one for each group."""
    found = []
    for group, students in school_class.present_groups.items():
        experiment = school_class.experiment.for_group(group)
        is_blocked = experiment.role(trial) in MAP_CHOICES
        walked = [
            (result, walks)
            for student in students
            if (result := student.results.get(trial)) and (walks := _walks(experiment, result))
            if result.choice or not is_blocked
        ]
        chosen = Counter(result.choice for result, _ in walked)
        counts = {path: chosen[path] for path in MAP_CHOICES.values() if is_blocked}
        strokes = _traffic(experiment, trial, [walks for _, walks in walked])
        title = [lesson.group_name(experiment, group, names)] if group else []
        wrong = tr("{count} of {total} took a wrong turn").format(
            count=sum(result.errors > 0 for result, _ in walked), total=len(walked)
        )
        caption = tag("strong", " · ".join(title + _about(experiment, trial)))
        caption += " " + tag("span", wrong if walked else tr("There are no results yet."))
        picture = pictures.of_trial(experiment, trial, strokes, counts)
        found.append(f'<figure class="maze"><figcaption>{caption}</figcaption>{picture}</figure>')
    return found


def key() -> str:
    sample = '<span style="display:inline-block;width:1.6em;margin:0 .4em .1em 1.2em;border-radius:1em;'
    lines = [
        f'<span>{sample}border-top:.55em solid {colour}"></span>{tag("span", meaning)}</span>'
        for colour, meaning in ((_RIGHT, tr("on the best way")), (_WRONG, tr("off the best way")))
    ]
    width = f'<span style="margin-left:1.2em">{tag("span", tr("wider line: more students"))}</span>'
    return f'<p class="key">{" ".join(lines)} {width}</p>'


def replay(school_class: Class, student: Student, trial: int) -> dict[str, Any] | None:
    """Return a student's trial as plain data for a page to play, or None if it has no route.

    Each attempt is a list of [x, y, wrong], in the units of the empty maze in `svg`.
    """
    experiment = school_class.experiment.for_group(student.group)
    if not ((result := student.results.get(trial)) and (walks := _walks(experiment, result))):
        return None
    maze, best = pictures.layout(experiment, trial)[0], _best_cells(experiment, trial)
    time = tr("{seconds} s").format(seconds=markup.bounded(result.time))
    errors = tr_n("{count} error", "{count} errors", result.errors).format(count=result.errors)
    return {
        "svg": pictures.of_trial(experiment, trial, [], {}),
        "caption": " · ".join([*_about(experiment, trial), time, errors]),
        "seconds": result.seconds,
        "attempts": [
            [[*point(maze, b), int(not {a, b} <= best)] for a, b in pairwise(walk[:1] + walk)]
            for walk in walks
        ],
        "colours": [_RIGHT, _WRONG],
    }


def _attendance(students: list[Student]) -> Counter[int]:
    return Counter(result.number for each in students for result in each.results.values() if result.routes)


def _about(experiment: Experiment, trial: int) -> list[str]:
    role = pictures.ROLE_NAMES.get(experiment.role(trial))
    return [tr("Trial {number}").format(number=trial), *([tr(role)] if role else [])]


def _walks(experiment: Experiment, result: Result) -> list[list[int]]:
    """Return the cells of each attempt. A route that crosses a wall was edited, and is not drawn."""
    maze, start, _ = pictures.layout(experiment, result.number)
    walks = (routes.cells(route, start, maze.width) for route in result.routes)
    return [walk for walk in walks if not any(maze.tiles[(a + b) // 2] for a, b in pairwise(walk))]


def _traffic(experiment: Experiment, trial: int, students: list[list[list[int]]]) -> list[Stroke]:
    """Draw each step between two cells as wide as the share of the students who took it."""
    steps = Counter(
        step
        for walks in students
        for step in {(a, b) if a < b else (b, a) for walk in walks for a, b in pairwise(walk)}
    )
    maze, best = pictures.layout(experiment, trial)[0], _best_cells(experiment, trial)
    alike = defaultdict(list)  # the lines of one colour and width
    for step, count in sorted(steps.items()):
        level = round(_WIDTHS * count / len(students))
        width = round(_THINNEST + (_WIDEST - _THINNEST) * level / _WIDTHS, 2)
        alike[best.issuperset(step), width].append([point(maze, cell) for cell in step])
    return [
        Stroke(_RIGHT if is_right else _WRONG, width, lines)
        for (is_right, width), lines in sorted(alike.items())
    ]


def _best_cells(experiment: Experiment, trial: int) -> set[int]:
    """Return the cells in which a student makes no error."""
    if experiment.design == INSIGHT:
        plan, role = experiment.three_paths(), experiment.role(trial)
        path = FORCED_PATHS[trial - 1] if role == FORCED else MAP_CHOICES.get(role, "short")
        return {*plan.paths[path], *(cell for cell in plan.paths["short"] if cell < plan.blocks.get(role, 0))}
    maze, start, goal = pictures.layout(experiment, trial)
    there, back = (
        {cell: moves for moves, ring in enumerate(mazes.rings(maze, end)) for cell in ring}
        for end in (start, goal)
    )
    return {cell for cell in there if there[cell] + back[cell] == there[goal]}
