"""Cases for the kernels that roll the ball, draw the board and mix the sound. See support/kernels.py."""

from array import array

import mazes
from marble.assets import sounds
from marble.audio.rolling import RollingSound
from marble.audio.sound import Sound
from marble.audio.voice import BATCH, EFFECT_SHAPE, FULL, KNOCK_SHAPE, MELODY_SHAPE, Voice
from marble.display.ball_sprite import Marble
from marble.display.screen import HEIGHT, WIDTH, Screen
from marble.display.sprite import OPAQUE, OWN_COLOURS, Sprite
from marble.display.surface import Surface
from marble.display.woodwork import WALNUT, Painter
from marble.rules.arena import Arena
from marble.rules.physics import Ball
from marble.rules.tilt import DEFAULT_AXES, Tilt, pose


def _noise(random, count, limit=256):
    """Return noise whose period is a prime, so that no two rows of a picture are alike."""
    pattern = bytes(random.below(limit) for _ in range(251))
    return (pattern * (count // len(pattern) + 1))[:count]


def _surface(random, width, height):
    surface = Surface(width, height)
    surface.pixels[:] = _noise(random, len(surface.pixels))
    return surface


def _sprite(random):
    width, height = 1 + random.below(16), 1 + random.below(16)
    data = _noise(random, width * height, OPAQUE + 1) + _noise(random, 2 * width * height)
    sprite = Sprite((width, height, data), OWN_COLOURS if random.below(2) else random.below(1 << 16))
    sprite.fade(OPAQUE if random.below(2) else random.below(OPAQUE + 1))
    return sprite


def copy(random):
    source = _surface(random, 40, 30)
    source.left, source.top = 2 * random.below(20), random.below(40)
    part = Surface(4 + 4 * random.below(5), 1 + random.below(15))
    part.left, part.top = source.left + random.below(21), source.top + random.below(16)
    part.copy(source)
    return part.pixels


def draw_over_every_edge(random):
    surface = _surface(random, 24, 20)
    surface.left, surface.top = random.below(8), random.below(8)
    for _ in range(12):
        sprite = _sprite(random)
        sprite.place(random.below(52) - 18, random.below(48) - 18)
        surface.draw(sprite)
    return surface.pixels


def roll_and_draw_marbles(random):
    surface, tilt = _surface(random, 24, 20), Tilt()
    for material in "steel", "wood", "glass", "gold":
        x, y = random.below(1 << 24), random.below(1 << 24)
        marble = Marble(material, tilt, random.below(30) - (x >> 14), random.below(26) - (y >> 14))
        marble.fade(OPAQUE if random.below(2) else random.below(OPAQUE))
        for _ in range(2):
            tilt.side = random.below(9)
            marble.roll_to(x - random.below(1 << 16), y - random.below(1 << 16))
            surface.draw(marble)
    return surface.pixels


class _Recorder:
    """A stand-in for the LCD."""

    def __init__(self):
        self.sent = []

    def begin(self, *area):
        self.sent.append(area)

    def write(self, pixels):
        self.sent.append(bytes(pixels))

    def show(self, x, y, width, height, pixels):
        self.begin(x, y, width, height)
        self.write(pixels)

    def end(self):
        self.sent.append("end")


def send_moving_sprites(random):
    screen = Screen(_Recorder())
    screen.canvas.pixels[:] = _noise(random, 2 * WIDTH * HEIGHT)
    screen.stale = False
    screen.sprites.extend(_sprite(random) for _ in range(2))
    for _ in range(4):
        near, far = screen.sprites
        near.place(near.x + random.below(7) - 3, near.y + random.below(7) - 3)
        far.place(random.below(WIDTH + 40) - 20, random.below(HEIGHT + 40) - 20)
        screen.update()
    screen.send(random.below(WIDTH) - 60, random.below(HEIGHT) - 20, 100, 30)
    return screen.lcd.sent


def paint_maze(random):
    arena = Arena.sideways(mazes.generate("prim", 7, 9, seed=random.below(1000), loops=random.below(3)))
    surface = Surface(140, 72)
    for _ in Painter(surface, arena, WALNUT, random.below(70), random.below(19)).paint():
        pass
    return surface.pixels


def mix_voices(random):
    """Mix over whatever the block held, at any gain, and across the ends of notes."""
    sound, blocks = Sound(None), []
    voices = (
        Voice(sounds.SOFT, MELODY_SHAPE),
        Voice(sounds.BELL, EFFECT_SHAPE),
        Voice(sounds.WOOD, KNOCK_SHAPE),
    )
    for voice in voices:
        voice.play(((30 + random.below(4970), 1 + random.below(30)), (700, 48)))
    for _ in range(3):
        sound._batch, sound._start, sound._end = _noise(random, 2 * BATCH), 8 * random.below(32), 2 * BATCH
        for voice in voices:
            voice.gain = FULL if random.below(2) else random.below(FULL)
            sound._add(voice)
        blocks.append(bytes(sound._mixture))
    return blocks


def add_rolling(random):
    rolling, block = RollingSound(), bytearray(2 * BATCH)
    rolling._before, rolling._amplitude = random.below(13000), random.below(9000)
    rolling._phase, rolling._step = random.below(1 << 20), random.below(3000)
    rolling.add(4 * random.below(100), 0, 512, _noise(random, 4000), block)
    return block


def tilt_roll_and_listen(random):
    """Roll a ball. A ghost is fair only if it rolls alike on the stick and in the page."""
    arena = Arena.sideways(mazes.generate("prim", 7, 9, seed=random.below(1000), loops=2))
    ball, tilt, rolling, seen = Ball(arena, arena.bottom_left()), Tilt(), RollingSound(), []
    tilt.configure(DEFAULT_AXES, pose((random.below(4000), -3000, 7000)), False, 1 + random.below(5))
    rolling.ball, rolling.gain = ball, FULL
    for _ in range(8):
        tilt.update(array("h", [random.below(1 << 16) - (1 << 15) >> random.below(4) for _ in range(3)]))
        ball.drag = 2 + 10 * random.below(3)
        for _ in range(30):
            ball.step(tilt.x, tilt.y)
            rolling.listen()
        seen.append((ball.x, ball.y, ball.cell, ball.speed_x, ball.speed_y, rolling._step, rolling._before))
    return seen


def fade_a_batch(random):
    sound = Sound(None)
    sound._batch, sound._start, sound._end = _noise(random, 4000), 8 * random.below(100), 1024
    sound._copy(random.below(FULL + 1), random.below(FULL + 1))
    return sound._mixture
