"""An example that plays 1000 Hz for one second."""

import math
from array import array
from time import sleep_ms

from sticks3.board import Board
from sticks3.speaker import AMPLIFIER_START_MS, BLOCK_SAMPLES, RATE_HZ

PITCH_HZ = 1000  # a block must hold whole waves, so use a multiple of 125
PEAK = 12000

turn = 2 * math.pi * PITCH_HZ / RATE_HZ
block = array("h", [int(PEAK * math.sin(turn * sample)) for sample in range(BLOCK_SAMPLES)])
block_bytes = 2 * BLOCK_SAMPLES

board = Board()
try:
    board.start_display()  # the codec is on the display's power rail
    board.start_speaker()
    sleep_ms(AMPLIFIER_START_MS)
    sent = 0
    while sent < 2 * RATE_HZ:
        start = sent % block_bytes
        sent += board.speaker.write(block, start, block_bytes - start)  # it takes what fits, and never waits
        sleep_ms(1)
    sleep_ms(50)  # the last blocks are still playing
finally:
    board.stop()
