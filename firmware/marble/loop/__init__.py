"""A frame does these things besides running a scene."""
