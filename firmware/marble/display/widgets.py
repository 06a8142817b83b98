"""The pieces that screens are made of."""

from micropython import const

from marble.assets import pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import OWN_COLOURS, Sprite
from marble.display.text import SMALL
from marble.display.text import wrap as wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface

HINTS_TOP = const(119)
_HINT_GAP = const(12)

_stamp = Sprite(pictures.CORNERS)


def stamp(
    surface: "Surface",
    picture: "tuple[int, int, bytes]",
    x: int,
    y: int,
    colour: int = OWN_COLOURS,
    frame: int = 0,
) -> None:
    _stamp.become(picture, colour)
    _stamp.place(x, y, frame)
    surface.draw(_stamp)


def panel(surface: "Surface", x: int, y: int, width: int, height: int, colour: int) -> None:
    """A filled rectangle with round corners."""
    radius = pictures.CORNERS[0]
    surface.shapes.fill_rect(x + radius, y, width - 2 * radius, height, colour)
    surface.shapes.fill_rect(x, y + radius, width, height - 2 * radius, colour)
    for corner in range(4):
        left, top = x + (corner & 1) * (width - radius), y + (corner >> 1) * (height - radius)
        stamp(surface, pictures.CORNERS, left, top, colour, corner)


def hints(surface: "Surface", *parts: "tuple[str, str]", y: int = HINTS_TOP) -> None:
    """Say what the buttons do, in parts such as `("A", "choose")` or `("hold A", "back")`."""
    badge_px = pictures.BADGES[0] + 3
    width = sum(SMALL.width(press[:-1] + action) + badge_px + _HINT_GAP for press, action in parts)
    x = (WIDTH + _HINT_GAP - width) // 2
    for press, action in parts:
        x = SMALL.draw(surface, press[:-1], x, y, colours.FAINT)
        stamp(surface, pictures.BADGES, x, y, colours.ACCENT, "AB".index(press[-1]))
        x = SMALL.draw(surface, action, x + badge_px, y, colours.TEXT) + _HINT_GAP
