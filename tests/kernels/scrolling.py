"""The kernels of the scrolling view."""

from marble.display.screen import Screen
from marble.display.scrolling import Backdrop, ScrollingView
from marble.display.sprite import Sprite
from marble.display.surface import Surface


def backdrop(random):
    picture = Surface(20, 12)
    for index in range(len(picture.pixels)):
        picture.pixels[index] = random.below(256)
    kept = Backdrop()
    kept.load(picture)
    kept.paste(random.below(17), random.below(10), [bytes([random.below(256)]) * 8 for _ in range(3)])
    rows = [bytearray(14) for _ in range(5)]
    kept.copy(random.below(14), random.below(8), rows)
    return rows


def sprite_in_patch(random):
    view = ScrollingView(Screen(None), None, 20)
    sprite, patch = Sprite((9, 7, b"")), Surface(16, 12)
    view.screen.sprites.append(sprite)
    view._x = view._y = 15
    found = []
    for _ in range(60):
        sprite.x, sprite.y, sprite.opacity = random.below(40), random.below(40), random.below(4)
        found.append(view._has_sprite(patch))
    return found
