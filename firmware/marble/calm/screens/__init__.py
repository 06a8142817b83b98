"""The picture and the sound of Calm, which run only in MicroPython."""
