"""Data that the stick needs ready-made.

Each module here with a `modules()` function is a maker: it returns `{path on the stick: contents}`.
An asset that only one mode uses has a name that begins with the mode's.
"""
