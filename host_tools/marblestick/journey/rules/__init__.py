"""What a drawing means, and what is wrong with one. CPython and the editor's MicroPython both run this."""
