"""The pictures of Journey's screens, for `Sprite`, in their own colours."""

SINKING: dict[str, tuple[int, int, bytes]]  # each kind of ball, ever smaller and darker
SINKING_FRAMES: int
MEDALS: tuple[int, int, bytes]  # by `marble.journey.medals`
LARGE_MEDALS: tuple[int, int, bytes]
GEMS: tuple[int, int, bytes]  # not found, and found
SMALL_GEM: tuple[int, int, bytes]
CUP: tuple[int, int, bytes]  # for a finished world
