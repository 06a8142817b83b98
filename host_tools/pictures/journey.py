"""The picture docs/images/journey-levels.png: every level, as the simulated stick paints it."""

from PIL import Image

from marblestick import staging
from marblestick.journey import pictures, worlds
from pictures.recording import IMAGES


def main() -> None:
    levels = [(world.id, drawing.level, None) for world in worlds.WORLDS for drawing in world.drawings()]
    sheet = pictures.contact_sheet(list(pictures.boards(staging.stage(), levels, zoom=1)), 5 * 227 + 4)
    small = sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    small.save(IMAGES / "journey-levels.png", optimize=True)


if __name__ == "__main__":
    main()
