"""An example: a spirit level. The bubble goes to the high side, and turns green in the ring."""

from array import array
from time import sleep_ms

import framebuf

from sticks3.board import Board

WIDTH, HEIGHT = 240, 135
COUNTS_PER_PIXEL = 64  # the sensor gives 8192 counts for 1 g
BLACK, WHITE, GREEN, AMBER = 0x0000, 0xFFFF, 0xE007, 0x00FE  # RGB565, with its two bytes swapped

pixels = bytearray(WIDTH * HEIGHT * 2)
canvas = framebuf.FrameBuffer(pixels, WIDTH, HEIGHT, framebuf.RGB565)
counts = array("h", (0, 0, 0))

board = Board()
board.start_display()
board.start_imu()
board.lcd.show(0, 0, WIDTH, HEIGHT, pixels)
board.lcd.turn_on()
board.lcd.set_brightness(60)

while True:
    if board.imu.read_into(counts):
        right, down = counts[0] // COUNTS_PER_PIXEL, -counts[1] // COUNTS_PER_PIXEL
        is_flat = right * right + down * down <= 4 * 4
        canvas.fill(BLACK)
        canvas.ellipse(WIDTH // 2 + right, HEIGHT // 2 + down, 12, 12, GREEN if is_flat else AMBER, True)
        canvas.ellipse(WIDTH // 2, HEIGHT // 2, 17, 17, WHITE)
        board.lcd.show(0, 0, WIDTH, HEIGHT, pixels)
    sleep_ms(20)
