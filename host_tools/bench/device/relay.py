"""The relay stands where the simulator has its Stick model, and passes each call on to CPython."""

from .link import Calls, ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Relay(Calls):
    def pin_irq(self, pin: int, handler: object) -> None:
        """The rig presses buttons only between frames, where the firmware sees them without an interrupt."""

    def __getattr__(self, name: str) -> "Any":
        return Far((name,))


class Far:
    """This stands for the Stick model, or its part at `path`. Plain values are copied across."""

    def __init__(self, path: tuple[str, ...] = ()) -> None:
        object.__setattr__(self, "_path", path)

    def __getattr__(self, name: str) -> "Any":
        found = ask("get", self._path + (name,))
        return found[0] if found else Far(self._path + (name,))

    def __setattr__(self, name: str, value: object) -> None:
        ask("set", self._path + (name,), value)

    def __call__(self, *arguments: object) -> "Any":
        return ask("call", self._path, arguments)
