"""Draws docs/images/journey-levels.png: all sixty levels, as the simulated stick paints them."""

from PIL import Image

from marblestick import staging
from marblestick.journey import drawings, pictures, worlds
from pictures.recording import IMAGES


def main() -> None:
    levels = [
        (worlds.listing(drawing.name, drawings.level_of(drawing), (0, 0, 0), "journey"), world.palette, None)
        for world in worlds.WORLDS
        for drawing in world.drawings()
    ]
    sheet = pictures.contact_sheet(list(pictures.screens(staging.stage(), levels, zoom=1)), columns=5)
    small = sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    small.save(IMAGES / "journey-levels.png", optimize=True)


if __name__ == "__main__":
    main()
