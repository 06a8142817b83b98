"""This package is the game."""
