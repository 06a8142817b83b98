"""The worlds that `--levels` adds to Journey."""

from marble.assets.journey_levels import World

WORLDS: tuple[World, ...]
