"""An example that draws a maze on the screen, with the shortest way through it."""

import framebuf

import mazes
from sticks3.board import Board

WIDTH, HEIGHT = 240, 135
COLUMNS, ROWS, TILE = 47, 27, 5
WHITE, AMBER = 0xFFFF, 0x00FE  # RGB565, with its two bytes swapped

pixels = bytearray(WIDTH * HEIGHT * 2)
canvas = framebuf.FrameBuffer(pixels, WIDTH, HEIGHT, framebuf.RGB565)


def draw(place: int, size: int, colour: int) -> None:
    row, column = divmod(place, COLUMNS)
    inset = (TILE - size) // 2
    canvas.rect(2 + column * TILE + inset, row * TILE + inset, size, size, colour, True)


maze = mazes.generate("wilson", COLUMNS, ROWS, seed=7)
for place, is_wall in enumerate(maze.tiles):
    if is_wall:
        draw(place, TILE, WHITE)
for place in mazes.shortest_route(maze):
    draw(place, 3, AMBER)

board = Board()
board.start_display()
board.lcd.show(0, 0, WIDTH, HEIGHT, pixels)
board.lcd.turn_on()
board.lcd.set_brightness(60)
