"""What the screensaver says. It is all bytes, which are drawn without allocating."""

from marble.screensaver.round import TREMAUX
from marble.screensaver.show import ARRIVED, CARVED, CARVING, NOTICING, ROLLING, SINKING, TOUCHING
from mazes import LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.screensaver.show import Show

HINTS = (("A", "next"), ("B", "view"), ("hold A", "menu"))
VIEWS = (b"View: first person", b"View: with a map", b"View: from above")


def caption(show: "Show", from_above: bool) -> bytes:
    phase = show.phase
    if phase == CARVING:
        return b"Carve on, and back up when stuck"
    if phase == CARVED:
        return (
            b"Loops put the smiley on an island" if show.round.has_island else b"No loops: it is all one wall"
        )
    if TOUCHING <= phase <= ROLLING:
        return b"A rock! Change hands"
    if phase == NOTICING:
        return b"Full circle: the goal is on an island"
    if ARRIVED <= phase <= SINKING:
        return b"Found it!"
    hand = show.hand()
    if hand == TREMAUX:
        return b"Tremaux: no passage more than twice"
    if from_above and not show.round.has_island:
        return b"One wall, so it passes every cell"
    return b"Left hand on the wall" if hand == LEFT else b"Right hand on the wall"
