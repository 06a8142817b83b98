"""The one reader of C and Arduino sketches, for mazes and tunes.

pcpp preprocesses the text and tree-sitter parses it. Values are then worked out from the tree, in a limited
number of steps. Nothing is compiled or executed, so a sketch cannot touch the computer.
"""
