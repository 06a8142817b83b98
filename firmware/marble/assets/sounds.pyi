"""What the synthesiser plays from."""

# One cycle of each timbre: 1024 samples of 16 bits, low byte first, from 0 to 8192.
SOFT: bytes
BELL: bytes
WOOD: bytes

NOISE: bytes  # 4096 samples around 128, which loop without a seam.
MELODY: bytes  # Classic's, in the format of `marble.audio.melody`.
