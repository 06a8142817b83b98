"""PDF worksheets: a maze a page, then the answer key. The A4 pages also print whole on US Letter."""

from collections.abc import Sequence

from fpdf import FPDF

from marblestick.workshop.artwork import FAINT_INK, INK, strokes
from marblestick.workshop.progress import progress
from marblestick.workshop.rated_maze import RatedMaze

# Millimetres.
LEFT, WIDTH = 18, 174
HEADING = 24
TOP, HEIGHT = 40, 222
CAPTION = 14
LARGEST_TILE = 10

SMALL_ENOUGH_TO_SHARE = 61  # tiles: answers up to this size go six to a page

Box = tuple[float, float, float, float]  # left, top, width, height


def write(batch: Sequence[RatedMaze], solve: bool) -> bytes:
    """Return the worksheets and their key, which shows the routes whatever `solve` says."""
    pdf = FPDF(format="A4")
    pdf.set_title("Maze worksheets")
    pdf.set_creator("marblestick")
    for rated in progress("Drawing worksheets", batch):
        _worksheet(pdf, rated)
    longest = max(max(rated.maze.width, rated.maze.height) for rated in batch)
    columns, rows = (3, 2) if longest <= SMALL_ENOUGH_TO_SHARE and len(batch) > 1 else (1, 1)
    width, height = WIDTH / columns, HEIGHT / rows
    for index, rated in enumerate(progress("Drawing answers", batch)):
        row, column = divmod(index % (columns * rows), columns)
        if row == column == 0:
            pdf.add_page()
            _text(pdf, LEFT, HEADING, "Answer key", 22, INK, "B")
        left, top = LEFT + column * width, TOP + row * height
        _text(pdf, left, top, f"{rated.title}: {rated.measures.route_cells:,} cells", 10, INK)
        _maze(pdf, rated, rated.measures.route, (left, top + 4, width - 10, height - CAPTION), 0)
    return bytes(pdf.output())


def _worksheet(pdf: FPDF, rated: RatedMaze) -> None:
    pdf.add_page()
    _text(pdf, LEFT, HEADING, rated.title, 22, INK, "B")
    _text(pdf, LEFT, HEADING + 7, "Find a way from the dot to the ring.", 11, FAINT_INK)
    for label, left, right in ("Name", 84, 152), ("Time", 157, LEFT + WIDTH):
        _text(pdf, left, HEADING, label, 11, FAINT_INK)
        with pdf.local_context(line_width=0.2, draw_color=FAINT_INK):
            pdf.line(left + pdf.get_string_width(label) + 2, HEADING + 0.5, right, HEADING + 0.5)
    _maze(pdf, rated, (), (LEFT, TOP, WIDTH, HEIGHT), 0.5)
    _text(pdf, LEFT, TOP + HEIGHT + 9, f"{rated.origin}, {rated.rating}", 8, FAINT_INK)


def _text(pdf: FPDF, x: float, y: float, words: str, points: int, colour: str, style: str = "") -> None:
    pdf.set_font("Helvetica", style, points)
    pdf.set_text_color(colour)
    pdf.text(x, y, words)


def _maze(pdf: FPDF, rated: RatedMaze, route: Sequence[int], box: Box, centring: float) -> None:
    """Draw the maze as large as fits the box. A `centring` of 0 is top left, and 0.5 is the middle."""
    left, top, width, height = box
    across, down = rated.maze.width - 1, rated.maze.height - 1
    scale = min(width / across, height / down, LARGEST_TILE)
    left += (width - across * scale) * centring
    top += (height - down * scale) * centring
    for stroke in strokes(rated.maze, route):
        style = {"stroke_cap_style": "round", "stroke_join_style": "round"}
        with pdf.local_context(line_width=stroke.width * scale, draw_color=stroke.colour, **style):
            for line in stroke.lines:
                pdf.polyline([(left + x * scale, top + y * scale) for x, y in line])
