"""The Python of the teacher's page, on CPython."""

import base64
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from marble.lab import code, columns, experiment, marks, pages, token
from marble.lab.trial import Trial
from marblestick.report.notes import Note
from marblestick.web.teacher import class_file, runtime, sources
from marblestick.web.teacher.desk import Desk
from support.teaching import lines_of, trials_of

SAVED = Path(__file__).with_name("saved_class.json").read_bytes()
DESK = Desk({})
CODE, OTHER_CODE = code.make(1, design="groups", size=21).code, code.make(9, size=21).code
CLASS = DESK.class_from_code(CODE, []) | {
    "id": "c",
    "title": "7B",
    "seats": 4,
    "made": 1,
    "isBorrowed": False,
}
OTHER_MARK = next(mark for mark in iter(marks.new, None) if mark != CLASS["mark"])

EVERY_DESIGN = """
from marblestick.web.teacher.desk import Desk
desk = Desk({"zh-Hant": open("languages/zh-Hant.mo", "rb").read()})
for design in %r:
    for algorithm in %r:
        made = desk.new_class(0, {"design": design, "algorithm": algorithm, "size": 21}, [])
        print(desk.answer("zh-Hant", "describe", [made, "example.org"])["value"]["title"])
"""


def book_of(school_class=CLASS, others=()):
    return {"schoolClass": school_class, "sources": [], "others": list(others)}


def add(book, *contents, language="en"):
    """Add things named a, b, c and so on, as the page does, and return what the desk says of them."""
    arrivals = [
        {"id": sources.new_id(), "name": name, "language": language, "added": 1}
        | {"data": data.encode() if isinstance(data, str) else data}
        for name, data in zip("abcdef", contents, strict=False)
    ]
    found = DESK.weigh(book, arrivals)
    book["schoolClass"] = found["schoolClass"]
    book["sources"] += found["sources"]
    return found


def take_out(book, key):
    change = DESK.take_out(book["sources"], key)
    book["sources"] = [each for each in book["sources"] if each not in change["gone"]] + change["rest"]
    return change["taken"]


def students(book, *fields):
    return [tuple(each[name] for name in fields or ("label",)) for each in DESK.register(book)["students"]]


def left_out(book):
    return [note["text"] for note in DESK.register(book)["leftOut"]]


def test_the_files_that_the_page_gets_are_enough_for_every_design(tmp_path):
    for name, contents in runtime.sources().items():
        if not name.startswith("openpyxl"):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(contents)
    program = EVERY_DESIGN % (experiment.DESIGNS, experiment.ALGORITHMS)
    alone = [sys.executable, "-S", "-E", "-B", "-Xutf8", "-c", program]
    titles = subprocess.run(alone, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout.decode().split()
    assert len(titles) == 10 and titles[-1] == "頓悟"


def test_a_new_class_never_gets_the_code_of_another():
    taken = [code.make(number).code for number in range(code.MAZES)]
    assert "delete an old class" in DESK.answer("en", "new_class", [7, {}, taken])["problem"]
    assert DESK.new_class(7, {}, [each for each in taken if each != taken[0]])["code"] == taken[0]
    assert "has this code already" in DESK.answer("en", "class_from_code", [CODE, [CODE]])["problem"]


def test_typing_is_understood_at_full_width_and_a_mistake_costs_only_its_own_field():
    right = {"title": "8A", "names": ["a", "b"], "seats": 30, "form": ""}
    typed = {"title": " 8A ", "names": [" a ", "b"], "seats": "\uff13\uff10", "form": ""}
    assert DESK.with_details(CLASS, typed) == {"schoolClass": CLASS | right, "problem": ""}
    for name, wrong, words in [
        ("seats", "1000", "up to 999"),
        ("names", ["a", "a "], "two different names"),
        ("form", "https://forms.example/f", "RESULTS"),
    ]:
        found = DESK.with_details(CLASS, typed | {name: wrong})
        assert words in found["problem"] and found["schoolClass"] == CLASS | right | {name: CLASS[name]}
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in code.parse(CODE).for_group("B").code.lower())
    assert DESK.class_from_code(full_width, [])["code"] == CODE
    assert "five or nine" in DESK.answer("en", "class_from_code", ["7B", []])["problem"]


def test_only_a_source_with_a_new_trial_is_kept_and_every_other_is_accounted_for():
    (ann, bo), (stranger,) = lines_of(CODE, ["1 Ann", "2"]), lines_of(OTHER_CODE, ["5"], seed=2)
    add(book := book_of(), ann)
    found = add(book, f"{ann}\n{bo}", bo, stranger, "", SAVED)
    assert [each["name"] for each in found["sources"]] == ["a", "c"]
    assert (found["new"], found["again"]) == (["No. 2"], ["1 Ann"])
    assert [line[:16] for line in found["problems"]] == [
        "No. 5 played ano",
        "d: it holds no L",
        "e: it is a saved",
    ]
    assert OTHER_CODE not in DESK.rows(book).decode()


def test_nothing_of_a_chat_is_kept_but_its_results():
    ann, bo = lines_of(CODE, ["1 Ann", "2 Bo"])
    chat = f"Mum: secret\n10:31 secret {ann} secret\nsecret run-0123456789ab,secret\n10:32 secret: {bo[:-9]}"
    book = book_of()
    assert add(book, chat)["hasFaults"]
    saved = DESK.save_class(book)
    assert b"secret" not in saved and b"MARBLE" not in saved
    assert sources.trials_in(class_file.read(saved)[1]) == trials_of(CODE, ["1 Ann"])["1 Ann"]
    old = json.loads(SAVED) | {"code": CODE}
    old["sources"] = [old["sources"][0] | {"data": base64.b64encode(chat.encode()).decode()}]
    _, (upgraded,) = class_file.read(json.dumps(old).encode())
    assert all(upgraded[name] == book["sources"][0][name] for name in ("trials", "damaged", "faults"))


def test_equal_abandoned_attempts_are_kept_as_often_as_they_happened():
    first = trials_of(CODE, ["1"])["1"][0]
    abandoned = (*tuple(first)[:4], 3000, 0, 4, first.shortest_cells, 0, "tilt")
    line = token.line("1", [tuple(Trial(*abandoned))] * 2 + [tuple(first)])
    add(book := book_of(), f"{line}\n{line}")
    assert DESK.rows(book).count(b",3.00,") == 2


def test_a_damaged_code_gets_one_note_with_its_student_until_a_good_one_comes():
    ann, bo, cy = lines_of(CODE, ["1 Ann", "2 Bo", "3 Cy"], trials=3)
    note = "the hand-in code of 1 Ann is damaged: ask for it again"
    book = book_of()
    for text in ann[:-5], f"{ann[:-5]}\n{bo}", f"hello\n{ann[:-9]}\n{bo}\n{cy}":
        assert add(book, text)["problems"] == left_out(book) == [note]
    assert "left out" not in DESK.report(book, True, [])
    for _ in range(2):  # the second time, the good code has no new trial
        add(book, ann)
        assert left_out(book) == []
        add(book, ann[:-5])
        assert left_out(book) == [note]
    take_out(book, DESK.register(book)["leftOut"][0]["key"])
    assert left_out(book) == [] and len(students(book)) == 3
    add(book, *lines_of(CODE, ["1 Ann"]), ann[:-5])
    assert left_out(book) == []  # she has finished, so nothing is missing


def test_the_chat_before_a_code_that_has_lost_its_name_is_not_kept():
    (ann,) = lines_of(CODE, ["1 Ann"])
    book = book_of()
    (problem,) = add(book, f"Bo was ill today {ann.split()[-1][:20]}")["problems"]
    assert "is damaged" in problem and "was ill" not in repr(book)


def test_a_second_run_is_asked_about_and_can_be_removed_alone():
    add(
        book := book_of(),
        "\n".join([*lines_of(CODE, ["1 Ann", "2 Bo"]), *lines_of(CODE, ["1"], 2, trials=1)]),
    )
    assert list(map(sorted, DESK.register(book)["doubles"])) == [["1 Ann", "No. 1"]]
    take_out(book, dict(students(book, "label", "run"))["No. 1"])
    assert students(book, "label", "finished") == [("1 Ann", 6), ("2 Bo", 6)]


def test_the_register_shows_students_who_have_no_seat_of_the_class():
    trials = trials_of(CODE, ["2 Ann", "31 Bo", "Cy"])
    add(book := book_of(), columns.csv_text([*trials["2 Ann"][:3], *trials["31 Bo"], *trials["Cy"]]))
    shown = students(book, "seat", "name", "finished", "isComplete")
    assert shown == [(2, "Ann", 3, False), (0, "31 Bo", 6, True), (0, "Cy", 6, True)]
    assert DESK.register(book)["missing"] == [1, 3, 4]


def test_a_five_letter_code_needs_a_finished_trial():
    book = book_of(CLASS | {"code": "HJLMH"})
    rows = [Trial(f"run-{at:012}", str(at + 1), "HJLMH", 1, 9000, 0, 40, 32, at, "tilt") for at in (0, 1)]
    add(book, columns.csv_text(rows))
    assert students(book, "isComplete") == [(False,), (True,)]


def test_results_of_another_class_are_named_and_can_be_moved_there():
    twin = DESK.class_in_same_maze(CLASS, {"title": "8A"}, [CODE])["schoolClass"] | {"id": "t"}
    assert twin["code"] != CODE and DESK.in_same_maze(CLASS, [twin, CLASS | {"code": OTHER_CODE}]) == ["t"]
    book, twins = book_of(others=[twin]), book_of(twin)
    add(book, *lines_of(CODE, ["1 Ann"], 1, CLASS["mark"]), *lines_of(CODE, ["2 Stick"], 2))
    add(book, *lines_of(CODE, ["1 Bo"], 3, OTHER_MARK), *lines_of(twin["code"], ["1 Cy"], 4, twin["mark"]))
    assert students(book) == [("1 Ann",), ("2 Stick",)]
    bo, cy = DESK.register(book)["leftOut"]
    assert bo["text"].startswith("1 Bo used the link of another class") and bo["mark"] == OTHER_MARK
    assert cy["text"] == "1 Cy is in another of your classes, 8A" and cy["home"] == "t"
    twins["sources"] += take_out(book, cy["key"])
    book["schoolClass"] = CLASS | {"otherMarks": [OTHER_MARK]}
    assert left_out(book) == [] and len(students(book)) == 3 and students(twins) == [("1 Cy",)]
    compared = DESK.report(book, True, [twins])
    assert "8A" in compared and "1 Cy" not in compared and "8A" not in DESK.report(book, True, [])


def test_a_class_from_a_typed_code_counts_the_first_link_that_it_meets_and_its_own():
    book = book_of(CLASS | {"isBorrowed": True})
    third = next(mark for mark in iter(marks.new, None) if mark not in (CLASS["mark"], OTHER_MARK))
    for seat, mark in enumerate(["", OTHER_MARK, third, CLASS["mark"]], 1):
        add(book, *lines_of(CODE, [str(seat)], seat, mark))
    assert students(book, "seat") == [(1,), (2,), (4,)] and len(left_out(book)) == 1


@pytest.mark.parametrize(
    ("here", "is_one"),
    [
        ({}, True),
        ({"mark": OTHER_MARK, "isBorrowed": True}, True),
        ({"mark": OTHER_MARK}, False),
        ({"code": OTHER_CODE}, False),
    ],
)
def test_a_saved_class_joins_its_copy_under_another_id(here, is_one):
    add(book := book_of(), *lines_of(CODE, ["1 Ann"], mark=CLASS["mark"]))
    opened, kept = DESK.open_class(DESK.save_class(book), [CLASS | {"id": "here", "seats": 0} | here])
    assert (opened["id"] == "here") == is_one and opened["seats"] == 4
    assert students(book_of(opened) | {"sources": kept}) == [("1 Ann",)]


def test_routes_name_nobody_unless_asked_and_fall_back_to_the_whole_class():
    book = book_of()
    assert DESK.routes(book, 0, "", False) == {"trials": []}
    add(book, *lines_of(CODE, ["1 Ann", "2 Bo"]))
    found = DESK.routes(book, 0, "run-removed", False)
    assert (found["trials"], found["trial"], found["run"]) == ([1, 2, 3, 4, 5, 6], 1, "")
    assert "Ann" not in json.dumps(found) and found["figures"].count("<svg") == 2
    run, name = DESK.routes(book, 0, "", True)["students"][0]
    (walk,) = DESK.routes(book, 2, run, False)["replay"]["attempts"]
    assert name == "1 Ann" and len(walk) == trials_of(CODE, [name])[name][1].path_cells


@pytest.mark.parametrize(("language", "encoding"), [("zh-Hant", "cp950"), ("zh-Hans", "gbk")])
def test_a_file_is_read_in_the_language_in_which_it_was_added(language, encoding):
    data = columns.csv_text(trials_of(CODE, ["王小明"])["王小明"]).encode(encoding)
    add(book := book_of(), data, language=language)
    assert list(DESK.register(book)["names"].values()) == [["王小明"]]


def test_a_damaged_stick_gives_what_it_can_and_says_so():
    first, second, *_ = trials_of(CODE, ["1"])["1"]
    page = pages.encode(CODE, 1, None, [pages.row(first), pages.row(second)])
    found = DESK.from_stick({pages.path(pages.OPEN): page[:-9]}, "\n")
    assert found["data"].decode("utf-8-sig") == columns.csv_text([first])
    assert found["problems"] == ["some trials on the stick are damaged, and were not copied"]


def test_a_class_saved_in_format_1_opens_whole():
    school_class, kept = class_file.read(SAVED)
    book = book_of(school_class) | {"sources": kept}
    assert students(book, "name", "finished") == [("Ann", 2), ("王小明", 2)]
    assert set(students(book, "group")) == {("music",), ("安靜",)} and DESK.register(book)["missing"] == [3]
    assert class_file.read(class_file.write(school_class, kept)) == (school_class, kept)
    assert DESK.open_class(SAVED, [school_class | {"id": "here"}])[0]["id"] == "here"
    reordered = json.dumps(dict(reversed(json.loads(SAVED).items()))).encode()
    assert class_file.read(reordered) == (school_class, kept)
    assert class_file.read(b"\xef\xbb\xbf" + SAVED.replace(b"\n", b"\r\n")) == (school_class, kept)


@pytest.mark.parametrize("number", [1, 2])
def test_a_saved_class_with_any_wrong_part_gets_one_line(number):
    saved = SAVED if number == 1 else class_file.write(*class_file.read(SAVED))
    chance = random.Random(1)
    broken = [saved[: chance.randrange(len(saved) - 2)] for _ in range(20)]
    for wrong in (None, -1, [1, 2], {"a": 1}):
        for name in json.loads(saved):
            broken.append(json.dumps(json.loads(saved) | {name: wrong}).encode())
        for name in json.loads(saved)["sources"][0]:
            contents = json.loads(saved)
            contents["sources"][0][name] = wrong
            broken.append(json.dumps(contents).encode())
    for data in broken:
        with pytest.raises(Note):
            class_file.read(data)
    with pytest.raises(Note, match="newer"):
        class_file.read(saved.replace(b'"format": %d' % number, b'"format": 3'))
