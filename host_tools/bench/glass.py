"""The panel model's memory as a picture."""

from array import array

from PIL import Image, ImageChops

from marblestick.sim.device.models.stick import Stick
from marblestick.sim.simulator import SCREEN_SIZE


def picture(stick: Stick) -> Image.Image:
    """The glass with USB on the right."""
    view, (width, height) = stick.view(), SCREEN_SIZE
    if not view["visible"]:
        return Image.new("RGB", SCREEN_SIZE)
    memory = array("H", stick.panel.memory)
    places = (
        view["origin"] + x * view["right"] + y * view["down"] for y in range(height) for x in range(width)
    )
    pixels = array("H", (memory[place] for place in places))
    pixels.byteswap()
    image = Image.frombytes(
        "RGB", SCREEN_SIZE, pixels.tobytes(), "raw", "RGB;16" if view["bgr"] else "BGR;16"
    )
    return ImageChops.invert(image) if view["negative"] else image
