"""Sprites: pictures with smooth edges, at a place on the screen."""

from micropython import const

OWN_COLOURS = const(-1)
SHADED = const(-2)  # The sprite is a `Marble`, which has tables of colours.
OPAQUE = const(32)


class Sprite:
    """A picture at a place. A picture is `(width, height, data)`, with its frames in order in `data`.

    A frame is a byte a pixel of coverage, from 0 to `OPAQUE`, and is drawn in `colour`. With `OWN_COLOURS`
    two more planes follow in each frame: the high and the low byte of each pixel's RGB565.
    """

    def __init__(self, picture: "tuple[int, int, bytes]", colour: int = OWN_COLOURS) -> None:
        self.become(picture, colour)
        self.x = self.y = 0
        self.offset = 0  # of the frame, in `data`
        self.opacity = OPAQUE
        # For the screen: whether it shows this sprite as it is now, and where it last showed it.
        self.changed = False
        self.shown_x = self.shown_y = 0

    def become(self, picture: "tuple[int, int, bytes]", colour: int) -> None:
        self.width, self.height, self.data = picture
        self.colour = colour
        self.frame_bytes = self.width * self.height * (3 if colour == OWN_COLOURS else 1)

    def place(self, x: int, y: int, frame: int = 0) -> None:
        offset = frame * self.frame_bytes
        if x != self.x or y != self.y or offset != self.offset:
            self.x = x
            self.y = y
            self.offset = offset
            self.changed = self.changed or self.opacity > 0

    def mark_shown(self) -> None:
        """Note that the LCD shows the sprite as it is now."""
        self.changed = False
        self.shown_x = self.x
        self.shown_y = self.y

    def fade(self, opacity: int) -> None:
        """Set the opacity. 0 hides the sprite."""
        if opacity != self.opacity:
            self.opacity = opacity
            self.changed = True
