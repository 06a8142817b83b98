"""The stick's chips and buses. They keep to what CPython and MicroPython share, and take the clock."""
