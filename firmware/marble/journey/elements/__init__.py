"""Every kind of element. Drawings, the run, the screen and the autopilot all go by this list."""

from marble.journey.element import Element, Floor
from marble.journey.elements.bumper import Bumper
from marble.journey.elements.checkpoint import Checkpoint
from marble.journey.elements.fan import Fan
from marble.journey.elements.gem import EdgeGem, Gem
from marble.journey.elements.hole import Hole
from marble.journey.elements.ice import Ice
from marble.journey.elements.lock import Gate, Key
from marble.journey.elements.magnet import Magnet
from marble.journey.elements.pin import Pin
from marble.journey.elements.sand import Sand
from marble.journey.elements.slider import Rail, Slider
from marble.journey.elements.switch import Door, Switch
from marble.journey.elements.timed_gate import TimedGate
from marble.journey.elements.turnstile import Turnstile

KINDS: "tuple[type[Element], ...]" = (
    Hole,
    Checkpoint,
    Key,
    Gate,
    Ice,
    Sand,
    Bumper,
    Pin,
    Fan,
    Magnet,
    Slider,
    Rail,
    Turnstile,
    TimedGate,
    Switch,
    Door,
    Gem,
    EdgeGem,
)
FLOORS = tuple(kind for kind in KINDS if issubclass(kind, Floor))

_BY_SYMBOL = {(symbol, kind.stands_on): kind for kind in KINDS for symbol in kind.symbols}


def kind_of(symbol: str, stands_on: int) -> "type[Element]":
    """Return the kind of element that a symbol stands for, or raise KeyError."""
    return _BY_SYMBOL[symbol, stands_on]
