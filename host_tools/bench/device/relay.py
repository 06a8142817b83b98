"""The relay, which takes the place of the Stick model and passes each call on to CPython."""

from .link import Calls, ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Relay(Calls):
    def pin_irq(self, pin: int, handler: object) -> None:
        """Do nothing: the rig has no interrupts, so the firmware sees a button only by polling it."""

    def __getattr__(self, name: str) -> "Any":
        return Far((name,))


class Far:
    """The Stick model, or its part at `path`, seen from the interpreter. Plain values are copied across."""

    def __init__(self, path: tuple[str, ...] = ()) -> None:
        object.__setattr__(self, "_path", path)

    def __getattr__(self, name: str) -> "Any":
        found = ask("get", self._path + (name,))
        return found[0] if found else Far(self._path + (name,))

    def __setattr__(self, name: str, value: object) -> None:
        ask("set", self._path + (name,), value)

    def __call__(self, *arguments: object) -> "Any":
        return ask("call", self._path, arguments)
