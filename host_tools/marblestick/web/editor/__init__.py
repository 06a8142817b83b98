"""The level editor's page, which also plays the levels that come as links."""

import json
import zlib
from pathlib import Path

from marblestick import staging
from marblestick.journey import for_page
from marblestick.text import catalogue, speaking, tr_in
from marblestick.web import game, own_levels
from marblestick.web.pages import Page, module
from mazes import ALGORITHMS

FOLDER = Path(__file__).parent
_NOT_NEEDED = (
    "marble/assets/journey_levels_",  # The page has their drawings instead.
    "marble/assets/journey_prizes.py",  # A level by itself wins no prize.
    "marble/lab/screens/maze.py",  # The bridge imports Lab, but no trial is run here.
    "marble/lab/screens/result.py",
)
_LOADED_MODES = ("classic", "lab", "journey")  # firmware.js always loads the first two


def page(firmware: staging.Files) -> Page:
    easel = {f"easel/{path.name}": path.read_bytes() for path in sorted(FOLDER.glob("device/*.py"))}
    facts = {"limits": for_page.LIMITS, "looks": for_page.LOOKS, "algorithms": ALGORITHMS}
    needed = {path: firmware[path] for path in firmware if not path.startswith(_NOT_NEEDED)}
    engine = game.engine(needed | for_page.modules() | easel)
    unused = {f"{mode}.bin" for mode in staging.modes(firmware) if mode not in _LOADED_MODES}
    files = {name: engine[name] for name in engine if name not in unused} | {
        "facts.js": module(facts),
        "built_in.zlib": zlib.compress(json.dumps(_built_in()).encode()),
        "qr.js": game.QR_CODES.read("dist/index.mjs"),
        **own_levels.files(),
    }
    return Page(FOLDER, "editor/", files, game.engine_notices(), borrows_from=(game.FOLDER,))


def _built_in() -> dict[str, list[dict[str, object]]]:
    """Return each world's levels by its id, each with its name in every language."""

    def name_in(tag: str, name: str) -> str:
        with speaking(tag):
            return tr_in("level", name)

    return {
        world["id"]: [
            {"level": level, "names": {tag: name_in(tag, level["name"]) for tag in catalogue.tags()}}
            for level in world["levels"]
        ]
        for world in for_page.built_in()
    }
