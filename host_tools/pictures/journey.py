"""The picture docs/images/journey-levels.png: every level, as the simulated stick paints it."""

from marblestick import staging
from marblestick.journey import pictures, worlds
from pictures.recording import save_png


def main() -> None:
    levels = [(world.id, drawing.level, None) for world in worlds.WORLDS for drawing in world.drawings()]
    sheet = pictures.contact_sheet(list(pictures.boards(staging.stage(), levels, zoom=1)), 5 * 227 + 4)
    save_png(sheet, "journey-levels.png")


if __name__ == "__main__":
    main()
