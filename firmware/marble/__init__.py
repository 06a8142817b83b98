"""Marblestick, the game."""
