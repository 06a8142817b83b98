"""Pictures for `Sprite` that are not needed until Settings opens."""

VIAL: tuple[int, int, bytes]
BUBBLE: tuple[int, int, bytes]
POSES: tuple[int, int, bytes]  # flat, right, towards you
