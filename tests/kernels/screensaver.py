"""Cases for the screensaver's kernels. See support/kernels.py."""

from marble.assets import screensaver_things as things
from marble.display.surface import Surface
from marble.screensaver.band import Band
from marble.screensaver.billboard import Billboard
from marble.screensaver.floor import paint_floor
from marble.screensaver.glide import CELL, ONE, Glide
from marble.screensaver.lens import LONGEST_REACH, WALL_PX, start_of
from marble.screensaver.overlay import Overlay
from marble.screensaver.rays import LAYERS, RAYS, Rays
from marble.screensaver.roll import Roll
from marble.screensaver.round import Round
from marble.screensaver.show import WALKING, Show
from marble.screensaver.things import Things
from marble.screensaver.walls import Walls

_PATTERN = bytes(range(251))  # a prime length, so that no two columns are alike
_made = []


def _patterned(pixels):
    for at in range(0, len(pixels) - 251, 251):
        pixels[at : at + 251] = _PATTERN


def _parts():
    """Make them only once, as they are large."""
    if not _made:
        rays, band, still = Rays(), Band(10), Band(240)
        walls = Walls(rays, len(band.pixels), bytearray(2 * start_of(LONGEST_REACH + 1)))
        _patterned(walls.strips.pixels)
        _patterned(still.pixels)
        _made.extend((rays, band, still, walls))
    return _made


def _look(random, rays, layers):
    played = Round(random.below(1000), True)
    for _ in played.carving:
        pass
    played.furnish()
    camera = Glide(1000)
    camera.begin(played.moves[random.below(len(played.moves))])
    camera.seek(random.below(camera.duration_ms))
    rays.cast(camera, played.maze, layers)


def walls_and_floor(random):
    rays, band, still, walls = _parts()
    _look(random, rays, LAYERS)
    walls.choose(LAYERS * RAYS)
    band.top = 10 * random.below(24)
    walls.paint(band)
    paint_floor(0, 0, band, rays.fan, walls.columns, 67)
    standing = bytes(band.pixels)
    walls.paint_sunk(band, still, LAYERS, random.below(ONE))
    return rays.hits, walls.columns, standing, band.pixels


def billboard(random):
    """Paint one before the wall ahead and to one side, so that other walls hide parts of it."""
    rays, band = Rays(), Surface(135, 30)
    _look(random, rays, 1)
    wall_depth = 8 * WALL_PX * CELL // (rays.hits[RAYS // 2] >> 13)
    depth = max(CELL // 4, wall_depth * (5 + random.below(5)) // 10)
    aside = random.below(CELL // 3) - CELL // 6
    rat = Billboard(things.RAT, CELL // 2, random.below(depth // 2) - depth // 4)
    rat.x = rays.x + (rays.ahead_x * depth - rays.ahead_y * aside) // CELL
    rat.y = rays.y + (rays.ahead_y * depth + rays.ahead_x * aside) // CELL
    rat.frame = random.below(2 * things.RAT_VIEWS)
    assert rat.project(rays, ONE)
    band.top = (rat.left + rat.right) // 2 - random.below(30)
    rat.paint(band, rays)
    assert any(band.pixels)
    return band.pixels


def things_in_view(random):
    """Paint them from the start, where the sign is ahead."""
    rays, band = Rays(), Surface(135, 240)
    show = Show(Round(random.below(1000), False))
    while show.phase != WALKING:
        show.advance(250)
    show.camera.seek(random.below(200))
    rays.cast(show.camera, show.round.maze, 1)
    in_view = Things(rays)
    in_view.arrange(show)
    in_view.paint(band)
    return band.pixels


def roll(random):
    _, band, still, _ = _parts()
    turner = Roll(still)
    turner.turn_to(random.below(513))
    band.top = 230 * random.below(2)  # at the sides, where it comes nearest to the picture's edge
    turner.paint(band)
    return band.pixels


def overlay(random):
    band, sign = Surface(135, 30), Overlay(105, random.below(100), 30, 5 + random.below(26), 2)
    sign.margin = random.below(5)
    sign.attach(band)
    _patterned(sign.surface.pixels)
    sign.prepare(bool(random.below(2)))
    band.top = 95 + random.below(20)
    sign.paint(band)
    return band.pixels
