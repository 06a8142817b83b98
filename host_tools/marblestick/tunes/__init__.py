"""Melodies: ours, and those that an owner gives with `--melody`."""
