"""Pictures for `BallSprite`."""

STEEL: tuple[int, int, bytes]  # in its own colours, with its shadow
GHOST: tuple[int, int, bytes]
