"""A picture for `Sprite`, in its own colours."""

LOGO: tuple[int, int, bytes]
