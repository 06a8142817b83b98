"""What the stand-in modules are connected to."""

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..models.stick import Stick

stick: "Stick"
typed: "deque[int]" = deque((), 4096)  # what waits in standard input
