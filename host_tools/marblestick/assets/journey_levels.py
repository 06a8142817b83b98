"""Journey's levels, packed from their drawings."""

from marblestick.assets import module_source
from marblestick.errors import UserError
from marblestick.journey import drawings, worlds
from marblestick.journey.own_world import own_module


def modules() -> dict[str, bytes]:
    marks = worlds.stored_marks()

    def listing(drawing: drawings.Drawing) -> worlds.Listing:
        if drawing.name not in marks:
            raise UserError(f"{drawing.path} has no medal marks yet: run `marblestick level marks`")
        return worlds.listing(drawing.name, drawings.level_of(drawing), marks[drawing.name], "journey")

    packed = tuple(
        (world.name, world.palette, tuple(map(listing, world.drawings()))) for world in worlds.WORLDS
    )
    levels = module_source("Journey's levels.", {"WORLDS": packed})
    return {"marble/assets/journey_levels.py": levels, **own_module([])}
