"""A pin: a post that stands alone, which the ball glances off."""

from marble.journey.element import Element
from marble.journey.level import CORNER


class Pin(Element):
    symbols = "*"
    legend = "pin, at a corner between cells"
    picture = "pin"
    stands_on = CORNER
    solid = True
