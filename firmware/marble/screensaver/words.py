"""The screensaver's words, which are translated when they are drawn."""

from marble.screensaver.round import TREMAUX
from marble.screensaver.show import ARRIVED, CARVED, CARVING, NOTICING, ROLLING, SINKING, TOUCHING
from marble.text import later, tr
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.show import Show

VIEWS = (later("View: first person"), later("View: with a map"), later("View: from above"))

_CARVING = later("Carve on, and back up when stuck")
_ISLAND = later("Loops put the smiley on an island")
_PERFECT = later("No loops: it is all one wall")
# Translators: The walker now follows the wall with its other hand.
_ROCK = later("A rock! Change hands")
_CIRCLED = later("Full circle: the goal is on an island")
_FOUND = later("Found it!")
# Translators: Tremaux is the inventor of a method that marks each passage.
_TREMAUX = later("Tremaux: no passage more than twice")
_ONE_WALL = later("One wall, so it passes every cell")
_LEFT_HAND = later("Left hand on the wall")
_RIGHT_HAND = later("Right hand on the wall")


def button_hints() -> "tuple[tuple[str, str], ...]":
    return ("A", tr("next")), ("B", tr("view")), ("hold A", tr("menu"))


def caption(show: "Show", from_above: bool) -> str:
    phase = show.phase
    if phase == CARVING:
        return _CARVING
    if phase == CARVED:
        return _ISLAND if show.round.has_island else _PERFECT
    if TOUCHING <= phase <= ROLLING:
        return _ROCK
    if phase == NOTICING:
        return _CIRCLED
    if ARRIVED <= phase <= SINKING:
        return _FOUND
    hand = show.hand()
    if hand == TREMAUX:
        return _TREMAUX
    if from_above and not show.round.has_island:
        return _ONE_WALL
    return _LEFT_HAND if hand == LEFT else _RIGHT_HAND
