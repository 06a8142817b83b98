"""Journey's levels, packed from their drawings: an index, and a module for each world."""

from marblestick.building.constants import module_source
from marblestick.errors import UserError
from marblestick.journey import drawings, worlds


def modules() -> dict[str, bytes]:
    marks = worlds.stored_marks()

    def listing(drawing: drawings.Drawing) -> tuple[object, ...]:
        if drawing.name not in marks:
            raise UserError(f"{drawing.path} has no medal marks yet: run `marblestick level marks`")
        key, level = worlds.medal_key(drawing.name, "journey"), drawing.level
        return drawing.name, key, marks[drawing.name], level.content, level.width, level.height, level.gem

    files, index = {}, []
    for world in worlds.WORLDS:
        listings = tuple(map(listing, world.drawings()))
        files[f"marble/assets/journey_levels_{world.id}.py"] = module_source(world.name, {"LEVELS": listings})
        index.append((world.id, world.name, tuple(item[1] for item in listings)))
    return files | {
        "marble/assets/journey_levels.py": module_source("Journey's worlds.", {"WORLDS": tuple(index)})
    }
