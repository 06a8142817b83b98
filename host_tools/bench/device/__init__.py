"""What runs inside the 32-bit MicroPython, under the firmware. `protocol` is read by both sides."""
