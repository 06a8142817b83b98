import pytest

_WANDER = """
from marble.display.scrolling import ScrollingView
from marble.display.sprite import Sprite
from marble.display.surface import Surface
from mazes import Random

def wander(width, height, moves):
    random, screen = Random(width), game.screen
    board, wanted = Surface(width, height), Surface(240, 135)
    for _ in range(400):
        board.shapes.ellipse(random.below(width), random.below(height), 30, 22, random.below(65536), True)
    screen.clear(0)
    view, sprite = ScrollingView(screen), Sprite((5, 4, bytes(range(13, 33))), 0xFFFF)
    screen.sprites.append(sprite)
    view.look_at(board)
    window = view.window
    for right, down in moves:
        view.x = min(max(view.x + right, 0), width - window.width)
        view.y = min(max(view.y + down, 0), height - window.height)
        sprite.place(window.left + random.below(window.width - 4), 14 + random.below(118))
        view.refresh()
        screen.update()
        wanted.shapes.blit(board.shapes, window.left - view.x, 14 - view.y)
        wanted.shapes.fill_rect(0, 0, 240, 14, 0)
        wanted.draw(sprite)
        yield wanted

def paint_whole(picture):
    game.screen.lcd.show(0, 0, 240, 135, picture.pixels)
"""
# They rest, turn back, jump, and pass the end of the window's memory.
_MOVES = [
    (0, 0),
    (3, 2),
    (7, 0),
    (0, 0),
    (-5, 9),
    (0, 240),
    (2, 4),
    (1, 4),
    (0, -9),
    (0, 0),
    (300, -3),
    (-1, 0),
]


@pytest.mark.parametrize("size", [(172, 420), (600, 420)])
def test_a_view_shows_its_board_wherever_the_camera_goes(start, size):
    sim = start()
    sim.exec(_WANDER + f"moves = wander({size[0]}, {size[1]}, {_MOVES})")
    for move in _MOVES:
        sim.exec("wanted = next(moves)")
        shown = sim.screen()
        sim.exec("paint_whole(wanted)")
        assert shown == sim.screen(), move
