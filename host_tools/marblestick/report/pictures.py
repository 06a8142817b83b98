"""The mazes of an experiment with their routes, for teachers' eyes."""

from html import escape

import mazes
from marble.lab.experiment import FAR_BLOCK, INSIGHT, NEAR_BLOCK, TRANSFER, Experiment
from marblestick.report.markup import tag
from marblestick.text import later, tr
from marblestick.workshop.artwork import GOAL, INK, START
from marblestick.workshop.formats import svg

PATH_NAMES = {"short": later("short path"), "middle": later("middle path"), "long": later("long path")}
_PATH_COLOURS = {"long": "#9cc3ea", "middle": "#f6c08f", "short": "#c3c9d0"}


def figures(experiment: Experiment) -> list[str]:
    """Return a `figure` element for each maze. It needs no style sheet, and fills the width it is given."""
    if experiment.design == INSIGHT:
        caption = tr("The arrow is a one-way gate. 1 is the near block, and 2 is the far block.")
        return [_figure(_three_paths(experiment), caption)]
    route = tr("The shortest route, from left to right, is {cells} cells.")
    captions = {1: route}
    if experiment.design == TRANSFER:
        captions = {
            1: tr("Group A practises here, and group B meets it last. The route is {cells} cells."),
            experiment.trials: tr(
                "Group B practises here, and group A meets it last. The route is {cells} cells."
            ),
        }
    found = []
    for trial, caption in captions.items():
        maze, start, goal = experiment.for_group("").layout(trial)
        cells = mazes.shortest_route(maze, start, goal)
        found.append(_figure(svg.picture(maze, cells), caption.format(cells=len(cells))))
    return found


def _figure(picture: str, caption: str) -> str:
    return (
        f'<figure class="maze"><div aria-hidden="true">{picture}</div>{tag("figcaption", caption)}</figure>'
    )


def _three_paths(experiment: Experiment) -> str:
    plan = experiment.three_paths()
    width = plan.maze.width

    def place(tile: int) -> str:
        return f"{tile % width} {tile // width}"

    def text(tile: int, words: str, down: float, colour: str = INK) -> str:
        return f'<text transform="translate({place(tile)})" y="{down}" fill="{colour}">{escape(words)}</text>'

    parts = []
    for name, colour in _PATH_COLOURS.items():
        line = " ".join(map(place, plan.paths[name]))
        parts.append(f'<path d="M{line}" fill="none" stroke="{colour}" stroke-width="1.6"/>')
    for name, cells in plan.paths.items():
        # Each name stands above the row in which its path lies furthest from the others.
        far = max(cells, key=lambda cell: abs(cell // width - plan.fork // width)) // width
        parts.append(text(far * width + plan.fork % width + 6, tr(PATH_NAMES[name]), -1.7))
    for tile, colour in (plan.start, START), (plan.goal, GOAL):
        parts.append(f'<circle transform="translate({place(tile)})" r="1.1" fill="{colour}"/>')
    for number, block in enumerate((NEAR_BLOCK, FAR_BLOCK), 1):
        square = f'<path transform="translate({place(plan.blocks[block])})" d="M-1.1-1.1h2.2v2.2h-2.2z"'
        parts += [f'{square} fill="#b3261e"/>', text(plan.blocks[block], str(number), 0.65, "white")]
    turn = 0 if plan.gate < plan.join else 180
    arrow = f'transform="translate({place(plan.gate)}) rotate({turn})" d="M-1.1-2h2.2L0 0z"'
    parts.append(f'<path {arrow} fill="{INK}"/>')
    rows = [cell // width for cells in plan.paths.values() for cell in cells]
    box = f"-1 {min(rows) - 4} {width + 1} {max(rows) - min(rows) + 6}"
    style = 'font-size="1.7" text-anchor="middle" stroke-linejoin="round"'
    return f'<svg viewBox="{box}" {style}>{"".join(parts)}</svg>'
