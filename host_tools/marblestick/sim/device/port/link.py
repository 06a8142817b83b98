"""What the stand-in modules are connected to."""

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..models.stick import Stick

stick: "Stick"

# What waits in standard input.
typed: "deque[int]" = deque((), 4096)  # noqa: RUF037 - MicroPython's deque takes no keywords
