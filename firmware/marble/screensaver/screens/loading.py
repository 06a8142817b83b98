"""Loading of the first-person view, in steps so short that the carving goes on meanwhile.

The view is kept once it is loaded. To make it anew would take seconds, and leave megabytes of garbage.
"""

from marble.loop import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from marble.display.screen import Screen
    from marble.screensaver.screens.first_person import FirstPerson

# Each module imports only those before it.
_MODULES = (
    ("marble.assets.screensaver_", "scenery things rock rat signs"),
    ("marble.screensaver.raycaster.", "rays strips walls floor roll billboard overlay view"),
    ("marble.screensaver.screens.", "things small_map hud first_person"),
)


class _Loader:
    def __init__(self) -> None:
        self.first_person: FirstPerson | None = None  # The last step sets it.
        self._steps: Iterator[None] | None = None

    def step(self, screen: "Screen") -> None:
        self._steps = self._steps or self._load(screen)
        heap.collect_if_needed()
        next(self._steps)

    def _load(self, screen: "Screen") -> "Iterator[None]":
        for prefix, names in _MODULES:
            for name in names.split():
                __import__(prefix + name)
                yield
        from marble.screensaver.raycaster.view import View
        from marble.screensaver.screens.first_person import FirstPerson

        view = View(screen.lcd)
        yield
        yield from view.walls.strips.bake()
        self.first_person = FirstPerson(view, screen.canvas)
        yield


loader = _Loader()
