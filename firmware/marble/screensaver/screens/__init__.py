"""These screens of Screensaver run only in MicroPython."""
