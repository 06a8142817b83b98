"""The Python of the teacher's page, on CPython."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from marble.lab import code, columns, experiment, pages
from marblestick.report.notes import Note
from marblestick.web.teacher import class_file, runtime
from marblestick.web.teacher.desk import Desk
from support.teaching import lines_of, trials_of

SAVED = Path(__file__).with_name("saved_class.json").read_bytes()
CODE = code.make(1, design="groups").code
CLASS = {"id": "c", "title": "7B", "code": CODE, "names": ["", ""], "seats": 4, "form": "", "made": 1}

EVERY_DESIGN = """
from marblestick.web.teacher.desk import Desk
desk = Desk({"zh-Hant": open("languages/zh-Hant.mo", "rb").read()})
for design in %r:
    for algorithm in %r:
        made = %r | {"code": desk.new_code(0, {"design": design, "algorithm": algorithm, "size": 21}, [])}
        print(desk.answer("zh-Hant", "describe", [made, "example.org"])["value"]["title"])
"""


def desk_with(*contents, language="en"):
    """Return a desk that has read sources named a, b, c and so on."""
    desk = Desk({})
    for name, data in zip("abcdef", contents, strict=False):
        data = data.encode() if isinstance(data, str) else data
        desk.read([{"id": name, "name": name, "language": language, "data": data}])
    return desk


def test_the_files_that_the_page_gets_are_enough_for_every_design(tmp_path):
    for name, contents in runtime.sources().items():
        if not name.startswith("openpyxl"):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(contents)
    program = EVERY_DESIGN % (experiment.DESIGNS, experiment.ALGORITHMS, CLASS)
    alone = [sys.executable, "-S", "-E", "-B", "-Xutf8", "-c", program]
    titles = subprocess.run(alone, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout.decode().split()
    assert len(titles) == 10 and titles[-1] == "頓悟"


def test_a_new_class_never_gets_the_code_of_another():
    desk, taken = Desk({}), [code.make(number).code for number in range(code.MAZES)]
    assert "delete an old class" in desk.answer("en", "new_code", [7, {}, taken])["problem"]
    assert desk.new_code(7, {}, [each for each in taken if each != taken[0]]) == taken[0]


def test_typing_is_understood_at_full_width_and_mistakes_are_named():
    def answer(**changes):
        fields = {"title": " 7B ", "names": [" a ", "b"], "seats": "\uff13\uff10", "form": ""} | changes
        return Desk({}).answer("en", "check_details", [CODE, fields])

    assert answer()["value"] == {"title": "7B", "names": ["a", "b"], "seats": 30, "form": ""}
    assert "up to 999" in answer(seats="1000")["problem"]
    assert "two different names" in answer(names=["a", "a "])["problem"]
    assert "RESULTS" in answer(form="https://forms.example/f")["problem"]
    of_group = code.parse(CODE).for_group("B").code
    assert Desk({}).check_code("".join(chr(ord(letter) + 0xFEE0) for letter in of_group.lower())) == CODE
    assert "five or nine" in Desk({}).answer("en", "check_code", ["7B"])["problem"]


def test_only_a_source_with_a_new_trial_is_kept_and_every_other_is_accounted_for():
    ann, bo = lines_of(CODE, ["1 Ann", "2 Bo"])
    (stranger,) = lines_of(code.make(9).code, ["Cy"], seed=2)
    desk = desk_with(ann, f"{ann}\n{bo}", bo, stranger, "", SAVED)
    found = desk.weigh(CLASS, ["a"], list("bcdef"))
    assert (found["worthKeeping"], found["new"], found["again"]) == (["b", "d"], ["2 Bo"], ["1 Ann"])
    assert [line[:16] for line in found["problems"]] == [
        "e: it holds no L",
        "f: it is a saved",
        "Cy played anothe",
    ]
    assert "Cy" not in desk.rows(CLASS, list("abd")).decode()


def test_a_seat_number_cannot_be_read_as_a_count():
    desk = desk_with(*lines_of(CODE, ["3", "4"]), *lines_of(code.make(9).code, ["5"], seed=2))
    found = desk.weigh(CLASS, ["a"], list("abc"))
    assert (found["again"], found["new"]) == (["No. 3"], ["No. 4"])
    assert found["problems"] == [f"No. 5 played another class code, {code.make(9).code}"]
    assert desk.register(CLASS, ["a"])["names"] == {"a": ["No. 3"]}


def test_the_register_shows_students_who_have_no_seat_of_the_class():
    trials = trials_of(CODE, ["2 Ann", "31 Bo", "Cy"])
    desk = desk_with(columns.csv_text([*trials["2 Ann"][:3], *trials["31 Bo"], *trials["Cy"]]))
    found = desk.register(CLASS, ["a"])
    shown = [(each["seat"], each["name"], each["finished"], each["isComplete"]) for each in found["students"]]
    assert shown == [(2, "Ann", 3, False), (0, "31 Bo", 8, True), (0, "Cy", 8, True)]
    assert found["missing"] == [1, 3, 4]


@pytest.mark.parametrize(("language", "encoding"), [("zh-Hant", "cp950"), ("zh-Hans", "gbk")])
def test_a_file_is_read_in_the_language_in_which_it_was_added(language, encoding):
    desk = desk_with(
        columns.csv_text(trials_of(CODE, ["王小明"])["王小明"]).encode(encoding), language=language
    )
    assert desk.answer("en", "register", [CLASS, ["a"]])["value"]["names"] == {"a": ["王小明"]}


def test_a_damaged_stick_gives_what_it_can_and_says_so():
    first, second, *_ = trials_of(CODE, ["1"])["1"]
    page = pages.encode(CODE, 1, None, [pages.row(first), pages.row(second)])
    found = Desk({}).from_stick({pages.path(pages.OPEN): page[:-9]}, "\n")
    assert found["data"].decode("utf-8-sig") == columns.csv_text([first])
    assert found["problems"] == ["some trials on the stick are damaged, and were not copied"]


def test_a_class_saved_in_format_1_opens_whole():
    school_class, sources = class_file.read(SAVED)
    desk = Desk({})
    desk.read(sources)
    found = desk.register(school_class, [source["id"] for source in sources])
    assert [(each["name"], each["finished"]) for each in found["students"]] == [("Ann", 2), ("王小明", 2)]
    assert {each["group"] for each in found["students"]} == {"music", "安靜"} and found["missing"] == [3]
    assert class_file.read(class_file.write(school_class, sources)) == (school_class, sources)
    reordered = json.dumps(dict(reversed(json.loads(SAVED).items()))).encode()
    assert class_file.read(reordered) == (school_class, sources)
    assert class_file.read(b"\xef\xbb\xbf" + SAVED.replace(b"\n", b"\r\n")) == (school_class, sources)


def test_a_saved_class_with_any_wrong_part_gets_one_line():
    chance = random.Random(1)
    broken = [SAVED[: chance.randrange(len(SAVED) - 2)] for _ in range(20)]
    for wrong in (None, -1, [1, 2], {"a": 1}):
        for name in json.loads(SAVED):
            broken.append(json.dumps(json.loads(SAVED) | {name: wrong}).encode())
        for name in json.loads(SAVED)["sources"][0]:
            contents = json.loads(SAVED)
            contents["sources"][0][name] = wrong
            broken.append(json.dumps(contents).encode())
    for data in broken:
        with pytest.raises(Note):
            class_file.read(data)
    with pytest.raises(Note, match="newer"):
        class_file.read(SAVED.replace(b'"format": 1', b'"format": 2'))
