"""Whose files are whose."""

import json
import random

import pytest

from marblestick.stick.contents import carried_out
from marblestick.stick.device.plan import RECORD, SAVE, Plan, Record, digest
from marblestick.stick.game import Game

NAMES = ["main.py", "boot.py", "time.py", "marble/a.mpy", "marble/a.py", "marble/b.mpy", "mazes/c.mpy"]


def plan_for(files, wanted, **more):
    offer = Game({}).offer() | {"files": [(path, digest(text)) for path, text in wanted.items()], **more}
    return Plan(offer, files, lambda path: [files[path]], None)


def after(files, wanted, **more):
    return carried_out(plan_for(files, wanted, **more), files, wanted)


def test_no_history_of_updates_cuts_and_edits_loses_a_users_file_or_leaves_a_stale_one():
    generator = random.Random(4)
    for _ in range(60):
        files, users = {}, set()
        for turn in range(8):
            mine = f"user's {turn}".encode()
            path = generator.choice([*NAMES, SAVE])
            users = users - {files.get(path)} | {mine}
            files[path] = mine
            chosen = generator.sample([name for name in NAMES if name.endswith(".mpy")], 2)
            wanted = {name: f"game's {generator.randrange(3)}".encode() for name in ["main.py", *chosen]}
            plan = plan_for(files, wanted, modules=["time"])
            is_cut = generator.random() < 0.4
            if is_cut:  # the power goes between two moves
                del plan.moves[generator.randint(0, len(plan.moves)) :]
            saved = files.get(SAVE)
            files = carried_out(plan, files, wanted)
            files = {name: text for name, text in files.items() if not name.startswith("marblestick.new/")}
            assert users <= set(files.values()) and files.get(SAVE) == saved
            if not is_cut:
                if plan.summary["keeps_own_main"]:
                    del wanted["main.py"]
                assert {name: text for name, text in files.items() if text.startswith(b"game's")} == wanted
                assert "time.py" not in files and not ("marble/a.py" in files and "marble/a.mpy" in wanted)


def test_a_file_with_the_name_of_one_of_the_games_folders_is_set_aside():
    files = after({"mazes": b"mine", "maze": b"also mine"}, {"mazes/grid.mpy": b""})
    assert files.keys() == {"set-aside/1/mazes", "maze", "mazes/grid.mpy", RECORD}


def test_the_modules_that_a_file_could_shadow_are_those_that_the_game_imports(stage):
    modules = set(Game(stage).offer()["modules"])
    assert {"json", "os", "time", "machine"} <= modules and modules.isdisjoint({"typing", "network", "the"})


@pytest.mark.parametrize(
    ("files", "asked", "expected"),
    [
        ({}, None, {"format": 1, "language": "zh-Hant"}),
        ({}, "en", None),
        ({RECORD: b""}, None, None),
        ({SAVE: b'{"format": 1}'}, None, {"format": 1}),
        ({SAVE: b'{"best": {"a": 1}, "language": "zh-Hans"}'}, "en", {"best": {"a": 1}, "language": "en"}),
    ],
)
def test_only_a_first_install_takes_the_computers_language_and_an_option_always_counts(
    files, asked, expected
):
    files = after(files, {"main.py": b""}, language=asked, first_language="zh-Hant")
    assert json.loads(files.get(SAVE, "null")) == expected


def test_a_frozen_game_gets_only_the_files_that_it_cannot_hold():
    game = Game(
        {"main.py": b"", "marble/game.py": b"", "marble/texts.bin": b""}, {"melody": {"own/melody.bin": b""}}
    )
    offer = game.offer()
    assert Plan(offer, [], len, offer["stamp"]).needed == ["main.py", "marble/texts.bin", "own/melody.bin"]


def test_a_save_that_cannot_take_a_language_is_not_lost():
    files = after({SAVE: b"[damaged"}, {}, language="zh-Hans")
    assert files[f"set-aside/1/{SAVE}"] == b"[damaged" and b"zh-Hans" in files[SAVE]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_records_of_all_releases_stay_readable(number):
    text = b'{"format":%d,"image":"ab12","supersedes":null,"files":[["main.py","e3b0c44298fc1c14"]]}' % number
    record = Record(text)
    assert (record.files, record.image, record.is_newer) == ({("main.py", digest(b""))}, "ab12", False)
    assert json.loads(record.encode()) == json.loads(text) | {"format": 3, "requests": []}


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", b'{"format":1}', b'{"format":1,"files":[1]}'])
def test_a_damaged_record_owns_nothing(text):
    assert vars(Record(text)) == vars(Record())
