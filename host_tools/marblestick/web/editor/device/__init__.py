"""The editor's own Python, which runs in MicroPython as the package `easel`."""
