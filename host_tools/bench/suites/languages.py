"""The stick in each other language, compared with the stick in English."""

import random
from collections.abc import Iterator

from bench.player import Player
from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.store.save import PATH, Save
from marble.text import language_path
from marblestick.text import ENGLISH, catalogue

TITLE = "Other languages, estimated on the stick"

_FIRST_MODES = ("classic", "lab")


def rows(bench: Bench) -> Iterator[Row]:
    english_ms = {}
    for mode in _FIRST_MODES:
        with _started(bench, ENGLISH, mode) as rig:
            english_ms[mode] = rig.now_ms
    for tag in catalogue.tags()[1:]:
        for mode in _FIRST_MODES:
            with _started(bench, tag, mode) as rig:
                slower_ms = rig.now_ms - english_ms[mode]
            yield Row(f"{tag}: start-up into {mode.title()} is slower by", slower_ms, "ms", at_most=50)
        with _started(bench, tag, "classic") as rig:
            with rig.measure(f"Play in {tag}") as play:
                Player(rig, random.Random(bench.seed)).roam(5000)
            yield Row(f"{tag}: garbage in play", play.garbage_bytes, "bytes", at_most=0)
            with rig.measure(f"The menu in {tag}") as menu:
                rig.hold("A")
                for _ in range(5):
                    rig.click("B")
            yield Row(f"{tag}: longest frame in the menu", menu.longest_frame_ms, "ms")
            yield Row(f"{tag}: sound gaps", play.sound_gaps + menu.sound_gaps, at_most=0)
        yield Row(f"{tag}: texts and glyphs", len(bench.stage[language_path(tag)]) / 1000, "kB")


def _started(bench: Bench, tag: str, mode: str) -> Rig:
    save = Save()
    save.language, save.boot = tag, mode
    return bench.rig({PATH: save.encode()})
