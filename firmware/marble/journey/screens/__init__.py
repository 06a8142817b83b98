"""Journey's screens, which run only in MicroPython."""
