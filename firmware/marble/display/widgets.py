"""The pieces that screens are made of."""

from micropython import const

from marble.assets import pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import OWN_COLOURS, Sprite
from marble.display.text import SMALL
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface

HINTS_TOP = const(119)
_HINT_GAP = const(12)
_LEAST_GAP = const(4)

shown_hints: "list[tuple[int, int, int, int, str]]" = []  # Each has its four edges and its press.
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
    """Draw a filled rectangle with round corners."""
    radius = pictures.CORNERS[0]
    surface.shapes.fill_rect(x + radius, y, width - 2 * radius, height, colour)
    surface.shapes.fill_rect(x, y + radius, width, height - 2 * radius, colour)
    for corner in range(4):
        left, top = x + (corner & 1) * (width - radius), y + (corner >> 1) * (height - radius)
        stamp(surface, pictures.CORNERS, left, top, colour, corner)


def hints(surface: "Surface", *parts: "tuple[str, str]", y: int = HINTS_TOP) -> None:
    """Show what the buttons do. A part is "A", "B", "hold A" or "hold B", and the words for it."""
    # Translators: {button} is a small picture of button A or B. This must be very short.
    before, after = tr("hold {button}").split("{button}")
    texts = [(before, after + action) if len(press) > 1 else ("", action) for press, action in parts]
    badge_px = pictures.BADGES[0] + 3
    width = sum(SMALL.width(first) + badge_px + SMALL.width(second) for first, second in texts)
    gap = max(_LEAST_GAP, min(_HINT_GAP, (WIDTH - width) // len(parts)))
    x = (WIDTH - width - gap * (len(parts) - 1)) // 2
    for (press, _), (first, second) in zip(parts, texts):
        badge_left = SMALL.draw(surface, first, x, y, colours.FAINT)
        stamp(surface, pictures.BADGES, badge_left, y, colours.ACCENT, "AB".index(press[-1]))
        end = SMALL.draw(surface, second, badge_left + badge_px, y, colours.TEXT)
        shown_hints.append((x, y, end, y + SMALL.height, press))
        x = end + gap
