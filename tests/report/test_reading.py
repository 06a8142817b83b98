import csv
import datetime
import random
import re

import pytest

from marble.lab import columns
from marblestick.errors import UserError
from marblestick.report import tables
from support.reporting import BO, EXPECTED, HEADER, ROWS, as_csv, as_xlsx, results_of, row, save, values

TABLE = [HEADER, *ROWS]
CLEAN = as_csv(TABLE)
REVERSED = [cells[::-1] for cells in TABLE]
TITLES = [["Maze HJLMH by tilt, 4 Jan 2027, class 7b"], []]


def in_one_cell(rows, **form):
    return [[line] for line in as_csv(rows, **form).splitlines()]


def cut_at(mark, text):
    """As a spreadsheet that expects another separator opens the text."""
    return [line.split(mark) for line in text.splitlines()]


SAME_TRIALS = {
    "clean": CLEAN.encode("utf-8-sig"),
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
    "xlsx": as_xlsx(TABLE),
    "xlsx, offset under a title": as_xlsx([[], *([None, *each] for each in TITLES + TABLE)]),
    "xlsx, several sheets": as_xlsx(TABLE[:3], [["maze", "n"], ["HJLMH", 3]], REVERSED[:1] + REVERSED[3:]),
    "xlsx, numbers as text": as_xlsx([[str(cell) for cell in each] for each in TABLE]),
    "xlsx, comma file cut at semicolons": as_xlsx(cut_at(";", CLEAN)),
    "xlsx, semicolon file cut at commas": as_xlsx(cut_at(",", as_csv(TABLE, ";", ","))),
    "xlsx, a whole file in one cell": as_xlsx([[CLEAN]]),
}


@pytest.mark.parametrize("form", SAME_TRIALS)
def test_every_form_gives_the_same_trials(tmp_path, form):
    assert values(results_of(save(tmp_path / "trials", SAME_TRIALS[form]))) == EXPECTED


@pytest.mark.parametrize(
    ("column", "cell", "separator", "value"),
    [
        ("seconds", "1,234.56", ",", 1234.56),
        ("seconds", "1.234,56", ";", 1234.56),
        ("seconds", "1\u202f234,56", ";", 1234.56),
        ("seconds", "1'234.56", ";", 1234.56),
        ("seconds", "61.230", ";", 61.23),
        ("seconds", "5.125", ",", 5.125),
        ("seconds", "5.123456", ",", 5.123456),
        ("seconds", "5,125", ";", 5.125),
        ("seconds", "6,12E+01", ";", 61.2),
        ("seconds", "\u0666\u0661\u066b\u0665", ";", 61.5),
        ("path_cells", "1,234", ",", 1234),
        ("path_cells", "1.234", ";", 1234),
        ("errors", "3,00", ";", 3),
        ("errors", "\uff13", ",", 3),
        ("finished", "0.00", ",", False),
        ("participant", "7,00", ";", "7"),
    ],
)
def test_numbers_of_any_locale(tmp_path, column, cell, separator, value):
    file = save(tmp_path / "trials.csv", as_csv([HEADER, row(**{column: cell})], separator))
    assert values(results_of(file))[0][HEADER.index(column)] == value


def damaged(**changes):
    return [*TABLE[:2], row(**changes), ROWS[2]]


REFUSALS = [
    (as_csv(damaged(seconds="1,234")), 'line 3: seconds is "1,234", which could be 1.234 or 1234: write it'),
    (
        as_csv(damaged(seconds="12. Mai"), ";"),
        'line 3: seconds is "12. Mai", so a spreadsheet took it for a date',
    ),
    (as_xlsx([[], *damaged(seconds=datetime.date(2027, 5, 12))]), '"Class 1" row 4: seconds .* for a date'),
    (as_xlsx(damaged(seconds=46519)), 'row 3: seconds is "46519", so a spreadsheet took it for a date'),
    (as_xlsx(damaged(seconds="#DIV/0!")), 'row 3: seconds is "#DIV/0!", but must be a number'),
    (as_xlsx(damaged(errors=True)), 'row 3: errors is "True", but must be a whole number'),
    (as_csv(damaged(seconds="nan")), 'line 3: seconds is "nan", but must be a number'),
    (as_csv(damaged(seconds=-1)), 'line 3: seconds is "-1", but must be a number, 0 or more'),
    (as_csv(damaged(errors=1.5)), 'line 3: errors is "1.5", but must be a whole number'),
    (as_csv(damaged(trial=0)), "line 3: trial is 0, but trials count from 1"),
    (as_csv(damaged(run="")), "line 3: run is empty"),
    (as_csv(damaged(run="1.7E+12")), r'line 3: run is "1.7E\+12": copy it again'),
    (as_csv(TABLE[:2]) + BO[:9], "line 3: this row fills 1 of the 10 columns"),
    (as_csv(damaged(run="a", maze="HJLMX")), "line 3: maze .* HJLMX has a wrong letter"),
    (as_csv(damaged(finished=2)), 'line 3: finished is "2": it must be 1 or 0'),
    (as_csv(damaged(input="mouse")), 'line 3: input is "mouse": it must be one of tilt, keys, touch'),
    (as_csv(damaged(participant="???")), r'line 3: participant is "\?\?\?", .* type it again'),
    (as_csv(damaged(participant="2.02701E+16")), "line 3: participant .* type it again"),
    (as_xlsx(damaged(participant="#NAME?")), "row 3: participant .* type it again"),
    (as_xlsx(damaged(participant=datetime.date(2027, 3, 4))), "row 3: participant .* type it again"),
    (as_csv(damaged(participant="王小明")).encode("gbk"), 'line 3: the encoding is not UTF-8.*"CSV UTF-8"'),
    (as_csv(damaged(participant="Émile")).encode("cp1252"), "line 3: the encoding is not UTF-8"),
    (as_csv(damaged()).encode("utf-16-le"), "neither UTF-8 text nor a workbook"),
    (as_csv(damaged()).replace("80.5", "80,5"), "line 3: this row has 11 cells under a header of 10"),
    (as_csv([[*r[:4], *r[5:], r[4]] for r in damaged()]).replace("80.5", "80,5"), "line 3: .* 11 cells"),
    (as_csv(damaged()).replace(",7,", ',"Bo,'), 'line 3: a " opens a cell and none closes it'),
    (as_csv([HEADER, row()[:5]]), "line 2: this row fills 5 of the 10 columns"),
    (as_csv([HEADER, row()[1:]]), "line 2: this row fills 9 of the 10 columns"),
    (as_xlsx([[*HEADER, "note"], [*row(errors="x"), "ah, " * 12]]), 'row 2: errors is "x"'),
    (as_csv([row()[::-1]]), "line 1: maze is"),
    (as_xlsx([HEADER, ROWS[0] + row()]), "row 2: there are two trials here"),
    (as_csv([cells[:4] + cells[5:] for cells in TABLE], ";"), 'line 1: the header has no column "seconds"'),
    (as_csv([[*cells, cells[4]] for cells in TABLE]), 'line 1: the header has "seconds" twice'),
    (as_xlsx(TABLE)[:2000], "is damaged, has a password or is not a workbook"),
    ("name,mark\nAnn,3\n", "holds no Lab trials"),
    ("", "holds no Lab trials"),
]


@pytest.mark.parametrize(("contents", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_is_one_line_with_file_place_and_cause(tmp_path, contents, message):
    with pytest.raises(UserError, match=f"monday.*{message}") as refusal:
        results_of(save(tmp_path / "monday", contents))
    assert "\n" not in str(refusal.value)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(tables.LARGEST_MB * 1_000_000 + 1)
    with pytest.raises(UserError, match="is over 50 MB"):
        results_of(tmp_path / "huge.csv")


def test_a_sheet_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "LARGEST_SHEET_CELLS", 59)
    with pytest.raises(UserError, match='sheet "Class 1" spans over 59 cells'):
        results_of(save(tmp_path / "wide.xlsx", as_xlsx(TABLE)))


def test_a_folder_is_searched_and_what_is_left_out_is_named(tmp_path):
    save(tmp_path / "a.CSV", as_csv([*TABLE[:3], ["Bo was ill"]]))
    save(tmp_path / "phones" / "b.xlsx", as_xlsx([HEADER, *ROWS[2:]]))
    for name in "~$b.xlsx", "._a.csv", "report.html", "sent.numbers":
        save(tmp_path / name, b"\xff\0")
    save(tmp_path / "register.csv", "Ann\nBo\n")
    notes = []
    assert values(results_of(tmp_path, tell=notes.append)) == EXPECTED
    assert notes == [
        f"left out {tmp_path / 'a.CSV'} line 4: not a trial",
        f"left out {tmp_path / 'register.csv'}, which holds no Lab trials",
        f"left out {tmp_path / 'sent.numbers'}, which is not a CSV file or a workbook",
    ]


def test_any_name_typed_in_a_browser_comes_back_whole(tmp_path):
    chance = random.Random(2)
    pieces = [*"aZ01,;|\"'=+-@.?#王é<&", "a b", "true"]
    names = {
        f"{BO[:-3]}{at:03}": "".join(chance.choices(pieces, k=chance.randint(1, 5))) for at in range(999)
    }
    sent = columns.csv_text(
        (run, name, "HJLMH", 1, 9000, 0, 32, 32, 1, "keys") for run, name in names.items()
    )
    saved_again = as_csv(csv.reader(sent.splitlines()), ";")
    pasted = as_csv([HEADER, *([line] for line in sent.splitlines())])
    for contents in sent, saved_again, pasted:
        assert results_of(save(tmp_path / "names.csv", contents)).labels == names


def test_a_damaged_row_is_read_or_refused_but_never_passed_over(tmp_path):
    chance = random.Random(3)
    line = as_csv([row()]).strip()
    refused = 0
    for _ in range(500):
        at = chance.randrange(len(line))
        slip = line[:at] + chance.choice(["", *',;" x0\t']) + line[at + chance.randint(0, 4) :]
        try:
            assert len(results_of(save(tmp_path / "slip.csv", as_csv(TABLE[:2]) + slip)).trials) == 2, slip
        except UserError:
            refused += 1
    assert 100 < refused < 450
