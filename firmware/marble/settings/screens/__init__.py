"""The screens of Settings, which run only in MicroPython."""
