"""The walker and the things, as sprites on a plan."""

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
        self.sprites = self._rocks + [self._smiley, self._rat, self._walker]
        self._turn = 0  # of the screen, under the plan
        self._x = self._y = 0  # where the next sprite goes

    def update(self, show: "Show") -> None:
        if show.rat is None:
            for sprite in self.sprites:
                sprite.fade(0)
            return
        for index in range(ROCKS):
            if index < len(show.rocks):
                self._stand(self._rocks[index], show.rocks[index])
            else:
                self._rocks[index].fade(0)
        self._stand(self._smiley, show.round.goal)
        self._point(self._rat, show.rat.pose())
        self._point(self._walker, show.camera)

    def _stand(self, sprite: Sprite, cell: int) -> None:
        self._locate(centre(column_of(cell)), centre(row_of(cell)))
        self._put(sprite, 0)

    def _point(self, sprite: Sprite, pose: "Glide") -> None:
        self._locate(pose.x, pose.y)
        self._put(sprite, nearest_step(pose.angle + self._turn, HEADINGS))

    def _locate(self, east: int, south: int) -> None:
        self._x, self._y = self._plan.x_of(east), self._plan.y_of(south)

    def _put(self, sprite: Sprite, frame: int) -> None:
        sprite.place(self._x - sprite.width // 2, self._y - sprite.height // 2, frame)
        sprite.fade(OPAQUE)
