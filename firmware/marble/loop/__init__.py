"""What the frame does besides running a scene."""
