"""Whose files are whose."""

import random

import pytest

from marblestick.errors import UserError
from marblestick.stick.plan import RECORD, Record, digest, make_plan

NAMES = ["main.py", "boot.py", "time.py", "marble/a.mpy", "marble/a.py", "marble/b.mpy", "mazes/c.mpy"]


def plan_for(files, wanted):
    digests = {path: digest(contents) for path, contents in files.items()}
    return make_plan(files, digests, Record.parse(files.get(RECORD, b"")), wanted)


def test_no_history_of_updates_cuts_and_edits_loses_a_users_file_or_leaves_a_stale_one():
    generator = random.Random(4)
    for _ in range(60):
        files, users = {}, set()
        for turn in range(8):
            mine = f"user's {turn}".encode()
            path = generator.choice([*NAMES, "data/save.json"])
            users = users - {files.get(path)} | {mine}
            files[path] = mine
            chosen = generator.sample([name for name in NAMES if name.endswith(".mpy")], 2)
            wanted = {name: f"game's {generator.randrange(3)}".encode() for name in ["main.py", *chosen]}
            plan = plan_for(files, wanted)
            record = {RECORD: Record(plan.owned).encode()}
            if generator.random() < 0.4:  # the power goes after the record and a few of the files
                arrived = [name for name in plan.write if name not in plan.set_aside][:1]
                files |= record | {name: plan.write[name] for name in arrived}
                continue
            saved = files.get("data/save.json")
            files = plan.applied_to(files) | record
            assert users <= set(files.values())
            assert files.get("data/save.json") == saved
            assert {name: text for name, text in files.items() if text.startswith(b"game's")} == wanted
            assert not ("marble/a.py" in files and "marble/a.mpy" in wanted)


def test_the_record_of_this_release_stays_readable():
    text = b'{"format":1,"image":"ab12","supersedes":null,"files":[["main.py","e3b0c44298fc1c14"]]}'
    assert Record.parse(text) == Record(frozenset({("main.py", digest(b""))}), "ab12")
    assert Record.parse(text).encode() == text


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", b'{"format":1}', b'{"format":1,"files":[1]}'])
def test_a_damaged_record_owns_nothing(text):
    assert Record.parse(text) == Record()


def test_a_newer_record_is_not_guessed_at():
    with pytest.raises(UserError, match="newer Marblestick"):
        Record.parse(b'{"format":2}')
