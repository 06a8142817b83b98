"""What runs inside MicroPython, under the firmware. `models` runs on CPython too."""
