"""An owner's levels on the stick: finding them, their look and marks, and files that cannot be read."""

import json
import random
from binascii import crc32
from pathlib import Path

from marble.journey import medals
from marble.store.save import PATH
from support import probe
from support.levels import cell, drawn, own_files

OLD = Path(__file__).parents[1] / "released/0.2.0"
OWN = 8  # the first page of the owner's levels


def picker(start, files):
    sim = start(files)
    probe.clear_notice(sim)
    probe.jump_to(sim, "journey")
    return sim


def chosen(sim):
    return tuple(probe.scene(sim, "world", "number"))


def titles(sim):
    sim.exec("from marble.journey.worlds import SHELF")
    return sim.eval("[level.listing[0] for level in SHELF.levels]")


def test_one_hold_leads_to_the_owners_levels_and_b_goes_through_all_their_pages(start, check_screen):
    sim = picker(start, own_files({f"Level {number}": drawn({}) for number in range(12)}))
    check_screen("journey_picker_yours", sim)
    sim.hold("B")
    places = []
    for _ in range(13):
        places.append(chosen(sim))
        sim.click("B")
    assert places == [(OWN + number // 10, number % 10) for number in [*range(12), 0]]
    sim.hold("B")
    assert chosen(sim) == (1, 0)


def test_a_level_without_marks_gives_a_tick_and_is_not_counted_for_medals_on_screen(start, check_screen):
    files = own_files({"Hard": drawn({cell(3, 3): "$"}) + "look: foundry"}, marks=())
    sim = picker(start, files | own_files({"Timed": drawn({}) + "look: coast"}))
    sim.hold("B")
    check_screen("journey_picker_no_marks", sim.screen())
    sim.click("A")
    probe.set_time(sim, 800)
    probe.place_ball(sim, probe.run(sim, "goal"))
    sim.run(1200)
    assert sim.eval("game.save.medals") == {"own/hard": medals.FINISHED}


def test_levels_of_0_2_0_keep_their_medals_beside_new_ones(start):
    won = {"own/clockwork": medals.SILVER}
    files = {"own/levels.mpy": (OLD / "own/levels.mpy").read_bytes()}
    files[PATH] = json.dumps({"format": 1, "medals": won}).encode()
    before = titles(picker(start, files))
    sim = picker(start, files | own_files({"New": drawn({})}))
    assert titles(sim) == [*before, "New"] and "Clockwork" in before
    sim.exec("from marble.journey.worlds import WORLDS")
    assert sim.eval("[game.save.medals.get(key) for key in WORLDS[-1].keys]").count(medals.SILVER) == 1
    assert sorted(titles(picker(start, files | own_files({"Clockwork": drawn({})})))) == sorted(before)


def test_a_damaged_or_later_file_is_told_of_and_the_others_play(start):
    chance = random.Random(3)
    files = own_files({"Good": drawn({})})
    ((path, whole),) = own_files({"Bad": drawn({})}).items()
    line = whole.split(b"\n")[0]
    bad = [b"", b"\xff" * 70_000, *(line[: chance.randrange(len(line))] for _ in range(8))]
    bad += [
        whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in chance.sample(range(len(line)), 20)
    ]
    for text in line[9:].replace(b'"format": 1', b'"format": 2'), b"[]", b'{"format": 1}', b"[" * 9000:
        bad.append(b"%08x %s\n" % (crc32(text), text))
    files |= {f"{path}{number}": file for number, file in enumerate(bad)}
    sim = picker(start, files | {"own/levels.mpy": b"M\x06 cut", "own/levels.d/folder/file": b""})
    assert titles(sim) == ["Good"] and sim.eval("SHELF.unreadable") == len(bad) + 2
    assert probe.notice(sim) == "A level cannot be read"
    sim.hold("B")
    sim.click("A")
    assert probe.is_rolling(sim) and "data/crash.txt" not in sim.files()
