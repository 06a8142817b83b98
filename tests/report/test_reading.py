import csv
import datetime
import html
import io
import json
import random
import re
import zipfile

import openpyxl
import pytest

from marble.lab import columns
from marblestick.report import collection, workbooks
from support.reporting import BO, EXPECTED, HEADER, ROWS, as_csv, as_xlsx, left_out, results_of, row, values

TABLE = [HEADER, *ROWS]
CLEAN = as_csv(TABLE)
REVERSED = [cells[::-1] for cells in TABLE]
TITLES = [["Maze HJLMH by tilt, 4 Jan 2027, class 7b"], []]


def in_one_cell(rows, **form):
    return [[line] for line in as_csv(rows, **form).splitlines()]


def cut_at(mark, text):
    """Split the text as a spreadsheet does that expects another separator."""
    return [line.split(mark) for line in text.splitlines()]


def swapped(rows, one, other):
    order = [{one: other, other: one}.get(at, at) for at in range(len(HEADER))]
    return [[cells[at] for at in order] for cells in rows]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def as_ods(rows):
    """Return a sheet that ends in empty rows, as LibreOffice's do. A number is so many empty rows."""
    empty = '<table:table-row table:number-rows-repeated="{}"><table:table-cell/></table:table-row>'
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        empty.format(each)
        if isinstance(each, int)
        else f"<table:table-row>{''.join(map(cell.format, each))}</table:table-row>"
        for each in [*rows, 1_000_000]
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:spreadsheet><table:table table:name="a">{table}</table:table>',
        }
    )


SAME_TRIALS = {
    "clean": CLEAN.encode("utf-8-sig"),
    "full-width commas": as_csv(TABLE, "\uff0c"),
    "a chat exported as JSON": json.dumps([{"from": "Bo", "text": CLEAN, "at": "10:03"}], indent=1),
    "a zip in a zip in a zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.csv": CLEAN})})}),
    "a Word document": zipped(
        {
            "[Content_Types].xml": "",
            "word/document.xml": "<w:body>{}</w:body>".format(
                "".join(
                    f"<w:p><w:t>{line[:9]}</w:t><w:t>{html.escape(line[9:])}</w:t></w:p>"
                    for line in CLEAN.splitlines()
                )
            ),
        }
    ),
    "semicolons and decimal commas": as_csv(TABLE, ";", ","),
    "quoted decimal commas": as_csv(TABLE, ",", ","),
    "sep= line": "sep=;\r\n" + as_csv(TABLE, ";"),
    "Unicode text": as_csv(TABLE, "\t", ",").encode("utf-16"),
    "old Mac line ends": as_csv(TABLE, lineterminator="\r"),
    "a space after each comma": re.sub(",(?! )", ", ", CLEAN),
    "all quoted": as_csv(TABLE, quoting=csv.QUOTE_ALL),
    "titles, blank rows and a total": as_csv(
        [*TITLES, *TABLE, [""] * 10, ["Mean", "", "", "", 61.5, 2]], ";"
    ),
    "a total of every number": as_csv([*TABLE, ["Total", 7, "", 7, 1565.36, 18, 1432, 151, 4, ""]]),
    "joined files": as_csv(TABLE[:3]).encode("utf-8-sig") + as_csv([HEADER, *ROWS[2:]]).encode("utf-8-sig"),
    "another order under a second header": as_csv(TABLE[:3] + REVERSED[:1] + REVERSED[3:]),
    "header sorted to the bottom": as_csv([*ROWS, HEADER]),
    "no header": as_csv(ROWS, ";", ","),
    "added columns": as_csv([["Class", *HEADER, "Notes"], *(["7b", *each, "late,\nill"] for each in ROWS)]),
    "letter case": as_csv(
        [[name.replace("_", " ").title() for name in HEADER]]
        + [[r[0].upper(), r[1], r[2].lower(), *r[3:8], str(bool(r[8])).upper(), r[9].title()] for r in ROWS]
    ),
    "comma rows typed into a semicolon file": as_csv(TABLE[:2], ";", ",") + as_csv(ROWS[1:]),
    "semicolon rows typed into a comma file": as_csv(TABLE[:2]) + as_csv(ROWS[1:], ";", ","),
    "tab rows typed into a comma file": as_csv(TABLE[:2]) + as_csv(ROWS[1:], "\t"),
    "rows pasted into the first column": as_csv(TABLE[:2] + in_one_cell(ROWS[1:])),
    "rows pasted under reordered columns": as_csv(REVERSED[:2] + in_one_cell(ROWS[1:]), ";"),
    "a whole message pasted into one cell": as_csv([*TABLE[:2], ["", "Here:\n" + CLEAN]]),
    "rows quoted in a mail": as_csv(TABLE[:2]) + "".join("> " + as_csv([each]) for each in ROWS[1:]),
    "a mail with its opening line": as_csv(TABLE[:2])
    + "On Mon, 4 Jan 2027, 10:03, Ann wrote:\n"
    + "".join("> " + as_csv([each]) for each in TABLE),
    "a chat message with its stamp": as_csv(TABLE[:2]) + "[10:03, 04/01/2027] Ann: " + CLEAN,
    "an exported chat": "4/1/27, 10:03 AM - Ann: " + CLEAN,
    "a chat message with its sender": "Ann: " + CLEAN,
    "line breaks turned to spaces": " ".join(CLEAN.splitlines()),
    "line breaks turned to spaces, in one cell": as_xlsx([HEADER, [" ".join(CLEAN.splitlines())]]),
    "rows pasted a column too far": as_xlsx([*TABLE[:2], *([None, *each] for each in ROWS[1:])]),
    "rows pasted under an added column": as_csv(
        [["Class", *HEADER], ["7b", *ROWS[0]], *([*each, ""] for each in ROWS[1:])]
    ),
    "opened in one column and saved": as_csv(in_one_cell(TABLE), ";"),
    "a desktop chat's time and sender": "10:11 Ann " + CLEAN,
    "two hand-ins with nothing between": as_csv(TABLE[:3]).strip() + as_csv([HEADER, *ROWS[2:]]),
    "all line breaks lost": "".join(CLEAN.splitlines()),
    "a form's answer on one line, in a greeting": as_csv(
        [["Time", "Answer"], ["10:01", "Hello, here: " + " ".join(CLEAN.splitlines()) + " thanks"]]
    ),
    "a form's answers, with semicolons": as_csv([["Time", "Answer"], ["10:01", CLEAN]], ";"),
    "a phone chat's export": "[LINE] 7b\n\n" + as_csv([["10:11", "Ann", CLEAN], ["10:12", "Bo", "ok"]], "\t"),
    "a stray quote in a chat": '"here you are\n' + CLEAN,
    "rows as sent, under moved columns": as_csv(swapped(TABLE[:2], 0, 1) + ROWS[1:]),
    "rows as sent, under swapped numbers": as_csv(swapped(TABLE[:2], 5, 6) + ROWS[1:]),
    "Big5": ("七年二班的迷宮實驗\n" + CLEAN).encode("cp950"),
    "a zip": zipped({"7b/a.csv": as_csv(TABLE[:3]), "7b/b.xlsx": as_xlsx(ROWS[2:]), "__MACOSX/a": "x"}),
    "a zip in a zip": zipped({"a.zip": zipped({"a.csv": CLEAN})}),
    "xlsx": as_xlsx(TABLE),
    "xlsx, offset under a title": as_xlsx([[], *([None, *each] for each in TITLES + TABLE)]),
    "xlsx, several sheets": as_xlsx(TABLE[:3], [["maze", "n"], ["HJLMH", 3]], REVERSED[:1] + REVERSED[3:]),
    "xlsx, numbers as text": as_xlsx([[str(cell) for cell in each] for each in TABLE]),
    "xlsx, comma file cut at semicolons": as_xlsx(cut_at(";", CLEAN)),
    "xlsx, semicolon file cut at commas": as_xlsx(cut_at(",", as_csv(TABLE, ";", ","))),
    "xlsx, a whole file in one cell": as_xlsx([[CLEAN]]),
}


@pytest.mark.parametrize("reader", [workbooks.with_calamine, workbooks.with_openpyxl])
@pytest.mark.parametrize("form", SAME_TRIALS)
def test_every_form_gives_the_same_trials(form, reader):
    results = results_of(SAME_TRIALS[form], reader=reader)
    assert (values(results), left_out(results)) == (EXPECTED, [])


def test_only_the_command_reads_ods():
    assert values(results_of(as_ods(TABLE))) == EXPECTED
    assert "save it as xlsx" in left_out(results_of(as_ods(TABLE), reader=workbooks.with_openpyxl))[0]


@pytest.mark.parametrize(
    ("column", "cell", "separator", "value"),
    [
        ("seconds", "1,234.56", ",", 1234.56),
        ("seconds", "1.234,56", ";", 1234.56),
        ("seconds", "1\u202f234,56", ";", 1234.56),
        ("seconds", "1'234.56", ";", 1234.56),
        ("seconds", "61.230", ";", 61.23),
        ("seconds", "5.125", ",", 5.125),
        ("seconds", "5.123456", ",", 5.123),
        ("seconds", "5,125", ";", 5.125),
        ("seconds", "6,12E+01", ";", 61.2),
        ("seconds", "\u0666\u0661\u066b\u0665", ";", 61.5),
        ("path_cells", "1,234", ",", 1234),
        ("path_cells", "1.234", ";", 1234),
        ("errors", "3,00", ";", 3),
        ("errors", "\uff13", ",", 3),
        ("finished", "0.00", ",", False),
        ("participant", "7,00", ";", "7"),
        ("participant", "03", ",", "3"),
        ("participant", "\uff13", ",", "3"),
    ],
)
def test_numbers_of_any_locale(column, cell, separator, value):
    file = as_csv([HEADER, row(**{column: cell})], separator)
    assert values(results_of(file))[0][HEADER.index(column)] == value


def damaged(**changes):
    return [*TABLE[:2], row(**changes), ROWS[2]]


IMPOSSIBLE = "line 3: no trial can have these numbers"
FAULTS = [
    (as_csv(damaged(seconds="1,234")), 'line 3: in seconds, "1,234" could be 1.234 or 1234: write it'),
    (as_csv(damaged(seconds="12. Mai"), ";"), 'line 3: in seconds, a spreadsheet took "12. Mai" for a date'),
    (as_xlsx([[], *damaged(seconds=datetime.date(2027, 5, 12))]), '"Class 1" row 4: in seconds, .* a date'),
    (as_xlsx(damaged(seconds=46519)), 'row 3: in seconds, a spreadsheet took "46519" for a date'),
    (as_xlsx(damaged(seconds="#DIV/0!")), 'row 3: in seconds, "#DIV/0!" cannot be right'),
    (as_xlsx(damaged(errors=True)), 'row 3: in errors, "True" cannot be right'),
    (as_csv(damaged(seconds="nan")), 'line 3: in seconds, "nan" cannot be right'),
    (as_csv(damaged(seconds=-1)), 'line 3: in seconds, "-1" cannot be right'),
    (as_csv(damaged(errors=1.5)), 'line 3: in errors, "1.5" cannot be right'),
    (as_csv(damaged(errors="")), "line 3: a cell is empty"),
    (as_csv(damaged(trial=0)), IMPOSSIBLE),
    (as_csv(damaged(seconds=0)), IMPOSSIBLE),
    (as_csv(damaged(errors=71)), IMPOSSIBLE),
    (as_csv(damaged(path_cells=31)), IMPOSSIBLE),
    (as_csv(damaged(run="")), 'line 3: in run, "" cannot be right'),
    (as_csv(damaged(run="1.7E+12")), r'line 3: in run, "1.7E\+12" cannot be right'),
    (as_csv(damaged(run="a", maze="HJLMX")), 'line 3: in maze, "HJLMX" cannot be right'),
    (as_csv(damaged(finished=2)), 'line 3: in finished, "2" cannot be right'),
    (as_csv(damaged(input="mouse")), 'line 3: in input, "mouse" cannot be right'),
    (as_csv(damaged(participant="???")), r'line 3: in participant, "\?\?\?" .* retype it'),
    (as_csv(damaged(participant="2.02701E+16")), "line 3: in participant, .* retype it"),
    (as_xlsx(damaged(participant="#NAME?")), "row 3: in participant, .* retype it"),
    (as_xlsx(damaged(participant=datetime.date(2027, 3, 4))), "row 3: in participant, .* retype it"),
    (as_csv(damaged()).replace("80.5", "80,5"), "line 3: in finished"),
    (
        as_csv([[*r[:4], *r[5:], r[4]] for r in damaged()]).replace("80.5", "80,5"),
        "line 3: it has more cells",
    ),
    (as_csv(damaged()).replace(",7,", ',"Bo,'), "line 3: .* is only part of a trial"),
    (as_csv([ROWS[0], ROWS[2], [BO[:9]]]), 'line 3: "run-00000" is only part of a trial'),
    (as_csv([row()[:8], ROWS[0], ROWS[2]]), "line 1: .* is only part of a trial"),
    (as_csv([row()[4:], ROWS[0], ROWS[2]]), "line 1: .* is only part of a trial"),
    (as_csv([["Answer"], [as_csv([row()[:6]]).strip()], [as_csv(ROWS[:3:2])]]), "line 2: .* is only part"),
    (as_csv([["0000a", *ROWS[1][1:]], ROWS[0], ROWS[2]]), "line 1: the start of this row is cut off"),
    ('ee, Ann",HJLMH,3,9,0,32,32,1,tilt\n' + as_csv(ROWS[:3:2]), "line 1: the start of this row is cut off"),
    ("3,70,32,1,tilt" + as_csv(ROWS[:3:2]), 'line 1: "3,70,32,1,tilt" is only part of a trial'),
    (as_csv([row()[::-1], ROWS[0], ROWS[2]]), "line 1: in maze"),
    (
        as_csv([*swapped([HEADER, ROWS[0], ROWS[2]], 3, 5)[:1], *swapped([ROWS[0], ROWS[2]], 3, 5)]),
        "line 2: it fits both this header and the game's order",
    ),
]


@pytest.mark.parametrize(("contents", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_bad_row_is_named_with_its_cause_and_costs_only_itself(contents, message):
    results = results_of(contents)
    (note,) = left_out(results)
    assert re.match(f"a .*{message}", note)
    assert "\n" not in note
    assert len(results.trials) == (1 if "fits both" in message else 2)


def far_cell(address):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active[address] = "x"
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def rewritten(workbook, pattern, replacement):
    """Return the workbook with its sheets in another spelling of XML."""
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    files = {name: archive.read(name) for name in archive.namelist()}
    sheets = [name for name in files if "worksheets/" in name or name == "content.xml"]
    return zipped(files | {name: re.sub(pattern, replacement, files[name]) for name in sheets})


WITH_PREFIX = rb"(</?)(?=\w)", rb"\1x:"
BAD_FILES = [
    (
        as_csv([cells[:4] + cells[5:] for cells in TABLE], ";"),
        'line 1: the header must have the column "seconds"',
    ),
    (as_xlsx(TABLE)[:2000], "it is damaged, has a password or is of another kind"),
    (
        zipped({"[Content_Types].xml": "a text document"}),
        "it is damaged, has a password or is of another kind",
    ),
    (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "it is not a text file, a workbook or a zip"),
    ("name,mark\nAnn,3\n", "it holds no Lab trials"),
    ("", "it holds no Lab trials"),
    (far_cell("Y1000000"), "a sheet spans too many cells"),
    (as_ods([["x"], 1_000_000, ["x"]]), "a sheet spans too many cells"),
    (far_cell("XFD200"), "a sheet spans too many cells"),
    (rewritten(far_cell("XFD200"), *WITH_PREFIX), "a sheet spans too many cells"),
    (rewritten(far_cell("XFD200"), b'"', b"'"), "a sheet spans too many cells"),
    (rewritten(as_ods([["x"], 1_000_000, ["x"]]), b'"', b"'"), "a sheet spans too many cells"),
]


@pytest.mark.parametrize(("contents", "message"), BAD_FILES, ids=[message for _, message in BAD_FILES])
def test_a_bad_file_is_named_and_the_rest_are_read(contents, message):
    results = results_of(contents, CLEAN)
    assert re.match(f"a.*{message}", left_out(results)[0])
    assert values(results) == EXPECTED


def test_a_zip_has_the_size_limit_of_a_file(monkeypatch):
    monkeypatch.setattr(collection, "LARGEST", 1000)
    notes = left_out(results_of(" " * 1001, zipped({"a": " " * 600, "b": " " * 600})))
    assert notes == [
        "a: it is over 50 MB: split it",
        "b/a: it holds no Lab trials",
        "b/b: it is over 50 MB when unpacked: split it",
    ]


def test_thousands_of_bad_rows_are_counted_and_not_listed():
    notes = left_out(results_of(as_csv([HEADER, *[row(seconds=0)] * 500])))
    assert (len(notes), notes[-1]) == (21, "a line 22: rows with faults from here on: 480")


@pytest.mark.parametrize(
    ("name", "encoding", "language"), [("陳怡", "cp950", "zh-Hant"), ("陈怡", "gb18030", "zh-Hans")]
)
def test_a_guessed_encoding_is_named_and_a_given_one_is_not(name, encoding, language):
    data = as_csv([HEADER, row(participant=name)]).encode(encoding)
    guessing, told = collection.Collection(language), collection.Collection("en", encoding)
    for each in guessing, told:
        each.add("a.csv", data)
        assert each.found[0].trial.participant == name
    assert [f"was read as {encoding}" in str(note) for note in guessing.remarks + told.remarks] == [True]


def test_other_rows_are_mentioned_but_titles_are_not():
    results = results_of(as_csv([*TITLES, *TABLE, ["Bo was ill"], ["Mean", 61.5]]))
    assert [str(note) for note in results.remarks] == ["a line 9 is not a trial (such rows in all: 2)"]


def test_any_name_typed_in_a_browser_comes_back_whole():
    chance = random.Random(2)
    pieces = [*"aZ1,;|\"'=+-@.?#王é<&", "a b", "true"]
    names = {
        f"{BO[:-3]}{at:03}": "".join(chance.choices(pieces, k=chance.randint(1, 5))) for at in range(999)
    }
    sent = columns.csv_text(
        (run, name, "HJLMH", 1, 9000, 0, 32, 32, 1, "keys") for run, name in names.items()
    )
    saved_again = as_csv(csv.reader(sent.splitlines()), ";")
    pasted = as_csv([HEADER, *([line] for line in sent.splitlines())])
    for contents in sent, saved_again, pasted:
        assert {trial.run: trial.participant for trial in results_of(contents).trials} == names


LATER = [*HEADER, *columns.LATER_COLUMNS]
NEW_ROW = [*row(), "", 31.25, "bbbbb", "BCDW"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([LATER, NEW_ROW], (31250, "bbbbb", "BCDW")),
        ([LATER[::-1], NEW_ROW[::-1]], (31250, "bbbbb", "BCDW")),
        ([[*HEADER, "Notes", "Score"], NEW_ROW], (31250, "bbbbb", "BCDW")),
        ([NEW_ROW], (31250, "bbbbb", "BCDW")),
        ([LATER, row()], (None, "", "")),
        ([[*row(), "late", 85, "good", "ok"]], (None, "", "")),
    ],
    ids=["as sent", "reversed", "under an old header", "no header", "an old row", "a teacher's own columns"],
)
def test_idle_time_mark_and_route_are_read_where_their_place_is_certain(rows, expected):
    for contents in as_csv(rows), as_csv(rows, ";", ","), as_xlsx(rows):
        (trial,) = results_of(contents).trials
        assert (trial.idle_ms, trial.class_mark, trial.route) == expected


def test_a_bad_route_costs_only_the_route_and_a_bad_mark_is_named():
    results = results_of(as_csv([LATER, [*NEW_ROW[:-1], "BC4"], [*ROWS[0], "", 0, "bbbbc", ""]]))
    assert [(trial.run, trial.route) for trial in results.trials] == [(BO, "")]
    assert str(results.remarks[0]).startswith("a line 2: the route is damaged")
    assert left_out(results)[0].startswith('a line 3: in class_mark, "bbbbc" cannot be right')
