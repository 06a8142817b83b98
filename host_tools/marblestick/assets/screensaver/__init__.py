"""The maker of the 3D maze's art."""

from marblestick.assets.screensaver import markers, scenery, things
from marblestick.building.constants import module_source


def modules() -> dict[str, bytes]:
    drawn = things.constants()
    # The two largest pictures have modules of their own, so that each loads within a frame.
    rock, rat = drawn.pop("ROCK"), drawn.pop("RAT")
    files = {
        "scenery": module_source("Walls, floor and ceiling.", scenery.constants()),
        "things": module_source("Things in the 3D maze.", drawn),
        "rock": module_source("The rock in the 3D maze.", {"ROCK": rock}),
        "rat": module_source("The rat in the 3D maze.", {"RAT": rat}),
        "markers": module_source("Things seen from above.", markers.constants()),
    }
    return {f"marble/assets/screensaver_{name}.py": source for name, source in files.items()}
