"""A `Surface` on its side: each of its rows is a column of the screen, from the floor up.

Its `top` is the first such column. That is the order in which the LCD takes pixels in a portrait rotation.
"""

from marble.display.screen import HEIGHT
from marble.display.surface import Surface


class Band(Surface):
    def __init__(self, columns: int) -> None:
        super().__init__(HEIGHT, columns)
        # One index reaches all four pixels of a square through these, which saves the kernels three sums.
        pixels = memoryview(self.pixels)
        self.square = self.pixels, pixels[2:], pixels[2 * HEIGHT :], pixels[2 * HEIGHT + 2 :]
