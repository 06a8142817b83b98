"""Marblestick's start. The simulator takes `board` and `frames`, and runs the frames itself."""

from marble.start import board, frames, play  # noqa: F401

if __name__ == "__main__":
    play()
