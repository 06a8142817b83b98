"""Start-up, and opening each mode for the first time."""

from collections.abc import Iterator

from bench.rig import Rig
from bench.session import Bench
from bench.table import Row
from marble.store.save import PATH, Save, record_key

TITLE = "Start-up, estimated on the stick"

_MODES = ("calm", "journey", "lab", "screensaver", "settings")


def rows(bench: Bench) -> Iterator[Row]:
    with _started(bench, "en", "Start-up") as rig:
        english_ms = rig.now_ms
        yield Row("`main.py` to first picture", rig.first_picture_ms / 1000, "s", at_most=0.65)
        yield Row("`main.py` to playable", english_ms / 1000, "s", at_most=1.15)
        yield Row("Flash reads until then", rig.flash_reads)
    with _started(bench, "zh-Hant") as rig:
        yield Row("Longer to playable in Chinese", rig.now_ms - english_ms, "ms", at_most=50)
    with bench.rig() as rig:
        yield Row("To playable, at the first start after an install", rig.now_ms / 1000, "s")
    for mode in _MODES:
        opening_ms, waiting_ms = _opening_ms(bench, mode)
        yield Row(f"Open {mode.title()} for the first time", opening_ms, "ms", at_most=350)
        if mode == "calm":
            yield Row("Then Calm's ball waits for the save", waiting_ms, "ms")


def _started(bench: Bench, language: str, profile: str = "") -> Rig:
    """Return a stick that has been played on: its save holds a hundred records."""
    save = Save()
    save.language = language
    save.best = {record_key(bytes([number])): 20_000 + number for number in range(100)}
    rig = bench.rig({PATH: save.encode()}, boot=False)
    # littlefs upgrades a new image at its first change.
    rig.exec("import os; os.mkdir('new'); os.rmdir('new')")
    with rig.measure(profile):
        rig.boot()
    return rig


def _opening_ms(bench: Bench, mode: str) -> tuple[float, float]:
    """Return the time until the mode is seen, and the longest frame after that."""
    with _started(bench, "en") as rig:
        rig.hold("A")
        for _ in range(rig.eval("[entry.id for entry in game.scene.entries()]").index(mode)):
            rig.click("B")
        rig.exec("menu = game.scene")
        with rig.measure(f"Open {mode}") as opening:
            opening_ms = rig.response_ms("A", until="game.scene is not menu")
            rig.frames(3)
        shown = max(opening.recorded, key=lambda frame: frame.pixels)
        return opening_ms, max(
            frame.busy_us for frame in opening.recorded if frame.start > shown.start
        ) / 1000
