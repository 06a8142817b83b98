"""These screens of Classic run only in MicroPython."""
