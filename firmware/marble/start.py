"""The way to start the game from any `main.py`: `from marble.start import play; play()`."""

from marble.boot import run
from sticks3.board import Board

board = Board()
frames = run(board)


def play() -> None:
    """Run the game. Ctrl-C leaves the REPL with the amplifier off."""
    try:
        for _ in frames:
            pass
    finally:
        frames.close()
