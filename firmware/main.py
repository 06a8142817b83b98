"""Marblestick starts here. Ctrl-C leaves the REPL with the amplifier off."""

from marble.boot import run
from sticks3.board import Board

board = Board()
frames = run(board)

if __name__ == "__main__":
    try:
        for _ in frames:
            pass
    finally:
        frames.close()
