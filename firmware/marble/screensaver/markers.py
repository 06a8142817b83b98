"""The walker and the things, as sprites on a plan."""

from micropython import const

from marble.screensaver.glide import QUARTER, centre
from marble.screensaver.round import MOST_ROCKS, column_of, row_of
from marble.sprite import OPAQUE, Sprite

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
        self._rocks = [Sprite(rock) for _ in range(MOST_ROCKS)]
        self._smiley, self._rat, self._walker = Sprite(smiley), Sprite(rat), Sprite(walker)
        self.sprites = self._rocks + [self._smiley, self._rat, self._walker]
        self._turn = 0  # of the screen, under the plan

    def update(self, show: "Show") -> None:
        if not show.rat:
            for sprite in self.sprites:
                sprite.fade(0)
            return
        for index in range(MOST_ROCKS):
            if show.rock_size(index):
                self._stand(self._rocks[index], show.round.rocks[index])
            else:
                self._rocks[index].fade(0)
        self._stand(self._smiley, show.round.goal)
        self._point(self._rat, show.rat.pose)
        self._point(self._walker, show.camera)

    def _stand(self, sprite: Sprite, cell: int) -> None:
        x, y = self._plan.x_of(centre(column_of(cell))), self._plan.y_of(centre(row_of(cell)))
        self._put(sprite, x, y, 0)

    def _point(self, sprite: Sprite, pose: "Glide") -> None:
        frame = ((pose.angle + self._turn) * HEADINGS + 2 * QUARTER) // (4 * QUARTER) % HEADINGS
        self._put(sprite, self._plan.x_of(pose.x), self._plan.y_of(pose.y), frame)

    def _put(self, sprite: Sprite, x: int, y: int, frame: int) -> None:
        sprite.place(x - sprite.width // 2, y - sprite.height // 2, frame)
        sprite.fade(OPAQUE)
