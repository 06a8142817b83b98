"""These screens of Journey run only in MicroPython."""
