"""The show's captions, which are translated when they are drawn."""

from marble.screensaver.guide import TREMAUX
from marble.screensaver.show import ARRIVED, CARVED, CARVING, NOTICING, TOUCHING
from marble.text import later
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.show import Show

VIEWS = (later("View: first person"), later("View: with a map"), later("View: from above"))
INVITATION = later("Tilt to walk it yourself")
STEERING = later("Tilt: ahead walks, sideways turns")
NEW_POSE = later("This tilt is flat now")
SHAKEN = later("Hold it still")
# Translators: Tremaux is the inventor of a method that marks each passage.
_TREMAUX = later("Tremaux: no passage more than twice")

_CARVING = later("Carve on, and back up when stuck")
_READY = later("Your turn: find the smiley")
_ISLAND = later("Loops put the smiley on an island")
_PERFECT = later("No loops: it is all one wall")
# Translators: The walker now follows the wall with its other hand.
_ROCK = later("A rock! Change hands")
_TURNED_OVER = later("A rock turns the world over")
_CIRCLED = later("Full circle: the goal is on an island")
_FOUND = later("Found it!")
_ONE_WALL = later("One wall, so it passes every cell")
_LEFT_HAND = later("Left hand on the wall")
_RIGHT_HAND = later("Right hand on the wall")


def method(hand: int) -> str:
    return _TREMAUX if hand == TREMAUX else _LEFT_HAND if hand == LEFT else _RIGHT_HAND


def caption(show: "Show", from_above: bool) -> str:
    """Return what there is to say. While the player walks, that is nothing."""
    phase = show.phase
    if phase >= ARRIVED:
        return _FOUND
    if phase >= TOUCHING:
        return _TURNED_OVER if show.is_steered else _ROCK
    if show.is_steered:
        return "" if show.origin_cell else _READY
    if phase == CARVING:
        return _CARVING
    if phase == CARVED:
        return _ISLAND if show.round.has_island else _PERFECT
    if phase == NOTICING:
        return _CIRCLED
    return _ONE_WALL if from_above and not show.round.has_island else method(show.guide.hand)
