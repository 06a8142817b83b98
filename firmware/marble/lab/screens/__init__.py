"""Lab's screens, which run only in MicroPython."""
