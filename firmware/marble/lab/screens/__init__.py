"""These screens of Lab run only in MicroPython."""
