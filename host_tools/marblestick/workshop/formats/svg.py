"""SVG: a sheet of mazes as a file, or strokes to put inside a page."""

from collections.abc import Iterable, Sequence
from html import escape

from marblestick.workshop.artwork import PAPER, Sheet, Stroke, strokes
from marblestick.workshop.rated_maze import RatedMaze

PIXELS_PER_TILE = 16
LARGEST_PIXELS = 2400


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    sheet = Sheet(batch)
    scale = min(PIXELS_PER_TILE, LARGEST_PIXELS / sheet.width)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{sheet.width * scale:.0f}" height="{sheet.height * scale:.0f}" '
        f'viewBox="0 0 {sheet.width:.2f} {sheet.height:.2f}" '
        'font-family="Roboto, Helvetica, Arial, sans-serif" text-anchor="middle">',
        f'<rect width="100%" height="100%" fill="{PAPER}"/>',
    ]
    for panel in sheet.panels:
        drawing = paths(strokes(panel.rated.maze, panel.rated.measures.route if solve else ()))
        parts.append(f'<g transform="translate({panel.corner[0]:.2f} {panel.corner[1]:.2f})">{drawing}</g>')
        parts += [
            f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" fill="{colour}">{escape(words)}</text>'
            for words, (x, y), size, colour in panel.captions
        ]
    return "\n".join([*parts, "</svg>", ""]).encode()


def paths(drawing: Iterable[Stroke]) -> str:
    paths = []
    for stroke in drawing:
        data = "".join("M" + "L".join(f"{x} {y}" for x, y in line) for line in stroke.lines)
        paths.append(f'<path stroke="{stroke.colour}" stroke-width="{stroke.width}" d="{data}"/>')
    return f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{"".join(paths)}</g>'
