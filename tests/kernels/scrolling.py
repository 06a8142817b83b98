"""The kernel of the scrolling view."""

from marble.display.scrolling import Backdrop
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
