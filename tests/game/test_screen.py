"""Whatever is sent in pieces adds up to the picture that plain blending gives."""

import random

import numpy as np

from support import probe


def test_areas_of_any_shape_reach_the_glass_and_nothing_else_does(start):
    sim, chance = start(), random.Random(3)
    probe.name_inside(sim, screen="screen")
    sim.exec("screen.clear(0); screen.update()")
    expected = np.zeros((135, 240), bool)
    areas = [
        (0, 0, 1, 135),
        (239, 134, 1, 1),
        (-5, -5, 9, 9),
        (236, 1, 40, 400),
        (240, 0, 8, 8),
        (0, 135, 8, 8),
    ]
    areas += [[chance.randrange(-20, limit) for limit in (250, 140, 60, 60)] for _ in range(40)]
    for x, y, width, height in areas:
        if width > 0 and height > 0:
            expected[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)] = True
            sim.exec(f"screen.canvas.shapes.fill_rect({x}, {y}, {width}, {height}, 0xFFFF)")
            sim.exec(f"screen.send({x}, {y}, {width}, {height})")
    assert (np.asarray(sim.screen()).all(axis=2) == expected).all()


def test_blending_agrees_with_plain_arithmetic(start):
    sim, chance = start(boot=False), random.Random(4)
    sim.exec("from marble.display.sprite import Sprite")
    sim.exec("from marble.display.surface import Surface; dot = Surface(1, 1)")

    def swapped(colour):
        return colour >> 8 | (colour & 255) << 8

    for _ in range(150):
        under, over, cover = chance.getrandbits(16), chance.getrandbits(16), chance.choice([32, *range(33)])
        own = bytes([cover]) + over.to_bytes(2)
        sprite = chance.choice([f"(1, 1, {own})", f"(1, 1, {own[:1]}), {swapped(over)}"])
        sim.exec(f"dot.shapes.fill({swapped(under)}); dot.draw(Sprite({sprite}))")
        found = int.from_bytes(sim.eval("bytes(dot.pixels)"))
        for shift, mask in (11, 31), (5, 63), (0, 31):
            exact = ((over >> shift & mask) * cover + (under >> shift & mask) * (32 - cover)) / 32
            assert abs((found >> shift & mask) - exact) <= 0.5
