"""The timbres, the rolling noise and the melodies, as `marble.audio` plays them."""

from pathlib import Path

from marblestick.building.constants import module_source
from marblestick.tunes import melodies, timbres

_FOLDER = Path(melodies.__file__).parent


def modules() -> dict[str, bytes]:
    sounds = {name: timbres.wave(getattr(timbres, name)) for name in ("SOFT", "BELL", "WOOD")}
    sounds |= {"NOISE": timbres.noise(), "MELODY": melodies.load(_FOLDER / "classic.txt")}
    worlds = {path.stem: melodies.load(path) for path in sorted((_FOLDER / "worlds").glob("*.txt"))}
    return {
        "marble/assets/sounds.py": module_source("Sounds.", sounds),
        "marble/assets/journey_tunes.py": module_source("The worlds' melodies.", {"TUNES": worlds}),
    }
