"""The large pictures of what a player can win, for `Sprite`, in their own colours."""

CUP: tuple[int, int, bytes]
BADGE: tuple[int, int, bytes]
BALLS: dict[str, tuple[int, int, bytes]]  # by the ids in `marble.rules.rewards`
