"""These screens of Settings run only in MicroPython."""
