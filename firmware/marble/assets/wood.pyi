"""A pixel is the entry of `COLOURS` at the sum of its byte in a block and its byte of grain."""

# 18 blocks of 17 by 17. A byte is 8 times a shade: 0 to 7 floor in ever deeper shadow, then a wall's side,
# top and lit edge. Bits 0 to 3 of a block's number are walls from its post to the right, down, left and up.
BLOCKS: bytes
COLOURS: bytes  # two bytes each, as the LCD takes them
GRAIN: bytes  # from 0 to 7; it tiles at 128 by 64, and each row runs on for one block more
