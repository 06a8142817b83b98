"""Journey's pictures for `Sprite`, in their own colours."""

ELEMENTS: dict[str, tuple[int, int, bytes]]  # by `Element.picture`; each is centred on its tile
SINKING: tuple[int, int, bytes]  # the ball, ever smaller and darker
SINKING_FRAMES: int
MEDALS: tuple[int, int, bytes]  # by `marble.journey.medals`
LARGE_MEDALS: tuple[int, int, bytes]
