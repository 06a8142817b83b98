"""Lab's fog, and pictures for `Sprite`."""

FOG_PX: int
FOG: bytes  # a square of that side; each byte runs from 0, clear, to `OPAQUE`
BRUSH: tuple[int, int, bytes]  # 16 frames, a quarter of a pixel apart
DOT: tuple[int, int, bytes]  # likewise
STOPWATCH: tuple[int, int, bytes]
LEVEL: tuple[int, int, bytes]
LEVEL_DOT: tuple[int, int, bytes]
DOOR: tuple[int, int, bytes]
BLOCK: tuple[int, int, bytes]
ONE_WAY: tuple[int, int, bytes]
TICK: tuple[int, int, bytes]
