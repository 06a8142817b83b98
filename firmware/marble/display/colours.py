"""Colours, as RGB565 with the bytes swapped: the LCD wants the high one first, and `framebuf` the low."""


def rgb(code: int) -> int:
    """Return the colour for 0xRRGGBB."""
    packed = (code >> 8 & 0xF800) | (code >> 5 & 0x07E0) | (code >> 3 & 0x001F)
    return (packed >> 8) | (packed & 0xFF) << 8


BACKGROUND = rgb(0x181410)
PANEL = rgb(0x383028)
TEXT = rgb(0xF8F0E0)
FAINT = rgb(0xB0A490)
ACCENT = rgb(0xF8C860)
GOOD = rgb(0x70E0A0)
WARNING = rgb(0xF87060)
