"""The show as its camera sees it."""

from marble.screensaver.raycaster.rays import RAYS
from marble.screensaver.screens.hud import Hud
from marble.screensaver.screens.things import Things
from marble.screensaver.show import RISING, ROLLING, SINKING
from marble.screensaver.space import QUARTER, ease

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.screensaver.raycaster.view import View
    from marble.screensaver.show import Show

_STILL_PHASES = (RISING, ROLLING, SINKING)


class FirstPerson:
    def __init__(self, view: "View", canvas: "Surface") -> None:
        self._view = view
        self._things = Things(view)
        self.hud = Hud(view.band, canvas)
        self._still_ms = -1  # when the phase began whose still picture the view has

    def begin(self, show: "Show", language: str) -> None:
        """Forget all that was on the screen, for another show or after a menu."""
        self._still_ms = -1
        self._things.speak(language)
        self.hud.begin(show)

    def frame(self, show: "Show", rotation: int) -> None:
        view = self._view
        view.aim(show.camera, show.round.maze, show.chart.seen)
        self._things.add_to_view(show)
        view.standing, view.is_rolling = show.standing(), show.phase == ROLLING
        if show.phase in _STILL_PHASES and show.began_ms() != self._still_ms:
            self._keep_still(show)  # This takes so long that the frame must end.
            return
        if view.is_rolling:
            view.roll.turn_to(2 * QUARTER * ease(show.progress()) >> 12)
        view.send(rotation, show.upside_down, self.hud.overlays)

    def look_around(self, show: "Show") -> None:
        """Mark on the chart what the camera sees, and paint nothing."""
        self._view.aim(show.camera, show.round.maze, show.chart.seen)
        self._view.rays.cast(0, RAYS - 1, 1)
        self._still_ms = -1

    def _keep_still(self, show: "Show") -> None:
        self._still_ms = show.began_ms()
        if show.phase == ROLLING:
            self._view.keep_picture()
        else:
            self._view.keep_floor()
