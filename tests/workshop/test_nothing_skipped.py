"""Tests that whatever looks like part of a maze is read or named."""

import json
import random
import re
import textwrap
from pathlib import Path

import pytest

import mazes
from marblestick.errors import UserError
from marblestick.workshop import reading
from marblestick.workshop.formats import c_header, json_list, library, terminal, text
from marblestick.workshop.rated_maze import RatedMaze

MAZES = [mazes.generate(name, 15, 27, seed=9) for name in ("backtracker", "prim", "wilson", "eller")]
THREE = [maze.rows for maze in MAZES[:3]]


def read(source):
    return [rated.maze.rows for rated in reading.parse(source, "file")]


def bits(rows, width=15):
    return [f"{row:0{width}b}" for row in rows]


def drawn(rows, wall="#", floor=" ", width=15):
    return "".join(row.translate({49: wall, 48: floor}) + "\n" for row in bits(rows, width))


def with_posts(rows, dashes, post="+", width=15):
    def tile(row, column, bit):
        if column % 2:
            return ("-" if bit == "1" else " ") * dashes
        return " " if bit == "0" else "|" if row % 2 else post

    return "".join(
        "".join(tile(row, *pair) for pair in enumerate(line)) + "\n"
        for row, line in enumerate(bits(rows, width))
    )


def as_lists(rows, width=15):
    return [list(map(int, row)) for row in bits(rows, width)]


def separated(rows, separator, width=15):
    return "".join(separator.join(row) + "\n" for row in bits(rows, width))


STYLES = {
    "one dash": lambda rows, width: with_posts(rows, 1, width=width),
    "two dashes": lambda rows, width: with_posts(rows, 2, width=width),
    "three dashes, indented": lambda rows, width: textwrap.indent(with_posts(rows, 3, width=width), "  "),
    "round posts": lambda rows, width: with_posts(rows, 2, "o", width),
    "commas": lambda rows, width: separated(rows, ",", width),
    "semicolons": lambda rows, width: separated(rows, ";", width),
    "numpy.savetxt": lambda rows, width: re.sub("[01]", r"\g<0>.000e+00", separated(rows, " ", width)),
    "tabs": lambda rows, width: separated(rows, "\t", width),
    "unseparated": lambda rows, width: separated(rows, "", width),
    "json": lambda rows, width: json.dumps(as_lists(rows, width)),
    "indented json": lambda rows, width: json.dumps(as_lists(rows, width), indent=2),
    "json of strings": lambda rows, width: json.dumps(drawn(rows, width=width).splitlines()),
    "json with a size": lambda rows, width: json.dumps({"width": width, "grid": as_lists(rows, width)}),
    "python strings": lambda rows, width: repr(drawn(rows, width=width).splitlines()),
    "python letters": lambda rows, width: repr([list(row) for row in drawn(rows, width=width).splitlines()]),
    "truth values": lambda rows, width: repr([list(map(bool, row)) for row in as_lists(rows, width)]),
    "a grid in C": lambda rows, width: (
        "int m[][99] = {\n" + re.sub(".+", r"{\g<0>},", separated(rows, ",", width)) + "};"
    ),
    "serial monitor": lambda rows, width: textwrap.indent(drawn(rows, width=width), "10:03:44.123 -> "),
    "X": lambda rows, width: drawn(rows, "X", width=width),
    "stars": lambda rows, width: drawn(rows, "*", width=width),
    "doubled @": lambda rows, width: drawn(rows, "@@", "  ", width),
    "squares": lambda rows, width: drawn(rows, "■", "□", width),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(15, 27), (15, 15), (21, 9), (5, 5)])
def test_the_ways_that_programs_print_a_maze_are_read(style, size):
    made = [mazes.generate(name, *size, seed=2).rows for name in mazes.ALGORITHMS]
    source = "".join(f"Maze {at}\n{STYLES[style](rows, size[0])}\n" for at, rows in enumerate(made))
    assert read(source) == made


def written(writer, chosen):
    return writer([RatedMaze(maze, at) for at, maze in enumerate(chosen, 1)]).decode()


WRITERS = [
    lambda batch: text.write(batch, False),
    lambda batch: text.write(batch, True),
    lambda batch: terminal.write(batch, False),
    lambda batch: json_list.write(batch, False),
    lambda batch: c_header.write(batch, False),
    lambda batch: library.write(batch, 1, "mix"),
    lambda batch: "".join(f"{rated.maze.rows}\n" for rated in batch).encode(),
]


@pytest.mark.parametrize(
    "source",
    [
        repr([{"seed": seed, "rows": rows} for seed, rows in enumerate(THREE)]),
        json.dumps([{"name": "mine", "rows": rows} for rows in THREE]),
        "".join(f"{str(rows)[1:-1]}  score: {at}\n" for at, rows in enumerate(THREE)),
        "".join(f"Maze #{at}: {rows}\n" for at, rows in enumerate(THREE)),
        written(WRITERS[4], MAZES[:1]) + written(WRITERS[4], MAZES[1:3]),
        "\n".join(drawn(rows, wall) for rows, wall in zip(THREE, "#X█", strict=True)),
        drawn(THREE[0]) + with_posts(THREE[1], 2) + separated(THREE[2], ","),
    ],
    ids=["dicts", "objects", "a label behind", "numbered", "two headers", "three walls", "three styles"],
)
def test_every_maze_of_a_mixed_file_is_read(source, capsys):
    assert read(source) == THREE
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (drawn(THREE[0]) + "\n" + drawn(THREE[1], "[]", "  "), r"line \d\d looks like part of a maze"),
        (drawn(THREE[0]) + "\n" + drawn(THREE[1], "w ", "c "), "line 29 looks like part of a maze"),
        (drawn(THREE[0]) + "\n" + drawn(THREE[1], "#,", ","), "line 29 looks like part of a maze"),
        (drawn(THREE[0]) + "\n _______\n|  _  | |\n|_|___  |", "line 29 looks like part of a maze"),
        (f"{THREE[0]}\n" + drawn(THREE[1]), r"line \d looks like part of a maze"),
        (written(WRITERS[4], MAZES[:1]) + str(THREE[1]), "line 15 looks like part of a maze"),
        (2 * written(WRITERS[5], MAZES[:1]), r"line \d\d starts a second library"),
    ],
    ids=["brackets", "letters", "cells", "underscores", "numbers first", "a header first", "two libraries"],
)
def test_a_maze_in_a_second_form_is_refused_by_its_line(source, message):
    with pytest.raises(UserError, match=message):
        read(source)


def test_a_sketch_is_read_whatever_else_it_draws(capsys):
    sketch = textwrap.indent(drawn(THREE[0]), "// ") + written(WRITERS[4], MAZES[:3])
    assert (read(sketch), capsys.readouterr().err) == (THREE, "")
    assert read(sketch + "int sprite[] = {\n1,0,0,0,0,0,1,\n1,0,1,0,1,0,1,\n1,1,0,1,0,1,1,\n};") == THREE
    assert "looks like part of a maze: line 47" in capsys.readouterr().err


@pytest.mark.parametrize("row", ['"{}",', "// {}"], ids=["strings", "a comment"])
def test_a_drawing_of_another_maze_in_a_header_is_named(row, capsys):
    drawing = "\n".join(map(row.format, drawn(THREE[2]).splitlines()))
    assert read(written(WRITERS[4], MAZES[:2]) + f"const char *more[] = {{\n{drawing}\n}};") == THREE[:2]
    assert "looks like part of a maze: line 19" in capsys.readouterr().err


def test_empty_rows_of_a_spreadsheet_are_no_walls():
    assert read(separated(THREE[0], ",") + ",,,,,,,,,,,,,,\n" * 6) == THREE[:1]


def test_a_stray_cell_among_ones_and_zeros_is_named():
    with pytest.raises(UserError, match="line 2 has something other than ones and zeros"):
        read(separated(THREE[0], ",").replace("0", "n/a", 1))


def test_a_maze_in_a_comment_is_named(capsys):
    assert read(f"{THREE[0]}\n# {THREE[1]}\n") == THREE[:1]
    assert capsys.readouterr().err == "file: left out, though it looks like part of a maze: line 2\n"


@pytest.mark.parametrize(("encoding", "language"), [("cp950", "zh_TW"), ("gbk", "zh_CN")])
def test_chinese_blocks_are_read_or_the_way_out_is_named(output, refusal, monkeypatch, encoding, language):
    Path("blocks.txt").write_bytes(drawn(THREE[0], "█").encode(encoding))
    monkeypatch.setenv("LANGUAGE", "en")
    assert output("show", "blocks.txt", "--format", "text") == drawn(THREE[0])
    assert output("show", "blocks.txt", "--encoding", encoding, "--format", "text") == drawn(THREE[0])
    monkeypatch.setenv("LANGUAGE", language)
    assert output("show", "blocks.txt", "--format", "text") == drawn(THREE[0])


def test_no_command_loses_a_file_to_out(output, refusal):
    output("generate", "--count", 3, "--out", "mine.h")
    Path("level.txt").write_text("my level")
    before = Path("mine.h").read_bytes()
    assert "also read" in refusal("show", "mine.h", "--maze", 3, "--out", "mine.h")
    assert "also read" in refusal("mazes", "--from", "mine.h", "--out", "mine.h")
    assert "is there already" in refusal("generate", "--out", "level.txt")
    assert "is there already" in refusal("mazes", "--count", 1, "--out", "level.txt")
    assert (Path("mine.h").read_bytes(), Path("level.txt").read_text()) == (before, "my level")
    output("generate", "--count", 2, "--out", "mine.h")
    assert len(read(Path("mine.h").read_text())) == 2


def first_traces(writer):
    """Return the place in a file at which each maze begins to show."""
    source = written(writer, MAZES)
    starts = re.finditer(r'(?:^|(?<=\n\n))#(?=#)|(?<=\n)╶|(?<=[{\[])3(?=2767)|b"\\xff\\x7f', source)
    return [start.end() for start in starts]


@pytest.mark.parametrize("seed", range(4))
def test_a_file_that_is_cut_reordered_wrapped_or_joined_loses_no_maze_in_silence(seed, capsys):
    dice = random.Random(seed)
    for _ in range(120):
        writer = dice.choice(WRITERS)
        source, wanted = written(writer, MAZES), MAZES
        lines = source.splitlines(keepends=True)
        match dice.choice(["cut", "behead", "reorder", "wrap", "join"]):
            case "cut":
                at = dice.randrange(len(source))
                source, wanted = source[:at], MAZES[: sum(start <= at for start in first_traces(writer))]
            case "behead":
                at = dice.randrange(first_traces(writer)[0] + 20)
                source = source[at:]
            case "reorder":
                lines.insert(dice.randrange(len(lines)), lines.pop(dice.randrange(len(lines))))
                source = "".join(lines)
            case "wrap":
                width = dice.randrange(12, 90)
                source = "".join(re.sub(rf"(.{{{width}}})(?=.)", "\\1\n", line) for line in lines)
            case "join":
                source = written(writer, MAZES[:2]) + written(dice.choice(WRITERS), MAZES[2:])
        try:
            found = read(source)
        except UserError as error:
            assert re.search(r"(line|maze) \d|holds no maze|cut short|stands in|ROWS|an #if", str(error)), (
                source
            )
        else:
            assert "line" in capsys.readouterr().err or len(found) == len(wanted), source
