"""Each world has a module with four functions and `WALL`, the colour of its walls in the picker's plans.

`floor` and `block` give a texture each, `walls` paints on a `Walls`, and `hole` gives a sketch.
"""
