"""Calm: the start, rolling in a maze, and the glide to the next."""

import random
from collections.abc import Iterator

from bench.measurement import Measurement
from bench.player import Player
from bench.session import Bench
from bench.table import Row
from marble.store.save import PATH, Save

TITLE = "Calm, estimated on the stick"

_SCREEN_PIXELS = 240 * 135
_GLIDE_MS = 1200


def rows(bench: Bench) -> Iterator[Row]:
    save, chance = Save(), random.Random(bench.seed)
    save.boot = save.home = "calm"
    save.calm_mazes = chance.randrange(10_000)
    in_mazes, glides = Measurement(), Measurement()
    with bench.rig({PATH: save.encode()}) as rig:
        yield Row("`main.py` to playable in Calm", rig.now_ms / 1000, "s", at_most=1.4)
        rig.run(4000)
        for _ in range(2 if bench.quick else 12):
            with rig.measure("Calm") as rolling:
                Player(rig, chance).roll_out()
            with rig.measure("Glide") as gliding:
                Player(rig, chance).roam(_GLIDE_MS)
            in_mazes.recorded += rolling.recorded
            glides.recorded += gliding.recorded
        gaps = rig.gaps
    whole = Measurement(in_mazes.recorded + glides.recorded)
    moving = Measurement([frame for frame in glides.recorded if frame.pixels >= _SCREEN_PIXELS])
    yield Row("In a maze: frame rate", in_mazes.frame_rate_hz, "Hz", at_least=123)
    yield Row("In a glide: frame rate", moving.frame_rate_hz, "fps", at_least=45)
    yield Row("Longest frame", whole.longest_frame_ms, "ms", at_most=32)
    yield Row("Processor halted, glides included", whole.halted_percent, "%")
    yield Row("Garbage", whole.garbage_bytes, "bytes", at_most=0)
    yield Row("Sound gaps", gaps, at_most=0)
