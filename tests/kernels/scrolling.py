"""The kernels of the scrolling views."""

import io

from marble.display.screen import Screen
from marble.display.scrolling import ScrollingView
from marble.display.sprite import Sprite
from marble.display.surface import Surface
from marble.lab.screens.fog_view import FogView


class _Lcd:
    def __init__(self):
        self.heard = []

    def write(self, pixels):
        self.heard.append(bytes(pixels))

    def begin(self, *area):
        self.heard.append(area)

    def show(self, x, y, width, height, pixels):
        self.begin(x, y, width, height)
        self.write(pixels)

    def end(self):
        pass


def _noise(random, width, height):
    picture = Surface(width, height)
    for index in range(len(picture.pixels)):
        picture.pixels[index] = random.below(256)
    return picture


def sliding(random):
    view = ScrollingView(Screen(_Lcd()), top=129)
    view.screen.stale = False
    view.screen.sprites.append(Sprite((3, 2, bytes([9, 32, 20] * 2)), 0x1234))
    view.look_at(_noise(random, 9, 40))
    for _ in range(12):
        view.y = min(34, max(0, view.y + random.below(13) - 4))
        view.screen.sprites[0].place(116 + random.below(5), 129 + random.below(4))
        view.refresh()
    return view.screen.lcd.heard


def full_width(random):
    view = ScrollingView(Screen(_Lcd()), top=132)
    view.look_at(_noise(random, 250, 5))
    view.x, view.y = random.below(11), random.below(3)
    view.fill_canvas()
    return view.screen.canvas.pixels


def patches(random):
    view = ScrollingView(Screen(_Lcd()), top=115)
    view.look_at(_noise(random, 24, 20))
    view.fill_canvas()
    view.screen.stale = False
    sprite, patch = Sprite((3, 2, bytes([9, 32, 20] * 2)), 0x1234), _noise(random, 5, 4)
    view.screen.sprites.append(sprite)
    for _ in range(20):
        sprite.x, sprite.y, sprite.opacity = 108 + random.below(20), 115 + random.below(18), random.below(4)
        patch.left, patch.top = random.below(19), random.below(16)
        view.show_patch(patch)
        view.send_unsent(patch)
    return view.screen.lcd.heard


def fog_rows(random):
    view = object.__new__(FogView)
    view._board, view._stride = io.BytesIO(_noise(random, 20, 12).pixels), 20
    view._rows = [bytearray(14) for _ in range(5)]
    view._copy_rows(random.below(14), random.below(8))
    return view._rows
