"""What the stand-in modules are connected to."""

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..models.stick import Stick

stick: "Stick"

# Mixed into `os.urandom`, where the seed is too little to tell one simulation from all others.
entropy = b"\0"

# What waits in standard input.
typed: "deque[int]" = deque((), 4096)  # noqa: RUF037 - MicroPython's deque takes no keywords
