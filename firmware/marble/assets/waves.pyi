"""One cycle of each timbre: 1024 samples of 16 bits, low byte first, from 0 to 8192."""

SOFT: bytes
BELL: bytes
WOOD: bytes
