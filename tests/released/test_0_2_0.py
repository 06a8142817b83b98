"""Everything that release 0.2.0 stored, which must open whole. The files and expected values never change."""

import base64
import json
import struct
from pathlib import Path

import pytest

from marble.lab import code, columns, pages
from marble.store.save import PATH
from marblestick import cli
from marblestick.journey.own_world import own_world
from marblestick.tunes import melodies
from marblestick.web.teacher import class_file
from support import lab, probe

STORED = Path(__file__).parent / "0.2.0"
FILES = {
    path.relative_to(STORED).as_posix(): path.read_bytes() for path in STORED.rglob("*") if path.is_file()
}
DATA = {path: data for path, data in FILES.items() if path.startswith("data/")}
OWN = {path: data for path, data in FILES.items() if path.startswith("own/")}
SAVE = json.loads(DATA[PATH])
MEDIANS = json.loads(FILES["medians.json"])
NOTES = [(4186, 268), (5274, 268), (6272, 268), (8372, 535), (0, 268), (7040, 268), (6272, 804)]


def saved(**changes):
    return {PATH: json.dumps(SAVE | changes).encode()}


def medians(capsys, path):
    assert cli.main(["report", str(path), "--json"]) == 0
    printed = capsys.readouterr()
    assert not printed.err
    return json.loads(printed.out)


def test_every_setting_time_and_medal_is_in_force_and_is_written_back(start):
    sim = start(DATA | OWN)
    names = [name for name in SAVE if name != "format"]
    assert probe.save(sim, *names) == [SAVE[name] for name in names]
    assert probe.mode_name(sim) == "lab"
    probe.change(sim, volume=1)
    sim.run(600)
    written = json.loads(sim.files()[PATH])
    assert {name: written[name] for name in names} == {name: SAVE[name] for name in names} | {"volume": 1}
    assert all(sim.files()[path] == (DATA | OWN)[path] for path in DATA | OWN if path != PATH)


def test_the_sticks_trials_give_the_same_csv():
    assert columns.csv_text(pages.trials(DATA)).encode("utf-8-sig") == FILES["trials.csv"]


def test_the_last_participant_goes_on_and_every_trial_stays(start):
    sim = start(DATA)
    lab.join(sim, "KHQRRQVRV", "3")
    sim.click("A")
    lab.finish(sim)
    *before, added = pages.rows(lab.data(sim))
    assert (before, len(before)) == (pages.rows(DATA), 33)
    assert added[:4] == ("run-4507dc441b2a", "3", "KHQRRQVRV", 1)


@pytest.mark.parametrize("name", ["trials.csv", "hand-ins.txt"])
def test_trials_and_hand_ins_give_their_medians(capsys, name):
    assert medians(capsys, STORED / name) == MEDIANS


@pytest.mark.parametrize(("text", "meaning"), json.loads(FILES["class-codes.json"]).items())
def test_a_class_code_keeps_its_mazes_and_groups(text, meaning):
    experiment = code.parse(text)
    if "groups_of_seats" in meaning:
        groups = [experiment.for_participant(seat).group for seat in range(1, 13)]
        assert "".join(groups) == meaning["groups_of_seats"]
        return
    layouts = [experiment.layout(trial) for trial in (1, experiment.trials)]
    drawn = [
        {
            "width": maze.width,
            "rows": maze.rows,
            "start": list(divmod(start, maze.width)),
            "goal": list(divmod(goal, maze.width)),
        }
        for maze, start, goal in layouts
    ]
    settings = {name: getattr(experiment, name) for name in ("design", "trials", "group", "fog")}
    assert meaning == settings | {"mazes": drawn[: 1 + (drawn[0] != drawn[1])]}


@pytest.mark.parametrize("is_drawn", [False, True])
@pytest.mark.parametrize(("level", "key"), [("clockwork", "d310f49855b8"), ("长廊", "6e9be5e59565")])
def test_an_own_level_keeps_its_board_and_so_its_record(start, is_drawn, level, key):
    levels = own_world(STORED / "levels") if is_drawn else OWN
    sim = start(DATA | levels | saved(boot="classic", journey_level=f"own/{level}"))
    probe.jump_to(sim, "journey")
    for _ in range(5):  # The news of what these medals have won comes first.
        if not probe.is_rolling(sim):
            sim.click("A")
            sim.run(300)
    assert probe.scene(sim, "key") == key


def test_the_tune_keeps_its_notes_on_the_stick_and_in_its_file(start):
    sim = start(OWN, boot=False)
    sim.exec("from marble.audio.melody import usual_melody")
    on_stick = bytes(sim.eval("list(usual_melody())"))
    assert on_stick == melodies.load(STORED / "tune.txt")
    assert list(struct.iter_unpack("<HH", on_stick)) == NOTES


def test_the_class_file_opens_with_all_its_students(capsys, tmp_path):
    contents = json.loads(FILES["class.json"])
    (tmp_path / "pasted").write_bytes(base64.b64decode(contents["sources"][0]["data"]))
    school_class, sources = class_file.read(FILES["class.json"])
    names = "id", "title", "code", "names", "seats", "form", "made"
    assert [school_class[name] for name in names] == [contents[name] for name in names]
    (tmp_path / "opened").write_text("".join(source["trials"] for source in sources), "utf-8")
    found = medians(capsys, tmp_path / "opened")
    assert found == medians(capsys, tmp_path / "pasted")
    seconds = [136.355, 96.49, 64.15, 52.925, 49.61, 36.415, 36.775, 35.35]
    assert [(row["n"], row["median_seconds"]) for row in found] == [(4, each) for each in seconds]
