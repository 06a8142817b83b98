"""Each world has a module with four functions, and a colour for the picker's plans.

`floor` and `block` give a texture each, `walls` paints on a `Walls`, and `hole` gives a sketch.
"""
