"""Mazes on the host: making them in numbers, choosing a library, and reading and writing their files."""
