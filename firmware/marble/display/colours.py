"""A colour is RGB565 with its bytes swapped for the LCD, since `framebuf` stores the low one first."""


def rgb(code: int) -> int:
    """The code is 0xRRGGBB."""
    packed = (code >> 8 & 0xF800) | (code >> 5 & 0x07E0) | (code >> 3 & 0x001F)
    return (packed >> 8) | (packed & 0xFF) << 8


def mix(first: int, second: int, part: int) -> int:
    """This mixes two 0xRRGGBB codes. `part` runs from 0, which gives `first`, to 32."""
    red_blue = ((first & 0xFF00FF) * (32 - part) + (second & 0xFF00FF) * part) >> 5
    green = ((first & 0xFF00) * (32 - part) + (second & 0xFF00) * part) >> 5
    return (red_blue & 0xFF00FF) | (green & 0xFF00)


BACKGROUND = rgb(0x181410)
PANEL = rgb(0x383028)
TEXT = rgb(0xF8F0E0)
FAINT = rgb(0xB0A490)
ACCENT = rgb(0xF8C860)
GOOD = rgb(0x70E0A0)
WARNING = rgb(0xF87060)
