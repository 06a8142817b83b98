"""The walker and the things, as sprites on a plan."""

import micropython
from micropython import const

from marble.display.sprite import OPAQUE, Sprite
from marble.screensaver.round import MOST_ROCKS
from marble.screensaver.show import CARVING
from marble.screensaver.space import nearest_step, x_of, y_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.chart import Scale
    from marble.screensaver.show import Show
    from marble.screensaver.space import Pose

    Picture = tuple[int, int, bytes]

_HEADINGS = const(16)  # frames of a marker that points


class Markers:
    """Sprites for a plan whose corner is at `left`, `top`. A hidden chart has no rat, and no unseen thing."""

    def __init__(
        self,
        scale: "Scale",
        pictures: "tuple[Picture, Picture, Picture, Picture]",
        left: int = 0,
        top: int = 0,
    ) -> None:
        self._scale, self._left, self._top = scale, left, top
        rock, smiley, rat, walker = pictures
        self._rocks = [Sprite(rock) for _ in range(MOST_ROCKS)]
        self._smiley, self._rat, self._walker = Sprite(smiley), Sprite(rat), Sprite(walker)
        self.sprites = self._rocks + [self._smiley, self._rat, self._walker]

    def update(self, show: "Show") -> None:
        for index in range(MOST_ROCKS):
            self._stand(self._rocks[index], show.rocks[index] if index < len(show.rocks) else 0, show)
        self._stand(self._smiley, show.round.goal, show)
        self._point(self._rat, None if show.chart.is_hidden else show.rat)
        self._point(self._walker, None if show.phase == CARVING else show.camera)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _stand(self, sprite: Sprite, cell: int, show: "Show") -> None:
        if cell and (show.chart.seen[cell] or not show.chart.is_hidden):
            self._put(sprite, x_of(show.round.maze, cell), y_of(show.round.maze, cell), 0)
        else:
            sprite.fade(0)

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _point(self, sprite: Sprite, pose: "Pose | None") -> None:
        if pose is None:
            sprite.fade(0)
        else:
            self._put(sprite, pose.x, pose.y, nearest_step(pose.angle, _HEADINGS))

    @micropython.native  # as bytecode, it would take its frame from the heap
    def _put(self, sprite: Sprite, east: int, south: int, frame: int) -> None:
        x, y = self._left + self._scale.px(east), self._top + self._scale.px(south)
        sprite.place(x - sprite.width // 2, y - sprite.height // 2, frame)
        sprite.fade(OPAQUE)
