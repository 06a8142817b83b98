"""Calm's kernels."""

from marble import maze_library
from marble.calm.course import Course
from marble.calm.phrases import Variations
from marble.calm.screens.chimes import Chimes
from marble.calm.screens.ruler import Ruler
from marble.display.surface import Surface


def ruler(random):
    number = random.below(2) * random.below(4_000_000)
    course, picture = Course(maze_library.ROWS, number), Surface(30, 40)
    x = number * 221 // 96 * 96 - 8
    Ruler(course).copy_out(x, random.below(2) * random.below(96), 30, 40, picture, 0)
    return course.arena.tiles, picture.pixels


def chimes(random):
    wave = bytes(random.below(32) for _ in range(2048))
    player = Chimes(Variations(random), wave)
    player.set_gain(256)
    player.close()
    for _ in range(2):
        player._wait_ms = 0
        player.advance()
    return player.samples
