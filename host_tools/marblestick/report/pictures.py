"""The mazes of an experiment, for teachers' eyes. A picture needs no style sheet, and fills its width."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape

import mazes
from marble.lab import code
from marble.lab.experiment import FAR_BLOCK, FORCED, INSIGHT, NEAR_BLOCK, TRANSFER, Experiment
from marble.lab.insight import ThreePaths
from marblestick.report.markup import tag
from marblestick.text import later, tr
from marblestick.workshop import artwork
from marblestick.workshop.artwork import INK, Stroke
from marblestick.workshop.formats import svg

PATH_NAMES = {"short": later("short path"), "middle": later("middle path"), "long": later("long path")}
ROLE_NAMES = {
    TRANSFER: later("new maze"),
    FORCED: later("guided"),
    NEAR_BLOCK: later("near block"),
    FAR_BLOCK: later("far block"),
}

_PATH_COLOURS = {"long": "#9cc3ea", "middle": "#f6c08f", "short": "#c3c9d0"}
_FLOOR = "#e6eaee"
_FAINT_WALL = "#bcc4cd"
_BLOCK = "#b3261e"


def figures(experiment: Experiment) -> list[str]:
    """Return a `figure` element for each maze, with its shortest route."""
    if experiment.design == INSIGHT:
        caption = tr("The arrow is a one-way gate. 1 is the near block, and 2 is the far block.")
        plan = experiment.three_paths()
        floor = [_along(plan.maze, plan.paths[name], colour, 1.6) for name, colour in _PATH_COLOURS.items()]
        return [_figure(_three_paths(plan, floor, {NEAR_BLOCK: "1", FAR_BLOCK: "2"}, {}), caption)]
    captions = {1: tr("The shortest route, from left to right, is {cells} cells.")}
    if experiment.design == TRANSFER:
        captions = {
            1: tr("Group A practises here, and group B meets it last. The route is {cells} cells."),
            experiment.trials: tr(
                "Group B practises here, and group A meets it last. The route is {cells} cells."
            ),
        }
    found = []
    for trial, caption in captions.items():
        maze, start, goal = layout(experiment.for_group(""), trial)
        cells = mazes.shortest_route(maze, start, goal)
        found.append(_figure(_in_maze(maze, artwork.strokes(maze, cells)), caption.format(cells=len(cells))))
    return found


def of_trial(experiment: Experiment, trial: int, strokes: list[Stroke], counts: Mapping[str, int]) -> str:
    """Return a trial's maze, faintly, under some strokes. `counts` stand beside Insight's paths."""
    if experiment.design == INSIGHT:
        plan, role = experiment.three_paths(), experiment.role(trial)
        floor = [_along(plan.maze, cells, _FLOOR, 1.9) for cells in plan.paths.values()]
        return _three_paths(plan, floor + strokes, {role: ""} if role in plan.blocks else {}, counts)
    maze, start, goal = layout(experiment, trial)
    walls = Stroke(_FAINT_WALL, 0.22, list(artwork.walls(maze)))
    return _in_maze(maze, [walls, *strokes, *_ends(maze, start, goal)])


def layout(experiment: Experiment, trial: int) -> tuple[mazes.Maze, int, int]:
    """Return a trial's maze, start and goal. Each is made once, since that is slow."""
    is_second = experiment.maze_of(trial)
    return _layout(experiment.class_code, experiment.trials if is_second else 1)


@lru_cache(16)
def _layout(class_code: str, trial: int) -> tuple[mazes.Maze, int, int]:
    return code.parse(class_code).layout(trial)


def _figure(picture: str, caption: str) -> str:
    return f'<figure class="maze">{picture}{tag("figcaption", caption)}</figure>'


def _in_maze(maze: mazes.Maze, strokes: Iterable[Stroke]) -> str:
    return _svg(f"-1 -1 {maze.width + 1} {maze.height + 1}", svg.paths(strokes))


def _svg(box: str, parts: str) -> str:
    style = 'font-size="1.5" text-anchor="middle"'
    return f'<svg viewBox="{box}" {style} role="img" aria-label="{escape(tr("The maze"))}">{parts}</svg>'


def _along(maze: mazes.Maze, cells: list[int], colour: str, width: float) -> Stroke:
    return Stroke(colour, width, [[artwork.point(maze, cell) for cell in cells]])


def _ends(maze: mazes.Maze, start: int, goal: int) -> list[Stroke]:
    """Return the marks of the start and the goal, large enough to show on the widest route."""
    rims = [_along(maze, [cell, cell], "white", 2.2) for cell in (start, goal)]
    marks = artwork.marks(maze, (), start, goal)
    return rims + [Stroke(mark.colour, 1.5 * mark.width, mark.lines) for mark in marks]


def _three_paths(
    plan: ThreePaths, strokes: list[Stroke], blocks: Mapping[str, str], counts: Mapping[str, int]
) -> str:
    width = plan.maze.width

    def place(tile: int) -> str:
        return f'transform="translate({tile % width} {tile // width})"'

    def text(tile: int, words: str, down: float, colour: str = INK) -> str:
        return f'<text {place(tile)} y="{down}" fill="{colour}">{escape(words)}</text>'

    parts = [svg.paths([*strokes, *_ends(plan.maze, plan.start, plan.goal)])]
    for name, cells in plan.paths.items():
        # Each name stands above the row in which its path lies furthest from the others.
        far = max(cells, key=lambda cell: abs(cell // width - plan.fork // width)) // width
        words = tr(PATH_NAMES[name]) + (f" · {counts[name]}" if name in counts else "")
        parts.append(text(far * width + plan.fork % width + 8, words, -1.7))
    for role, number in blocks.items():
        parts.append(f'<path {place(plan.blocks[role])} d="M-1.1-1.1h2.2v2.2h-2.2z" fill="{_BLOCK}"/>')
        parts.append(text(plan.blocks[role], number, 0.55, "white"))
    arrow = "M-1.1-2h2.2L0 0z" if plan.gate < plan.join else "M-1.1 2h2.2L0 0z"
    parts.append(f'<path {place(plan.gate)} d="{arrow}" fill="{INK}"/>')
    rows = [cell // width for cells in plan.paths.values() for cell in cells]
    return _svg(f"-1 {min(rows) - 4} {width + 1} {max(rows) - min(rows) + 6}", "".join(parts))
