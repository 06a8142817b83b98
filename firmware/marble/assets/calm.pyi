"""The ruler's plastic. A pixel is the entry of `COLOURS` for its hue and for a sum of bytes, its shade.

Each picture is a byte a pixel, column after column.
"""

COLOURS: bytes  # 160 hues of 80 shades, from deep to white; two bytes each, as the LCD takes them
LIGHT: bytes  # 384 by 135, and it repeats sideways
# 17 blocks of 17 by 17, with a post in the middle. Bits 0 to 3 of a block's number are walls from its post to
# the right, down, left and up. Block 16 is a post alone.
BLOCKS: bytes
MARKS: bytes  # one centimetre of the edge: 96 by 14
DIGITS: bytes  # what the digits take off the edge's shade: ten of 7 by 14, and then an empty column
