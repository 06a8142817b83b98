"""The screensaver's art."""

from marblestick.assets import module_source
from marblestick.assets.screensaver import markers, scenery, things


def modules() -> dict[str, bytes]:
    return {
        "marble/assets/screensaver_scenery.py": module_source(
            "Walls, floor and ceiling.", scenery.constants()
        ),
        "marble/assets/screensaver_things.py": module_source("Things in the 3D maze.", things.constants()),
        "marble/assets/screensaver_markers.py": module_source("Things seen from above.", markers.constants()),
    }
