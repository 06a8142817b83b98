import json
import random
from pathlib import Path

import pytest

import mazes
from marblestick.errors import UserError
from marblestick.workshop import reading

FIRST, SECOND = (mazes.generate(algorithm, 15, 27, seed=4).rows for algorithm in ("backtracker", "division"))
BOTH = [FIRST, SECOND]


def listed(rows, form="{}", separator=", "):
    return separator.join(form.format(row) for row in rows)


def lines_of(rows, width=15):
    return [f"{row:0{width}b}".replace("1", "#").replace("0", " ") for row in rows]


def drawing(lines):
    return "\n".join(lines) + "\n"


def gapless(rows):
    return [row | {1: 1 << 14, 25: 1}.get(number, 0) for number, row in enumerate(rows)]


def transposed(lines):
    return ["".join(column) for column in zip(*lines, strict=True)]


def as_on_screen(lines):
    return transposed(lines)[::-1]


def changed(rows, number, row):
    return [*rows[:number], row, *rows[number + 1 :]]


def header(*mazes_rows):
    return (
        f"const uint16_t maze_library[][27] = {{{', '.join(f'{{{listed(rows)}}}' for rows in mazes_rows)}}};"
    )


def read(source, **options):
    return [rated.maze.rows for rated in reading.parse(source, "file", **options)]


SKETCH = f"""/* 迷路 2 個, 27 行 x 15 列: {{1, 2, 3}};
 * Größe: maze_library[2][27] = {{ 32767 }} */
#ifndef MAZES_H_
#define MAZES_H_
#include <Arduino.h>
#if ARDUINO >= 100
#include "pins.h"
#endif
#define MAZE_ROWS 27 // строк: 27
#define MAZE_COUNT \\
    (2)
#define SOLID 0x7FFF
const char *site = "http://example.org/*";
const int melody[] = {{262, 294, 330}};
const int16_t sine[4] = {{0, 32767, 0, -32767}};
static const uint16_t maze_library[MAZE_COUNT][MAZE_ROWS] PROGMEM =
{{
    // n° 1, it's 51 cells
    {{ SOLID, {listed(FIRST[1:], "0x{:04X}u", ", /* 7 */ ")}, }},
#if 0
    {{ 1, 2, 3 }},
#else
    [1] = {{ {listed(SECOND, "(uint16_t)0b{:015b}", ", // 9" + chr(10))} }}
#endif
}};
#endif
"""

FORMS = {
    "sketch": SKETCH,
    "flat array": f"uint16_t all[2 * 27] = {{{listed(FIRST + SECOND, '0{:o}')}}};",
    "an array each": f"int lengths[] = {{9, 8}}; int one[27] = {{{listed(FIRST)}}};\n"
    f"int two[] {{{listed(SECOND)}}}; int *all[] = {{one, two}};",
    "a table of pointers": "".join(
        f"int {name}[] = {{{listed(rows)}}};" for name, rows in (("b", SECOND), ("old", FIRST), ("a", FIRST))
    )
    + "int *maze_library[] = {a, b};",
    "a second array": header(FIRST)
    + f"int maze_seconds[27] = {{{listed(range(27))}}}; int ramp[] = {{0, 9, 32767}};"
    + header(SECOND).replace("maze_library", "more"),
    "for the ESP32 only": header(*BOTH)
    .replace("}, {", "},\n#ifdef ESP32\n{")
    .replace("}};", "}\n#endif\n};"),
    "arithmetic and conditions": "#define LEVEL (1 + 2)\n#define level 0\n#if LEVEL > 2 && !defined(OLD)\n"
    "const int WALL = (1 << 15) - 1;\n#else\nconst int WALL = 1;\n#endif\n"
    + header(*(changed(rows, 0, "WALL") for rows in BOTH)),
    "in structs": "struct Level { const char *name; uint16_t rows[27]; };\nLevel all[] = {"
    + ", ".join(f'{{"A", {{{listed(rows)}}}}}' for rows in BOTH)
    + "};",
    "in a function": f"void setup() {{ static {header(*BOTH).replace(' =', ' IN_FLASH =')} }}",
    "attribute": header(*BOTH).replace(" =", " __attribute__((aligned(4))) ="),
    "a number a line": listed(FIRST + SECOND, separator="\n"),
    "python lists": f"mazes = [\n  {FIRST},  # 1st\n  {SECOND},\n]",
    "numpy": f"array([{listed(FIRST)}],\n      dtype=uint16)\n[{listed(SECOND, 'np.uint16({})')}]",
    "titles and labels": "Seed: 42\n"
    + "".join(
        f"\nMaze {number} (27 rows)\n" + "".join(f"Row {at}: {row}\n" for at, row in enumerate(rows))
        for number, rows in enumerate(BOTH)
    ),
    "spreadsheet": "".join(listed(rows, '"{}.0"', ";") + "\n" for rows in BOTH),
    "bits": listed(FIRST + SECOND, "{:015b}", "\n"),
    "sixteen bits": listed(FIRST + SECOND, "{:016b}", "\n"),
    "Serial.println(row, BIN)": listed(FIRST + SECOND, "{:b}", "\n"),
    "Serial.print(row, HEX)": "".join(f"Maze 1\n{listed(rows, '{:X}', ' ')}\n" for rows in BOTH),
    "Serial Monitor": listed(FIRST + SECOND, "12:03:44.123 -> {}", "\n"),
    "numbered rows": "".join(f"{at}.\t{row}\n" for rows in BOTH for at, row in enumerate(rows, 1)),
    "numbered mazes": "".join(f"{at},{listed(rows)}\n" for at, rows in enumerate(BOTH)),
    "full-width commas": listed(FIRST + SECOND, separator="\uff0c"),
    "numbers under a picture": "".join(drawing(lines_of(rows)) + f"{{{listed(rows)}}},\n" for rows in BOTH),
    "walled-up gaps": header(*map(gapless, BOTH)),
    "json with quoted numbers": json.dumps(
        [{"width": 15.0, "height": "27", "rows": list(map(str, rows))} for rows in BOTH]
    ),
    "json, version 1": json.dumps([{"version": 1, "width": 15, "height": 27, "rows": rows} for rows in BOTH]),
    "library, version 1": "VERSION = 1\nSEED = 9\nCOUNT = 2\nROWS = "
    + repr(b"".join(row.to_bytes(2, "little") for row in FIRST + SECOND)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_mazes(form):
    assert read(FORMS[form], for_game=True) == BOTH


STYLES = {
    "plain": lambda lines: lines,
    "trimmed": lambda lines: [line.rstrip() for line in lines],
    "indented": lambda lines: ["\t" + line for line in lines],
    "titled": lambda lines: ["# My maze 2", "#" * 30, "", *lines, "", "(took 15 minutes)"],
    "ruled title": lambda lines: ["── Maze ──", *lines],
    "banner": lambda lines: ["#" * 11, "# My maze #", "#" * 11, "", *lines],
    "notes": lambda lines: [*lines[:2], *(line + "  <- look" for line in lines[2:4]), *lines[4:]],
    "empty rows": lambda lines: [part for line in lines for part in (line, "")],
    "doubled": lambda lines: ["".join(2 * tile for tile in line) for line in lines],
    "spaced": lambda lines: [" ".join(line) for line in lines],
    "blocks and dots": lambda lines: [line.replace("#", "█").replace(" ", ".") for line in lines],
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "draw",
    [
        lines_of,
        lambda rows: lines_of(gapless(rows)),
        lambda rows: as_on_screen(lines_of(rows)),
        lambda rows: as_on_screen(lines_of(gapless(rows))),
        lambda rows: transposed(lines_of(rows)),
    ],
    ids=["upright", "upright without gaps", "on screen", "on screen without gaps", "transposed"],
)
def test_drawings_are_read_either_way_round(draw, style):
    assert read("".join(drawing(STYLES[style](draw(rows))) for rows in BOTH)) == BOTH


@pytest.mark.parametrize("style", STYLES)
def test_drawings_of_every_algorithm_are_told_apart(style):
    made = [mazes.generate(name, 15, 27, seed=seed).rows for name in mazes.ALGORITHMS for seed in range(3)]
    for turn in list, as_on_screen, transposed:
        assert read("".join(drawing(STYLES[style](turn(lines_of(rows)))) for rows in made)) == made


def test_a_wide_drawing_with_gaps_at_its_sides_is_turned_only_for_the_game():
    wide = mazes.generate("prim", 27, 15, seed=1)
    source = drawing(lines_of(wide.rows, 27))
    assert read(source) == [wide.rows]
    wide.set_gaps(1)
    assert lines_of(gapless(read(source, for_game=True)[0])) == transposed(lines_of(wide.rows, 27))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk", "shift-jis", "cp1251"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_header_may_be_saved_in_any_encoding(tmp_path, encoding, newline):
    path = tmp_path / "mazes.h"
    path.write_bytes(SKETCH.replace("\n", newline).encode(encoding, "replace"))
    assert [rated.maze.rows for rated in reading.read(path)[0]] == BOTH


OPEN = changed(SECOND, 4, SECOND[4] & ~1)
BLOCKED = changed(SECOND, 12, 32767)
COMB = [32767, 1, *[0b101010101010101] * 23, 0b101010101010100, 32767]
GOOD = drawing(lines_of(FIRST)) + "\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (header(FIRST, OPEN), "maze 2: row 4, column 14 is open at the border"),
        (header(FIRST, changed(COMB, 12, 32767)), "maze 2: unsolvable: .* row 11, column 13"),
        (header(changed(FIRST, 1, FIRST[1] | 1 << 13)), "maze 1: unsolvable: .* row 1, column 1, is a wall"),
        (header(FIRST, changed(SECOND, 7, 40000)), "maze 2: row 7 is out of range"),
        (header(changed(FIRST, 3, -1)), "maze 1: row 3 is out of range"),
        (header(FIRST, SECOND[:-1]), "maze 2: wrong size: 26 rows, not 27; the last is row 25"),
        (header([*FIRST, 32767]), "maze 1: wrong size: 28 rows, not 27"),
        (header(changed(FIRST, 2, "ROW")), "maze 1: row 2 depends on ROW, which the file does not define"),
        (header(changed(FIRST, 2, "1 2")), "line 1: .* cannot be read as C"),
        (header(*BOTH)[:-40], "line 1: the braces do not match"),
        (header(*BOTH).replace("}};", "}, EXTRA};"), "maze_library has an item outside the braces"),
        (f'#include "my.h"\n#if LEVEL > 2\n{header(FIRST)}\n#endif', 'line 2: .* decided without "my.h"'),
        (f"#ifdef OLD\n{header(FIRST)}\n#endif", "switched off by an #if"),
        (f"int a[] = {{{listed(FIRST)}}}; int b[] = {{0, {listed(SECOND[1:])}}};", "maze 2: row 0, column 0"),
        (listed(FIRST + SECOND[:5] + SECOND[6:]), "maze 2: wrong size: 26 rows, not 27"),
        (listed(changed(FIRST, 2, "21O81"), separator="\n"), "line 3: '21O81' is not a whole number"),
        (listed(FIRST, "{:,}", "\n"), "32,767 has a thousands separator"),
        (GOOD + drawing(lines_of(OPEN)), "maze 2: row 4, column 14 is open at the border"),
        (drawing(lines_of(COMB[1:])) + "\n" + GOOD, "maze 1: row 0, column 1 is open"),
        (GOOD + drawing(lines_of(COMB[1:])), "maze 2: row 0, column 1 is open"),
        (GOOD + drawing(lines_of(BLOCKED)), "maze 2: unsolvable"),
        (drawing(as_on_screen(lines_of(OPEN))), "maze 1: row 0, column 4 is open at the border"),
        (drawing(lines_of(changed(FIRST, 26, 32255))) + "\n" + GOOD, "maze 1: row 26, column 5 is open"),
        (
            drawing(lines_of(FIRST[:3] + FIRST[4:])),
            "maze 1: wrong size: a height of 26 is even: use 25 or 27",
        ),
        (GOOD + drawing(changed(lines_of(SECOND), 3, "#" + " " * 15 + "#")), "maze 2: .* row 3 is 17 tiles"),
        (drawing(changed(lines_of(FIRST), 3, "#  ?" + " " * 10 + "#")), "line 4 has '\\?' in it"),
        (drawing(changed(lines_of(FIRST), 25, "#   #        X")), "line 26 has 'X' in it"),
        (drawing(lines_of(mazes.generate("prim", 9, 9).rows, 9)), "maze 1: wrong size: 9 rows of 9 tiles"),
        ('[{"width": 14, "height": 5, "rows": [1, 1, 1, 1, 1]}]', "a width of 14 is even: use 13 or 15"),
        ('[{"width": 5, "height": 5, "rows": [31, true]}]', "maze 1: row 1 is true, not a whole number"),
        ('[{"width": 5}]', 'maze 1: it needs "width", "height" and a list of "rows"'),
        ('[{"width": 5', "the JSON is damaged"),
        (FORMS["json, version 1"].replace('"version": 1', '"version": 2'), "a newer marblestick"),
        (FORMS["library, version 1"].replace("VERSION = 1", "VERSION = 2"), "a newer marblestick"),
        (FORMS["library, version 1"].replace("COUNT = 2", "COUNT = 3"), "COUNT says 3, but ROWS holds 2"),
        (FORMS["library, version 1"][:-9], "the library is damaged"),
        ("", "holds no maze"),
        ("Dear diary,\n# nothing today", "holds no maze"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_refused_by_number_row_and_cause(source, message):
    with pytest.raises(UserError, match=f"^file.*{message}"):
        read(source, for_game=True)


def test_reading_runs_nothing(tmp_path):
    witness = tmp_path / "ran"
    touch = f"open({str(witness)!r}, 'w')"
    assert read(f"{touch}\n{FORMS['library, version 1']}") == BOTH
    with pytest.raises(UserError, match="one bytes literal"):
        read(f"ROWS = b'' + {touch}")
    assert not witness.exists()


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_FILE_MB", 1)
    Path(tmp_path, "huge").write_bytes(bytes(10**6 + 1))
    with pytest.raises(UserError, match="over 1 MB"):
        reading.read(tmp_path / "huge")


def test_damage_gives_a_sound_maze_or_one_line():
    dice = random.Random(1)
    sources = [*FORMS.values(), GOOD + GOOD]
    for _ in range(800):
        source = dice.choice(sources)
        at = dice.randrange(len(source))
        damage = dice.choice(["", *"{}[](),;#\n\0 0-\"'\\é", "/*", "9" * 5000])
        try:
            found = reading.parse(source[:at] + damage + source[at + dice.choice([0, 1, 9, 999]) :], "file")
        except UserError as error:
            assert "\n" not in str(error)
        else:
            assert all(rated.measures.route_cells for rated in found)
