"""Lab's kernel."""

from marble.display.surface import Surface
from marble.lab.view import Backdrop


def backdrop(random):
    picture = Surface(20, 12)
    for index in range(len(picture.pixels)):
        picture.pixels[index] = random.below(256)
    rows = [bytearray(14) for _ in range(5)]
    Backdrop(picture).copy(random.below(14), random.below(8), rows)
    return rows
