"""Cases for the 3D maze's kernels. See support/kernels.py."""

from marble.assets import screensaver_things as things
from marble.assets.screensaver_rat import RAT
from marble.display.surface import Surface
from marble.screensaver.chart import Chart, Scale
from marble.screensaver.raycaster.billboard import Billboard, by_light
from marble.screensaver.raycaster.lens import WALL_PX
from marble.screensaver.raycaster.overlay import Overlay
from marble.screensaver.raycaster.rays import LAYERS, RAYS
from marble.screensaver.raycaster.view import View
from marble.screensaver.round import SMALL, Round
from marble.screensaver.screens import plan
from marble.screensaver.show import WALKING, Show
from marble.screensaver.space import CELL, ONE

_PATTERN = bytes(range(251))  # a prime length, so that no two columns are alike
_made = []


def _patterned(pixels):
    for at in range(0, len(pixels) - 251, 251):
        pixels[at : at + 251] = _PATTERN


def _view():
    """Make it only once, as it is large."""
    if not _made:
        _made.append(View(None))
        list(_made[0].walls.strips.bake())
        _patterned(_made[0]._still.pixels)
    _patterned(_made[0].band.pixels)
    return _made[0]


def _show(random):
    played = Round(random.below(1000), True, SMALL)
    show = Show(played, Chart(played.maze, 5, 1))
    while show.phase != WALKING:
        show.advance(4000)
    show.advance(random.below(4000))
    return show


def _aimed(random):
    view, show = _view(), _show(random)
    view.aim(show.camera, show.round.maze, show.chart.seen)
    return view, show


def walls_and_floor(random):
    view, show = _aimed(random)
    view.rays.cast(0, RAYS - 1, LAYERS)
    view.walls.choose(0, LAYERS * RAYS - 1)
    view.band.top = 30 * random.below(8)
    view.walls.paint_sunk(view.band, view._still, LAYERS, random.below(ONE))
    sunk = bytes(view.band.pixels)
    view._paint_maze(view.band)
    return view.rays.hits, view.walls.columns, show.chart.seen, sunk, view.band.pixels


def billboard(random):
    """Paint one before the wall ahead and to one side, so that other walls hide parts of it."""
    view, band = _aimed(random)[0], Surface(135, 30)
    rays = view.rays
    rays.cast(0, RAYS - 1, 1)
    wall_depth = 8 * WALL_PX * CELL // (rays.hits[RAYS // 2] >> 13)
    depth = max(CELL // 4, wall_depth * (5 + random.below(5)) // 10)
    aside = random.below(CELL // 3) - CELL // 6
    rat = Billboard(RAT, by_light(things.PALETTES), CELL // 2, random.below(depth // 2) - depth // 4)
    rat.x = rays.x + (rays.ahead_x * depth - rays.ahead_y * aside) // CELL
    rat.y = rays.y + (rays.ahead_y * depth + rays.ahead_x * aside) // CELL
    rat.frame = random.below(2 * things.RAT_VIEWS)
    view.add(rat, ONE)
    band.top = (rat.left + rat.right) // 2 - random.below(30)
    view._paint_billboards(band)
    assert any(band.pixels)
    return band.pixels


def roll(random):
    view = _view()
    view.roll.turn_to(random.below(513))
    view.band.top = 210 * random.below(2)  # at the sides, where it comes nearest to the picture's edge
    view.roll.paint(view.band)
    return view.band.pixels


def overlay(random):
    band = Surface(135, 30)
    sign = Overlay(Surface(30, 5 + random.below(26)), band, 105, random.below(100), 2)
    sign.margin = random.below(5)
    _patterned(sign.surface.pixels)
    sign.show(bool(random.below(2)))
    band.top = 95 + random.below(20)
    sign.paint(band)
    return band.pixels


def chart(random):
    drawn, surface = _show(random).chart, Surface(20, 20)
    drawn.is_hidden = bool(random.below(2))
    for tile in range(len(drawn.seen)):
        drawn.seen[tile] = random.below(2)
    surface.left, surface.top = random.below(4), random.below(4)
    scale = Scale(drawn.maze, 7, 1) if random.below(3) == 0 else drawn.scale
    plan.paint_tiles(drawn, scale, surface, 1, 1, 2 + random.below(10), 2 + random.below(10))
    plan.paint_ink(drawn, surface, 4, 4, 1 + random.below(16), 1 + random.below(16))
    return surface.pixels
