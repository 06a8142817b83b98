"""Drawings, `marblestick level`, and a folder of one's own."""

import itertools
from pathlib import Path

import pytest
from PIL import Image

from marble.store.save import record_key
from marblestick import cli
from marblestick.errors import UserError
from marblestick.journey import drawings, proof, worlds
from marblestick.journey.own_world import MOST_LEVELS, own_world
from marblestick.journey.rules import stored
from mazes import generate
from support.levels import cell, drawn, hopeless, level_of, winding

PLAIN = drawn(
    {cell(3, 3): "O", cell(5, 1): "V", cell(1, 5): "1", cell(8, 2) + 1: "1", cell(8, 5) + 1: "|"}
    | {cell(2, 1): "/", cell(2, 2): ":", cell(9, 1): "B", cell(9, 4) + 28: "*", cell(6, 6): "#"}
)
LINES = PLAIN.splitlines(keepends=True)


def test_rails_and_floors_may_be_drawn_with_no_gaps():
    spaced = {cell(1, 1): "W", cell(2, 1): "=", cell(3, 1): "=", cell(8, 1): "W", cell(8, 2): "!"}
    spaced |= {cell(x, y): floor for x, floor in ((1, "/"), (2, "/"), (5, ":"), (6, ":")) for y in (4, 5)}
    between = {cell(x, 1) + 1: "=" for x in (1, 2, 3)} | {cell(8, 1) + 27: "!"}
    between |= {cell(x, 4) + step: floor for x, floor in ((1, "/"), (5, ":")) for step in (1, 27, 28, 29, 55)}
    assert level_of(drawn(spaced | between)).content == level_of(drawn(spaced)).content


def command(capsys, *words):
    status = cli.main(["level", *map(str, words)])
    printed = capsys.readouterr()
    return status, printed.out + printed.err


def own_levels(folder):
    return sorted(
        (stored.read(file)[0] for file in own_world(folder).values()), key=lambda level: level["order"]
    )


def test_a_drawing_packs_as_in_the_first_release_so_that_its_record_is_kept():
    assert record_key(level_of(PLAIN).content) == "f6e0f319ae85"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.lower().encode(),
        PLAIN.replace("\n", "  \n\n").encode(),
        PLAIN.replace(".", " ").encode(),
        PLAIN.replace(" ", "\xa0").replace("-", "\u2013").encode(),
        PLAIN.translate(str.maketrans("+-|", "###")).encode(),
        PLAIN.translate(str.maketrans("+-|", "\u253c\u2500\u2502")).encode(),
        "".join("\t" + line for line in LINES).encode(),
        f"Caf\xe9\n-----\n\n{PLAIN}\nby me, 3 + 4\n".encode("cp1252"),
        f"\u6211\u7684\u7b2c\u4e00\u95dc\n{PLAIN}".translate(
            str.maketrans("+-|", "\u253c\u2500\u2502")
        ).encode("cp950"),
        f"+{'-' * 39}+\n| a table{' ' * 31}|\n{PLAIN}- a note\n# and another\n".encode(),
        f"#{'By me':^25}#\n{PLAIN}#{'The end':^25}#\n".encode(),
        (PLAIN + f"#{'By me':^25}#\n|{'The end':^25}|\n").encode(),
        (PLAIN + f"|{'a long note in a box':^39}|\n" * 15).encode(),
        "".join(LINES + LINES[1:4]).encode(),  # spare rows below the border, which 0.1.0 took for notes
        f"# A title\n```\n{PLAIN}```".encode(),
    ],
    ids=lambda data: str(len(data)),
)
def test_a_drawing_as_people_save_it_is_the_same_level(tmp_path, data):
    (tmp_path / "level.txt").write_bytes(data)
    assert drawings.read(tmp_path / "level.txt").level.content == level_of(PLAIN).content


@pytest.mark.parametrize(("encoding", "language"), [("cp950", "zh_TW"), ("gbk", "zh_CN")])
def test_the_computers_language_decides_the_encoding_of_bare_lines(tmp_path, monkeypatch, encoding, language):
    path = tmp_path / "level.txt"
    path.write_bytes(PLAIN.translate(str.maketrans("+-|", "\u253c\u2500\u2502")).encode(encoding))
    monkeypatch.setenv("LANGUAGE", language)
    assert drawings.read(path).level.content == level_of(PLAIN).content
    monkeypatch.setenv("LANGUAGE", {"zh_TW": "zh_CN", "zh_CN": "zh_TW"}[language])
    with pytest.raises(UserError, match=f"guessed as .*{encoding}"):
        drawings.read(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no level"),
        ("".join(LINES[:9]), "line 9: the drawing ends after 9 lines"),
        ("".join(LINES[:3] + LINES[5:]), "line 13: the drawing ends after 13 lines"),
        ("".join(LINES[:3] + LINES[5:]) + "A note\n", "line 13: the drawing ends after 13 lines"),
        ("".join(LINES[:-1] + LINES[2:6]), "line 18: the drawing ends after 18 lines"),
        (PLAIN + PLAIN, "line 16: a file holds one level"),
        (PLAIN + "And another:\n" + PLAIN, "line 17: a file holds one level"),
        (PLAIN + "And another:\n" + drawn({}, 20, 9), "line 17: a file holds one level"),
        (drawn({}, 12, 7), "line 1: this line is 25 characters wide"),
        (drawn({}, 40, 14), "560 cells, and the most is 546"),
        (drawn({cell(3, 8) + 27: " "}, 13, 9), "line 19, column 8: the border must be closed"),
        (drawn({cell(4, 1): "5"}), "switch 5 has no door"),
        (drawn({cell(4, 1) + 1: "6"}), "door 6 has no switch"),
        (drawn({cell(4, 1): "$", cell(4, 2) + 1: "$"}), "line 6, column 11: this is a second gem"),
        (drawn({cell(4, 1): "W", cell(5, 1): "!"}), "column 10: a sliding wall needs one rail"),
        (drawn({cell(4, 1): "W", cell(5, 1): "=", cell(6, 1): "W"}), "column 14: a sliding wall needs one"),
        (drawn({cell(4, 1): "="}), "this rail has no sliding wall"),
        (drawn({cell(4, 1) + 28: "X", cell(4, 1) + 1: "|"}), "a turnstile needs four cells of its own"),
        (drawn({cell(4, 1) + 28: "Y", cell(4, 1): "C"}), "a turnstile cannot turn over"),
        (PLAIN + "\n" + PLAIN, "line 17: a file holds one level"),
        (PLAIN.replace("O", "O "), "line 8: this line is 28 characters wide"),
        ("".join([*LINES[:4], " ", *LINES[4:]]), "line 5: this line does not begin under"),
        (drawn({cell(0, 2) - 1: "."}), "line 6, column 1: the border must be closed"),
        (drawn({3: " "}), "line 1, column 4: the border must be closed"),
        ("Title\n" + drawn({1: "S"}), "line 2, column 2: the border must be closed"),
        ("Title\n\n" + drawn({cell(4, 1): "q"}), "line 6, column 10: 'Q' is not in the legend"),
        (drawn({cell(4, 1) + 1: "O"}), "line 4, column 11: O cannot stand on the line between two cells"),
        (drawn({cell(4, 1): "|"}), "line 4, column 10: | cannot stand on a cell"),
        (drawn({cell(4, 1) + 28: "B"}), "line 5, column 11: B cannot stand on a corner"),
        (drawn({cell(4, 1) + 1: "/"}), "line 4, column 11: / cannot stand on the line"),
        (drawn({cell(3, 1): "W", cell(4, 1): "=", cell(4, 1) + 27: "="}), "5, column 10: = cannot stand on"),
        (PLAIN.replace("G", "."), "line 1: this level has no goal"),
        (drawn({cell(1, 1): "S", cell(4, 1): "S"}), "line 4, column 10: this is a second start"),
        (drawn({cell(4, 1): "2"}), "line 4, column 10: key 2 has no gate"),
        (drawn({cell(4, 1) + 1: "3"}), "line 4, column 11: gate 3 has no key"),
        (drawn({cell(4, 1): "#", cell(4, 1) + 1: "1", cell(1, 1): "1"}), "11: this stands against"),
        (
            drawn({cell(n, 1): "1" for n in range(9)}),
            "line 4, column 18: a level has at most 8 of these: key",
        ),
        (
            drawn({cell(n % 9, 1 + n // 9): "M" for n in range(17)}),
            "line 6, column 16: a level has at most 16",
        ),
        (
            drawn({cell(5, n): "#O"[n == 3] for n in range(7)}),
            "line 14, column 26: the goal cannot be reached",
        ),
        (drawn({cell(5, n) + 1: "1" for n in range(7)} | {cell(9, 1): "1"}), "goal cannot be reached"),
        (
            drawn(
                {cell(n % 24 + 1, n // 24, 53) + east: "B1"[east] for n in range(312) for east in (0, 1)}
                | {cell(0, 1, 53): "1"},
                26,
                14,
            ),
            "at most 600 things that move or change",
        ),
        (PLAIN + "x" * 64_000, "over 64 kB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gets_one_line_with_its_place_and_cause(tmp_path, capsys, text, message):
    (tmp_path / "level.txt").write_text(text)
    status, printed = command(capsys, "check", tmp_path / "level.txt")
    assert status == 1
    assert message in printed and "level.txt" in printed and printed.count("\n") == 1


def test_a_thing_stands_on_the_floor_round_it():
    rink = {cell(column, row): "/" for column in range(2, 7) for row in range(1, 6)}
    holes = {cell(column, row): "O" for column in (3, 4, 5) for row in (2, 3, 4)} | {cell(9, 3): "O"}
    assert dict(level_of(drawn(rink | holes)).groups())["/"] == tuple(sorted(rink))


def test_the_example_is_fair_and_is_drawn_with_its_route_and_marks(tmp_path, capsys):
    file, picture = tmp_path / "mine" / "01-my_first.txt", tmp_path / "first.png"
    assert command(capsys, "new", file)[0] == 0
    assert command(capsys, "new")[1] == file.read_text()
    status, printed = command(capsys, "check", file.parent, "--out", picture)
    assert status == 0
    assert printed.startswith("My first\n+-+-") and "~ ~ ~" in printed
    assert "Fair: the autopilot finished 10 of 10" in printed and "Gold " in printed
    assert Image.open(picture).size == (677, 371)


def test_new_does_not_overwrite(tmp_path, capsys):
    (tmp_path / "level.txt").write_text("mine")
    assert command(capsys, "new", tmp_path / "level.txt")[0] == 1
    assert (tmp_path / "level.txt").read_text() == "mine"


def test_new_takes_a_name_that_ends_in_a_slash_for_a_folder_and_loses_nothing_in_it(tmp_path, capsys):
    for _ in range(2):
        assert command(capsys, "new", f"{tmp_path}/sub/")[0] == 0
    assert len(own_levels(tmp_path / "sub")) == 2
    assert command(capsys, "new", tmp_path / "plain")[0] == 1


def test_the_picture_never_takes_the_place_of_another_file(tmp_path, capsys):
    (tmp_path / "level.txt").write_text(PLAIN)
    (tmp_path / "photo.png").write_text("mine")
    status, printed = command(capsys, "check", tmp_path / "level.txt", "--out", tmp_path / "photo.png")
    assert (status, (tmp_path / "photo.png").read_text()) == (1, "mine") and "there already" in printed


@pytest.mark.parametrize(
    ("names", "status", "message"),
    [
        (["1-loop.txt", "2-Loop.txt"], 1, "another level is also called Loop"),
        (["loop.lvl"], 1, "loop.lvl is left out of Journey"),
        (["a \U0001f600.txt"], 0, "shows its name as: A ?\n"),
        (["a very long name for a level.txt"], 0, "shows its name as: A very long name fo\u2026\n"),
    ],
)
def test_check_says_what_play_will_say_or_show(tmp_path, capsys, names, status, message):
    for name in names:
        (tmp_path / name).write_text(drawn({cell(1, 1): "G"}))
    result, printed = command(capsys, "check", *(tmp_path / name for name in names))
    assert result == status and message in printed
    if not status:
        assert message.endswith(own_levels(tmp_path)[0]["name"] + "\n")


def test_a_drawing_in_a_file_of_another_type_is_named_when_it_is_left_out(tmp_path, capsys):
    for name in "one.txt", "two.md":
        (tmp_path / name).write_text(drawn({cell(1, 1): "G"}))
    assert len(own_levels(tmp_path)) == 1
    assert "two.md is left out" in capsys.readouterr().err


def test_check_names_a_gem_that_cannot_be_had_and_a_win_without_skill(tmp_path, capsys):
    (tmp_path / "level.txt").write_text(drawn({cell(12, 0): "$", cell(11, 0): "#", cell(12, 1): "#"}))
    status, printed = command(capsys, "check", tmp_path)
    assert status == 0 and "never brought the gem at line 2, column 26" in printed and "one tilt" in printed


@pytest.mark.parametrize(("columns", "rows"), [(14, 7), (13, 8), (39, 14)])
def test_a_drawing_may_be_larger_than_the_screen(columns, rows):
    width = 2 * columns + 1
    ice = {cell(column, row, width): "/" for column in range(1, columns - 1) for row in range(rows)}
    level = level_of(f"Title\n{drawn(ice, columns, rows)}- a note")
    assert (level.width, level.height, level.goal) == (
        width,
        2 * rows + 1,
        cell(columns - 1, rows - 1, width),
    )
    assert [tile for _, tiles in level.groups() for tile in tiles] == sorted(ice)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (hopeless(), "fell more than 2 times in 10 of 10 runs"),
        (drawn({cell(5, n): "O" for n in range(7)}), "found no route: every way grazes a hole"),
        (winding(13, 7).replace("S .", "S 4").replace(" G", "4G"), "got stuck"),
        (winding(39, 14, ":"), "was still on its way after 90 s"),
    ],
    ids=["falls", "no route", "stuck", "long"],
)
def test_a_level_that_the_autopilot_fails_is_accepted_for_a_tick_with_the_true_cause(
    tmp_path, capsys, monkeypatch, text, cause
):
    monkeypatch.setattr(proof, "RUNS", 1)
    (tmp_path / "hard.txt").write_text(text)
    assert own_levels(tmp_path)[0]["marks"] == []
    assert cause.replace("10", "1") in capsys.readouterr().err


def test_check_advises_on_a_level_that_the_autopilot_fails(tmp_path, capsys):
    (tmp_path / "trap.txt").write_text(hopeless())
    status, printed = command(capsys, "check", tmp_path)
    assert status == 0 and "for a tick" in printed
    assert "Not fair: the autopilot finished 0 of 10" in printed and "trouble at line " in printed


def test_note_lines_set_the_look_the_tune_and_the_marks(tmp_path, capsys):
    (tmp_path / "level.txt").write_text(
        f"Look\uff1a Castle\n{hopeless()}gold: 12,34 s\ntune: cost\n", "utf-8"
    )
    (level,) = own_levels(tmp_path)
    assert [level[name] for name in ("look", "tune", "marks")] == ["castle", "castle", [36900, 18450, 12300]]
    assert "line 18: this note has no effect" in capsys.readouterr().err
    assert "Gold 12.3 s, silver 18.4 s, bronze 36.9 s." in command(capsys, "check", tmp_path)[1]


@pytest.mark.parametrize("style", ["terminal", "text"])
@pytest.mark.parametrize(("width", "height", "more"), [(15, 27, []), (27, 15, ["--solve"]), (31, 41, [])])
def test_a_generated_maze_is_a_level_as_it_stands(tmp_path, capsys, style, width, height, more):
    assert cli.main(["generate", "--size", f"{width}x{height}", "--seed", "5", "--format", style, *more]) == 0
    (tmp_path / "maze.txt").write_text(capsys.readouterr().out, "utf-8")
    level, maze = drawings.read(tmp_path / "maze.txt").level, generate("backtracker", width, height, 5)
    maze.set_gaps(1)
    tiles = b"".join(maze.tiles[x::width] for x in range(width)) if width == 15 else maze.tiles
    assert level.arena().tiles == tiles and (level.start, level.goal) == (
        level.width + 1,
        len(tiles) - level.width - 2,
    )


def test_every_generated_maze_is_found_though_two_of_its_lines_are_the_same(tmp_path):
    path, repeats = tmp_path / "mazes.txt", 0
    assert cli.main(["generate", "--count", "150", "--seed", "5", "--out", str(path)]) == 0
    for text in path.read_text("utf-8").split("\n\n"):
        repeats += any(line == below for line, below in itertools.pairwise(text.splitlines()))
        path.write_text(text, "utf-8")
        assert drawings.read(path).level.width == 27
    assert repeats


@pytest.mark.parametrize(
    ("words", "message"),
    [("--size 11x41", "this maze is 11x41"), ("--size 61x61", "900 cells"), ("--count 2", "holds one level")],
)
def test_a_generated_maze_that_does_not_fit_says_why(tmp_path, capsys, words, message):
    assert cli.main(["generate", "--seed", "5", *words.split(), "--out", str(tmp_path / "maze.txt")]) == 0
    assert message in command(capsys, "check", tmp_path)[1]


def test_own_levels_are_put_in_order(tmp_path):
    for number in range(1, 13):
        (tmp_path / f"{number}-h\xf6le {number}.TXT").write_text(drawn({cell(1, 1): "G"}))
    (tmp_path / "._1-junk.txt").write_bytes(b"\0\5")
    (tmp_path / "notes.md").write_text("notes")
    levels = own_levels(tmp_path)
    assert [level["name"] for level in levels] == [f"H\xf6le {number}" for number in range(1, 13)]
    assert levels[0]["key"] == "own/h%C3%B6le-1"


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("03-long_way", "Long way"),
        ("\uff11\uff12-\u8ff7\u5bae", "\u8ff7\u5bae"),
        ("7", "7"),
        ("12-", "12"),
        ("3d", "3d"),
    ],
)
def test_a_files_number_is_no_part_of_the_name(stem, name):
    assert drawings.name_of(Path(stem + ".txt")) == name


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([], "holds no level"),
        (["1-loop.txt", "2-Loop.txt"], "also called Loop"),
        ([f"{number}.txt" for number in range(MOST_LEVELS + 1)], "takes up to 60"),
    ],
)
def test_a_folder_that_cannot_be_a_world_is_refused(tmp_path, names, message):
    for name in names:
        (tmp_path / name).write_text(PLAIN)
    with pytest.raises(UserError, match=message):
        own_world(tmp_path)


def test_marks_are_written_as_they_are_stored(tmp_path, capsys, monkeypatch):
    rows = worlds.MARKS_FILE.read_text().splitlines()
    monkeypatch.setattr(worlds, "WORLDS", worlds.WORLDS[:1])
    monkeypatch.setattr(worlds, "MARKS_FILE", tmp_path / "marks.csv")
    worlds.MARKS_FILE.write_text("\n".join(rows))
    assert command(capsys, "marks")[0] == 0
    assert worlds.MARKS_FILE.read_text().splitlines() == rows[:11]


def test_marks_are_refused_to_a_new_board_that_a_constant_tilt_wins(tmp_path, capsys, monkeypatch):
    (tmp_path / "1-meadow").mkdir()
    for name in "1-first.txt", "2-second.txt":
        (tmp_path / "1-meadow" / name).write_text(drawn({cell(3, 0): "G"}))
    monkeypatch.setattr(worlds, "FOLDER", tmp_path)
    monkeypatch.setattr(worlds, "MARKS_FILE", tmp_path / "marks.csv")
    status, printed = command(capsys, "marks")
    assert status == 1 and "2-second.txt: a constant tilt of 0.06 g at 0 degrees" in printed
