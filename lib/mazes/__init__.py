"""Making, solving and measuring grid mazes, alike on CPython and MicroPython.

Only `Maze` and `Random` load with the package. Everything else loads when it is first used.
"""

from mazes.grid import Maze as Maze
from mazes.randomness import Random as Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes.generation import ALGORITHMS as ALGORITHMS
    from mazes.generation import carve as carve
    from mazes.generation import generate as generate
    from mazes.loops import make_island as make_island
    from mazes.measures import Measures as Measures
    from mazes.routes import distances as distances
    from mazes.routes import rings as rings
    from mazes.routes import shortest_route as shortest_route
    from mazes.walkers import LEFT as LEFT
    from mazes.walkers import RIGHT as RIGHT
    from mazes.walkers import Tremaux as Tremaux
    from mazes.walkers import WallFollower as WallFollower
else:
    _HOMES = (
        ("generation", ("ALGORITHMS", "carve", "generate")),
        ("loops", ("make_island",)),
        ("measures", ("Measures",)),
        ("routes", ("distances", "rings", "shortest_route")),
        ("walkers", ("LEFT", "RIGHT", "Tremaux", "WallFollower")),
    )
    __all__ = ["Maze", "Random"] + [name for _, names in _HOMES for name in names]

    def __getattr__(name: str) -> object:
        for module, names in _HOMES:
            if name in names:
                value = globals()[name] = getattr(__import__("mazes." + module, None, None, names), name)
                return value
        raise AttributeError(f"mazes has no {name}")
