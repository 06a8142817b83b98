"""The mode's screens, which run only in MicroPython."""
