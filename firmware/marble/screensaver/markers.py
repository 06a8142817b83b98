"""The walker and the things, as sprites on a plan."""

import micropython
from micropython import const

from marble.display.sprite import OPAQUE, Sprite
from marble.screensaver.glide import centre, nearest_step
from marble.screensaver.round import ROCKS, column_of, row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.glide import Glide
    from marble.screensaver.plan import Plan
    from marble.screensaver.show import Show

    Picture = tuple[int, int, bytes]

HEADINGS = const(16)  # frames of a marker that points


class Markers:
    def __init__(self, plan: "Plan", pictures: "tuple[Picture, Picture, Picture, Picture]") -> None:
        self._plan = plan
        rock, smiley, rat, walker = pictures
        self._rocks = [Sprite(rock) for _ in range(ROCKS)]
        self._smiley, self._rat, self._walker = Sprite(smiley), Sprite(rat), Sprite(walker)
        self.standing, self.moving = self._rocks + [self._smiley], [self._rat, self._walker]
        self.sprites = self.standing + self.moving
        self.turn = 0  # of the surface that they are drawn on, against the plan: none, or a quarter
        self._show: Show | None = None
        self._placed = -1  # the rocks and the turn, when the things that stand still were last placed

    def update(self, show: "Show") -> None:
        if show.rat is None:
            for sprite in self.sprites:
                sprite.fade(0)
            return
        if show is not self._show or len(show.rocks) + self.turn != self._placed:
            self._stand_all(show)
        self._point(self._rat, show.rat.pose())
        self._point(self._walker, show.camera)

    def _stand_all(self, show: "Show") -> None:
        self._show, self._placed = show, len(show.rocks) + self.turn
        for index in range(ROCKS):
            if index < len(show.rocks):
                self._stand(self._rocks[index], show.rocks[index])
            else:
                self._rocks[index].fade(0)
        self._stand(self._smiley, show.round.goal)

    def _stand(self, sprite: Sprite, cell: int) -> None:
        self._put(sprite, centre(column_of(cell)), centre(row_of(cell)), 0)

    def _point(self, sprite: Sprite, pose: "Glide") -> None:
        self._put(sprite, pose.x, pose.y, nearest_step(pose.angle + self.turn, HEADINGS))

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _put(self, sprite: Sprite, east: int, south: int, frame: int) -> None:
        x, y = self._plan.x_of(east), self._plan.y_of(south)
        if self.turn > 0:
            x, y = self._plan.height - y, x
        elif self.turn:
            x, y = y, self._plan.width - x
        sprite.place(x - sprite.width // 2, y - sprite.height // 2, frame)
        sprite.fade(OPAQUE)
