"""What a frame does besides running a scene."""
