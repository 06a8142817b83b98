"""Ice and sand, which look the same in every world. A fringe hides the straight edge of each patch.

Both are pale, because the glass ball is hard to see on a middle grey.
"""

from PIL import Image

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.texture import Grid, X, Y, noise, ramp, scatter, spots, stones


def ice() -> Grid:
    sheets = stones(1, 3)
    gleam = noise(2, 12, 1)[0][(X + Y) % len(X)]
    light = 0.2 * sheets.tone + 0.3 * gleam + 0.45 * (sheets.inside < 0.4)
    picture = ramp(light, 0x88C0F0, 0xA8D8FC, 0xE0F8FF)
    return scatter(picture, spots(3, 3)[::2], "...w ..w. .w.. w...", {"w": 0xFFFFFF})


def sand() -> Grid:
    ripples = abs((Y + 3 * noise(4, 5, 3)) % 6.8 - 3.4) / 3.4 - 0.5
    picture = ramp(0.7 * ripples + 0.4 * noise(5), 0xC09850, 0xE0B868, 0xF8D890)
    return scatter(picture, spots(6, 5), "d", {"d": 0xA07838})


def ice_fringe() -> Image.Image:
    shards = 0, 3, 2.5, 0.4, 5.5, 1.8, 9, 0, 12, 1.8, 15, 3, 12.5, 5.6, 9.5, 4.2, 6.5, 6, 3.5, 4.2
    return Sketch(15, 6).polygon(shards, 0xACDCFCFF).image()


def sand_fringe() -> Image.Image:
    sketch = Sketch(15, 6)
    for x, y, radius in (1.5, 3, 1.2), (4.5, 2.6, 2.4), (7.5, 3.3, 1.7), (10.5, 3.3, 2.5), (13.5, 3, 1.2):
        sketch.disc(x, y, radius, 0xE0B868FF)
    return sketch.image()


GROUNDS = {"ice": (ice, ice_fringe), "sand": (sand, sand_fringe)}
