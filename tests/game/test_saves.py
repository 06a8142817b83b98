import json
import random

import pytest

from marble.rules.ghost import LARGEST_FILE, Track
from marble.rules.physics import PIXEL, STEP_MS, TOP_SPEED
from marble.store import records, storage
from marble.store.merge import merge
from marble.store.save import PATH, Save, record_key
from marble.store.store import Store
from support import probe
from support.littlefs import Disk

FORMAT_1 = b"""{"format": 1, "volume": 2, "brightness": 5, "sensitivity": 1, "music": false, "effects": false,
"muted": true, "flip": true, "axes": [2, 1, -3], "level": [0, 724, 724], "mazes": "number", "maze_number": 7,
"boot": "lab", "best": {"6a75af866033": 5272}, "medals": {"1": 3}, "lab": {"any": [1]}}"""
GHOST_FORMAT_1 = bytes.fromhex("01 00 0600 60000000  a000 4001  0001 4001  6001 4001")


def track(steps, place=lambda step: (10 + step % 200, 20)):
    made = Track()
    for step in range(steps + 1):
        x, y = (round(part * PIXEL) for part in place(step))
        made.record(step * STEP_MS, x, y)
    made.finish(steps * STEP_MS, x, y)
    return made


def test_format_1_opens_whole():
    fields = json.loads(FORMAT_1)
    assert (vars(Save.decode(FORMAT_1)) | {"format": 1}).items() >= fields.items()
    assert json.loads(Save.decode(FORMAT_1).encode()).items() >= fields.items()
    assert record_key(b"abc") == "ba7816bf8f01"


def test_ghost_format_1_opens():
    ghost = Track()
    ghost.decode(GHOST_FORMAT_1)
    ghost.seek(3 * STEP_MS)
    assert (ghost.time_ms, ghost.x / PIXEL, ghost.y / PIXEL) == (96, 13, 20)
    assert ghost.encode() == GHOST_FORMAT_1


@pytest.mark.parametrize("records_before", [0, 3, 400])
def test_a_power_cut_at_any_block_write_leaves_the_old_state_or_the_new(records_before):
    with Disk().mounted(records) as disk:
        store = Store()
        store.save.best = {f"{number:012}": 9000 for number in range(records_before)}
        if records_before:
            records.set_record(store, "maze", track(900))
        store.write()
        old = json.loads(store.save.encode())
        store.save.volume = 1
        records.set_record(store, "maze", track(800))
        cuts = disk.cuts_during(store.write)
    new, found = json.loads(store.save.encode()), []
    for cut in cuts:
        with cut.mounted(records):
            after, ghost = Store(), Track()
            list(records.load_ghost(after, "maze", ghost))
            assert not after.found_unusable
            assert ghost.time_ms in (0, after.save.best.get("maze"))
            found.append([old, new].index(json.loads(after.save.encode())))
            after.save.flip = True
            assert after.write()
    assert found == sorted(found) and set(found) == {0, 1}
    assert ghost.time_ms == 6400


def rewritten(fields):
    return json.loads(Save.decode(json.dumps(fields).encode()).encode())


@pytest.mark.parametrize("name", sorted(set(json.loads(Save().encode())) - {"format"}))
def test_one_bad_field_costs_only_that_field(name):
    whole = rewritten(json.loads(FORMAT_1) | {"language": "zh-Hant", "gems": {"1": 1}, "ball": "wood"})
    for junk in -9, 2.5, [2, 2, -3], [0, 0, 0], [[]], 1 << 70:
        assert rewritten(whole | {name: junk}) == whole | {name: getattr(Save(), name)}


@pytest.mark.parametrize("table", ["best", "medals", "gems"])
@pytest.mark.parametrize("junk", ["fast", -1, 1 << 29, None, True, [3], 1.5])
def test_one_bad_record_costs_only_that_record(table, junk):
    assert rewritten({table: {"a": 3, "b": junk, "c": 4}})[table] == {"a": 3, "c": 4}


def test_whole_numbers_may_be_written_with_a_point():
    fields = json.loads(FORMAT_1, parse_int=float) | {"format": 1, "lab": {}}
    assert (
        Save.decode(json.dumps(fields).encode()).encode()
        == Save.decode(FORMAT_1.replace(b'"any": [1]', b"")).encode()
    )


def test_what_a_later_release_added_is_kept_through_a_change():
    later = json.loads(FORMAT_1) | {"format": 2, "encode": 1, "_others": [], "hats": {"\u5e3d": [1.5, None]}}
    with Disk().mounted():
        storage.write(PATH, json.dumps(later).encode())
        store = Store()
        store.save.volume = 1
        assert store.write() and not store.found_unusable
        assert json.loads(storage.read(PATH, 9999)).items() >= (later | {"volume": 1}).items()


def test_bringing_back_a_save_keeps_what_was_won_since(tmp_path):
    (tmp_path / "old").write_text(
        '{"volume": 9, "best": {"a": 5, "b": 9, "c": 7}, "medals": {"a": 4, "b": 1}}'
    )
    with Disk().mounted():
        storage.write(PATH, b'{"volume": 1, "best": {"a": 6, "b": 8, "d": 1}, "medals": {"a": 2, "b": 3}}')
        merge(tmp_path / "old")
        save = Store().save
    assert (save.volume, save.best, save.medals) == (1, {"a": 5, "b": 8, "c": 7, "d": 1}, {"a": 4, "b": 3})


def test_a_file_that_could_not_be_written_is_tried_again_at_the_next_write():
    with Disk().mounted() as disk:
        storage.write(PATH, FORMAT_1)
        disk.fill()
        store = Store()
        store.later(lambda: storage.write("data/trial", bytes(3000)))
        assert not store.write() and not store.pending
        disk.volume.remove("data/filler0")
        assert store.write() and storage.size("data/trial") == 3000
        assert disk.cuts_during(store.write) == []


@pytest.mark.parametrize("unusable", [b"", b"\xff\xfe\x00", b"[]", b"[" * 5000, FORMAT_1[:-20]], ids=range(5))
def test_a_file_that_is_no_save_is_set_aside_and_overwrites_no_other(unusable):
    with Disk().mounted():
        storage.write(PATH + ".1", b"earlier")
        storage.write(PATH, unusable)
        store = Store()
        assert store.found_unusable
        store.save.volume = 1
        assert store.write()
        assert [storage.read(f"{PATH}.{number}", 9999) for number in (1, 2)] == [b"earlier", unusable]
        assert Store().save.volume == 1


def test_nothing_is_written_unless_it_has_changed():
    with Disk().mounted() as disk:
        storage.write(PATH, FORMAT_1)
        assert disk.cuts_during(Store().write) == []


def test_a_full_filesystem_is_reported_and_keeps_the_old_save():
    with Disk().mounted() as disk:
        storage.write(PATH, FORMAT_1)
        disk.fill()
        store = Store()
        store.save.volume = 5
        assert not store.write()
        assert Store().save.volume == 2
        disk.volume.remove("data/filler0")
        assert store.write()
        assert Store().save.volume == 5


@pytest.mark.parametrize("steps", [1, 100, 5693, 5694, 5750, 5880, 5900, 50_000])
def test_a_ghost_of_any_length_is_bounded_and_follows_its_run(steps):
    def place(step):
        return 10 + min(200 / steps, 2) * step, 100 - min(50 / steps, 2) * step

    data, ghost = track(steps, place).encode(), Track()
    assert len(data) <= LARGEST_FILE < 4096
    ghost.decode(data)
    for step in range(0, steps * 9 // 10, 1 + steps // 200):
        ghost.seek(step * STEP_MS)
        assert (ghost.x / PIXEL, ghost.y / PIXEL) == pytest.approx(place(step), abs=0.2)


def test_a_ghost_that_fell_does_not_fly_across_the_board():
    ghost = track(100, lambda step: (200 if step < 50 else 10, 20))
    for step in range(100):
        ghost.seek(step * STEP_MS)
        assert ghost.x / PIXEL in (200, 10)


def test_a_ghost_that_cannot_be_read_never_costs_the_record():
    chance = random.Random(5)
    with Disk().mounted(records):
        store = Store()
        records.set_record(store, "maze", track(100))
        store.write()
        whole = storage.read("data/ghosts/m/maze", LARGEST_FILE)
        for junk in (
            b"",
            whole[:-1],
            b"\2" + whole[1:],
            whole[:2] + bytes(2) + whole[4:],
            chance.randbytes(9000),
        ):
            storage.write("data/ghosts/m/maze", junk)
            store, ghost = Store(), Track()
            list(records.load_ghost(store, "maze", ghost))
            assert (store.save.best, ghost.time_ms) == ({"maze": 800}, 0)


def test_ghosts_are_bounded_in_number_and_one_without_a_record_goes_first(monkeypatch):
    monkeypatch.setattr(records, "_MOST_IN_A_FOLDER", 3)
    with Disk().mounted(records) as disk:
        store = Store()
        for key in "0a", "0b", "0c", "0d":
            store.save.best.pop("0b", None)
            records.set_record(store, key, track(10))
            store.write()
        assert disk.volume.listdir("data/ghosts/0") == ["0a", "0c", "0d"]


@pytest.mark.parametrize("bounce_us", [0, 5000])
def test_a_click_counts_once_at_any_moment_of_a_save(start, bounce_us):
    sim = start()
    probe.jump_to(sim, "settings")
    sim.exec(f"stick.bounce_us = {bounce_us}")
    for after_ms in range(0, 150, 10):
        index, writes = probe.scene(sim, "index"), sim.flash_writes
        probe.change(sim, volume=1 + after_ms // 10 % 2)
        sim.click_later("B", after_ms, 60)
        sim.run(300)
        assert sim.flash_writes > writes
        assert probe.scene(sim, "index") == (index + 1) % len(probe.entries(sim))


@pytest.mark.parametrize("speed", [0, TOP_SPEED])
def test_a_setting_is_written_before_the_music_unless_the_ball_is_heard_already(start, speed):
    sim = start()
    probe.jump_to(sim, "settings")
    sim.run(500)
    writes = sim.flash_writes
    probe.change(sim, brightness=2)
    probe.open_mode(sim, "classic")
    probe.set_ball(sim, speed_x=speed)
    sim.frames(3)
    assert (sim.flash_writes > writes, sim.gaps) == (not speed, 0)
    sim.audio()
    sim.run(1000)
    assert any(sim.audio()[-16_000:]), "the music has begun"
