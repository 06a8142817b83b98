"""What the editor asks of the simulated stick. It runs in the page's MicroPython, beside the firmware."""
