import json
import re
import subprocess
import sys
import zlib
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor, ImageSequence

import mazes
from marblestick.workshop import artwork, making, progress
from marblestick.workshop.formats import png, svg
from support import maze_facts

SVG = "{http://www.w3.org/2000/svg}"
THREE = "generate", "--algorithm", "kruskal", "--count", 3, "--seed", 5, "--loops", 2
MAZES = [mazes.generate("kruskal", 15, 27, seed=5 + index * 10**9, loops=2) for index in range(3)]


def test_the_terminal_shows_the_maze_its_route_and_its_measures(output):
    Path("small").write_text("#######\n      #\n# ### #\n#   # #\n# # ###\n# #    \n#######\n")
    assert output("show", "small", "--solve").splitlines() == [
        "Maze 1: 7x7",
        "╶───────────╮",
        "  ●         │",
        "╷ • ╶───╮   │",
        "│ • • • │   │",
        "│   ╷ • ╰───╯",
        "│   │ • • ◎",
        "╰───┴───────╴",
        "Route: 5 cells, 3 bends, 2 decisions, difficulty 12",
        "In all: 2 dead ends, 2 junctions",
    ]
    assert "•" not in output("show", "small")


def test_only_a_real_terminal_gets_colour_and_a_limit_on_width(output, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    assert "wider than this terminal" in output("generate", "--size", "41x5")
    assert "\x1b[1;34m●" in output("generate", "--size", "39x5")
    output("generate", "--size", "41x5", "--format", "terminal", "--out", "wide")
    assert " ● " in Path("wide").read_text("utf-8")


def test_json_holds_the_mazes_and_their_true_measures(output):
    found = json.loads(output(*THREE, "--format", "json", "--solve"))
    assert [entry["rows"] for entry in found] == [maze.rows for maze in MAZES]
    for entry in found:
        assert (entry["version"], entry["width"], entry["height"]) == (1, 15, 27)
        assert entry["route_cells"] == len(entry["route"]) == maze_facts.route_cells(15, entry["rows"])
        assert entry["dead_ends"] == maze_facts.dead_ends(15, entry["rows"])
        assert mazes.generate(entry["algorithm"], 15, 27, entry["seed"], entry["loops"]).rows == entry["rows"]


@pytest.mark.parametrize("size", ["5x5", "15x27", "27x15", "71x9"])
@pytest.mark.parametrize("form", ["terminal", "text", "json"])
def test_what_goes_out_comes_back(output, form, size):
    for algorithm in mazes.ALGORITHMS:
        made = "generate", "--algorithm", algorithm, "--size", size, "--seed", 1, "--count", 3, "--loops", 1
        output(*made, "--format", form, "--solve", "--out", "saved")
        assert output("show", "saved", "--format", "text") == output(*made, "--format", "text")


def test_the_header_compiles_into_the_same_rows(output):
    output(*THREE, "--out", "mazes.h")
    Path("main.c").write_text(
        '#include "mazes.h"\n#include "mazes.h"\n#include <stdio.h>\n'
        "int main(void) {\n"
        "  for (int i = 0; i < MAZE_COUNT; i++)\n"
        '    for (int row = 0; row < 27; row++) printf("%d ", maze_library[i][row]);\n'
        "}\n"
    )
    subprocess.run(["cc", "-std=c99", "-Wall", "-Werror", "-pedantic", "main.c", "-o", "main"], check=True)
    printed = subprocess.run(["./main"], capture_output=True, text=True, check=True).stdout
    assert list(map(int, printed.split())) == [row for maze in MAZES for row in maze.rows]
    assert output("show", "mazes.h", "--format", "text") == output(*THREE, "--format", "text")


def covered(element, colour):
    """Return the tiles under the paths of one colour."""
    tiles = set()
    for path in element.iter(f"{SVG}path"):
        for line in path.get("d").split("M")[1:] if path.get("stroke") == colour else ():
            points = [tuple(map(int, point.split())) for point in line.split("L")]
            for (left, top), (right, bottom) in map(sorted, pairwise(points)):
                tiles |= {y * 15 + x for x in range(left, right + 1) for y in range(top, bottom + 1)}
    return tiles


def test_svg_draws_every_wall_and_the_route(output):
    panels = ElementTree.fromstring(output(*THREE, "--format", "svg", "--solve")).findall(f"{SVG}g")
    for panel, maze in zip(panels, MAZES, strict=True):
        assert covered(panel, artwork.INK) == {place for place, wall in enumerate(maze.tiles) if wall}
        assert covered(panel, artwork.ROUTE) > set(mazes.shortest_route(maze))
    assert artwork.ROUTE not in output(*THREE, "--format", "svg")


def test_a_picture_marks_a_route_between_any_two_cells():
    start, goal = 9 * 15 + 1, 3 * 15 + 13
    strokes = artwork.strokes(MAZES[0], mazes.shortest_route(MAZES[0], start, goal))
    picture = ElementTree.fromstring(f'<svg xmlns="http://www.w3.org/2000/svg">{svg.paths(strokes)}</svg>')
    assert (covered(picture, artwork.START), covered(picture, artwork.GOAL)) == ({start}, {goal})
    assert not covered(picture, artwork.ROUTE) & covered(picture, artwork.INK)


def test_png_has_ink_on_every_wall_and_nowhere_else(output):
    output(*THREE, "--solve", "--out", "mazes.PNG")
    image = Image.open("mazes.PNG")
    batch = list(making.make(["kruskal"], (15, 27), 3, 5, 2))
    for panel, maze in zip(artwork.Sheet(batch).panels, MAZES, strict=True):
        points = [(panel.corner[0] + place % 15, panel.corner[1] + place // 15) for place in range(405)]
        colours = [image.getpixel([round(part * png.PIXELS_PER_TILE) for part in point]) for point in points]
        assert [colour == ImageColor.getrgb(artwork.INK) for colour in colours] == list(maze.tiles)
        assert {colours[cell] for cell in mazes.shortest_route(maze)[1:-1]} == {
            ImageColor.getrgb(artwork.ROUTE)
        }


def test_pdf_has_a_worksheet_for_each_maze_and_routes_only_in_the_key(output):
    output("generate", "--count", 7, "--seed", 1, "--solve", "--out", "class.pdf")
    streams = re.findall(rb"stream\n(.*?)\nendstream", Path("class.pdf").read_bytes(), re.DOTALL)
    pages = [zlib.decompress(stream).decode() for stream in streams]
    orange = "0.9412 0.5412 0.2353 RG"
    assert [page.count(orange) for page in pages] == [0] * 7 + [6, 1]
    assert all(f"(Maze {number})" in page for number, page in enumerate(pages[:7], 1))
    assert "(Answer key)" in pages[7]


def film(name):
    """Return each frame's share of wall, whether it shows orange, and its milliseconds."""
    frames = []
    for frame in ImageSequence.Iterator(Image.open(name)):
        counts = {colour: count for count, colour in frame.convert("RGB").getcolors()}
        ink = counts[ImageColor.getrgb(artwork.INK)] / (frame.width * frame.height)
        frames.append((ink, ImageColor.getrgb(artwork.ROUTE) in counts, frame.info["duration"]))
    return frames


def test_gif_shows_carving_and_then_solving(output):
    made = "generate", "--size", "11x7", "--seed", 2
    output(*made, "--out", "made.gif")
    frames = film("made.gif")
    inks = [ink for ink, _, _ in frames]
    assert inks == sorted(inks, reverse=True)
    assert inks[0] > 3 * inks[-1]
    assert re.fullmatch("o{29}-+o+", "".join("-o"[orange] for _, orange, _ in frames))
    assert frames[-1][2] == 2500

    output(*made, "--out", "saved.json")
    output("show", "saved.json", "--out", "again.gif")
    assert film("again.gif") == frames
    Path("edited.json").write_text(Path("saved.json").read_text().replace('"seed": 2', '"seed": 3'))
    output("show", "edited.json", "--out", "edited.gif")
    assert [frame[1:] for frame in film("edited.gif")] == [frame[1:] for frame in frames[29:]]


def test_a_seed_that_was_drawn_is_told(command):
    first = command("generate", "--format", "text")
    assert command("generate", "--format", "text", "--seed", first.err.split()[-1]) == (0, first.out, "")
    assert command("generate", "--format", "text").out != first.out


def test_batches_of_neighbouring_seeds_share_no_maze(output):
    batches = [output("generate", "--count", 5, "--seed", seed, "--format", "text") for seed in (1, 2)]
    assert len({maze.strip() for batch in batches for maze in batch.split("\n\n")}) == 10


def test_one_maze_can_be_taken_from_a_file(output, refusal):
    output(*THREE, "--out", "three.txt")
    assert (
        json.loads(output("show", "three.txt", "--maze", 2, "--format", "json"))[0]["rows"] == MAZES[1].rows
    )
    assert "holds 3 mazes" in refusal("show", "three.txt", "--maze", 4)


def test_a_long_run_shows_progress_within_one_maze(command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: False)
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr(making, "STEPS_PER_REPORT", 20)
    for algorithm in "prim", "division":
        outcome = command("generate", "--algorithm", algorithm, "--seed", 1, "--format", "json")
        shares = [int(share) for share in re.findall(r"(\d+)%", outcome.err)]
        assert shares == sorted(shares)
        assert any(10 < share < 90 for share in shares)
        assert json.loads(outcome.out)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--size 16x28", "width of 16 is even: use 15 or 17; a height of 28 is even: use 27 or 29"),
        ("--size 2003x5", "use 5 to 2001"),
        ("--size big", "as in 15x27"),
        ("--count 0", "from 1 to 50,000"),
        ("--seed -1", "not a whole number from 0"),
        ("--loops 73", "room for 0 to 72 loops"),
        ("--algorithm minotaur", "hunt-and-kill"),
        ("--algorithm Aldous_Broder --size 2001", "too slow above 1001x1001"),
        ("--size 27x15 --format c", "c holds only 15x27 mazes"),
        ("--size 203 --format gif", "up to 201x201"),
        ("--count 11 --format gif", "at most 10 mazes"),
        ("--size 2001 --count 7", "at most 25,000,000 tiles"),
        ("--out maze.jpg", "no format ends in .jpg"),
        ("--out .", "is a folder"),
        ("--out new/", "is a folder"),
    ],
)
def test_a_refused_run_leaves_the_old_output(refusal, words, message):
    Path("old.txt").write_text("precious")
    assert message in refusal("generate", "--out", "old.txt", *words.split())
    assert [path.read_text() for path in Path().iterdir()] == ["precious"]


def test_a_picture_is_not_poured_into_the_terminal(refusal, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "add --out" in refusal("generate", "--format", "png")
