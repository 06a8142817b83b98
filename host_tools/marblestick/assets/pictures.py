"""The small pictures: marks on the board, icons and badges."""

from marblestick.assets.drawing import Sketch, colour_picture, mask_picture
from marblestick.building.constants import module_source

_ERASE = 0
_HALF = 0xFFFFFF70


def _goal() -> Sketch:
    cup = Sketch(15, 15).disc(7.5, 7.5, 7.2, 0xF8E090FF).disc(7.5, 7.5, 6.1, 0x0C6038FF)
    return cup.disc(7.9, 7.9, 5.5, 0x20A060FF).star(7.5, 7.8, (5.2, 2.2), 5, 0xFFFFF0FF)


def _start() -> Sketch:
    return Sketch(15, 15).disc(7.5, 7.5, 4.6, 0xF0D09868).disc(7.5, 7.5, 3.4, 0x20100838)


def _speaker(muted: bool) -> Sketch:
    cone = Sketch(15, 12).polygon((0, 4, 3, 4, 7, 0.6, 7, 11.4, 3, 8, 0, 8))
    if muted:
        return cone.line((9.4, 3.8, 13.8, 8.2), 1.5).line((9.4, 8.2, 13.8, 3.8), 1.5)
    return cone.arc(6.5, 6, 4, (-45, 45), 1.3).arc(6.5, 6, 7, (-45, 45), 1.3)


def _battery(fifths: int | None) -> Sketch:
    cell = Sketch(21, 12).box((0, 1, 19, 11), 2).box((1, 2, 18, 10), 1, _ERASE).box((19, 4, 21, 8), 0.8)
    if fifths is None:
        return cell.polygon((3, 6.8, 9.5, 2.6, 9.5, 5.2, 16, 5.2, 9.5, 9.4, 9.5, 6.8))
    return cell.box((2, 3, 2 + max(1, 3 * fifths), 9))


def _icons() -> dict[str, Sketch]:
    def blank() -> Sketch:
        return Sketch(16, 16)

    sliders = blank()
    for x, y in (5, 3), (11, 8), (7, 13):
        sliders.box((0, y - 1, 16, y + 1), 1).disc(x, y, 2.6)
    ruler = blank().polygon((0, 10.5, 10.5, 0, 16, 5.5, 5.5, 16))
    for along, length in (2.1, 2.6), (4.2, 1.5), (6.3, 2.6), (8.4, 1.5):
        ruler.line((along, 10.5 - along, along + length, 10.5 - along + length), 1.1, _ERASE)
    hand = blank()
    for finger, top in (4.5, 2.6), (7.5, 1.1), (10.5, 1.9), (13.5, 4.2):
        hand.line((finger, top, finger, 11), 2.2)
    cube = blank().polygon((8, 0, 15.5, 3.8, 15.5, 12.2, 8, 16, 0.5, 12.2, 0.5, 3.8))
    return {
        "resume": blank().polygon((3, 1, 15, 8, 3, 15)),
        "restart": blank().arc(8, 8.5, 7, (-50, 250), 2.2).polygon((9, 1, 15.5, 1.5, 10.5, 7.5)),
        "classic": blank().line((6, 15, 15, 15, 15, 6), 2).line((1, 15, 1, 1, 15, 1), 2)
        .line((6, 10, 6, 6, 10, 6), 2).disc(10.6, 10.6, 1.9),
        "calm": ruler,
        "journey": blank().box((2, 0, 4, 16), 1).polygon((4, 1, 15, 1, 12, 5, 15, 9, 4, 9)),
        "lab": blank().box((4, 0, 12, 2), 1).line((6, 1, 6, 6, 1.5, 15, 14.5, 15, 10, 6, 10, 1), 1.8)
        .polygon((4, 10, 12, 10, 14.5, 15, 1.5, 15)),
        "screensaver": cube.line((0, 3.6, 8, 7.6, 16, 3.6), 1.3, _ERASE).line((8, 7.6, 8, 16), 1.3, _ERASE),
        "trap": blank().line((10, 1, 1, 1, 1, 15, 15, 15, 15, 1), 2).disc(8, 8.4, 3),
        "size": blank().line((10, 1, 15, 1, 15, 6), 2).line((1, 10, 1, 15, 6, 15), 2).line((2, 14, 14, 2), 2),
        "hand": hand.box((3.4, 7.5, 14.6, 16), 3.6).line((1.2, 8.6, 5, 13), 2.4),
        "settings": sliders,
    }  # fmt: skip


def _poses() -> list[Sketch]:
    def stick() -> Sketch:
        body = Sketch(112, 46).box((24, 0, 88, 30), 6).box((26, 2, 86, 28), 4, _ERASE)
        return body.box((30, 5, 68, 25), 2, _HALF).box((74, 7, 79, 23), 2)

    return [stick(), stick().polygon((95, 4, 109, 15, 95, 26)), stick().polygon((44, 34, 68, 34, 56, 46))]


def _vial() -> Sketch:
    rings = Sketch(72, 72).box((35.5, 0, 36.5, 72), 0, _HALF).box((0, 35.5, 72, 36.5), 0, _HALF)
    return rings.arc(36, 36, 36, (0, 360), 1.6).disc(36, 36, 10).disc(36, 36, 8.8, _ERASE)


def modules() -> dict[str, bytes]:
    icons = _icons()
    pictures = {
        "START": colour_picture(_start()),
        "GOAL": colour_picture(_goal()),
        "CORNERS": mask_picture(*(Sketch(6, 6).disc(x, y, 6) for y in (6, 0) for x in (6, 0))),
        "BADGES": mask_picture(
            *(Sketch(15, 15).disc(7.5, 7.5, 7.5).text(7.5, 12, n, 12.5, _ERASE) for n in "AB")
        ),
        "SPEAKER": mask_picture(_speaker(False), _speaker(True)),
        "BATTERY": mask_picture(*map(_battery, [*range(6), None])),
        "SPARKS": mask_picture(*(Sketch(11, 11).star(5.5, 5.5, (r, r / 3), 4) for r in (5.8, 5, 4, 5))),
        "ICONS": mask_picture(*icons.values()),
        "ICON_NAMES": tuple(icons),
    }
    for_settings = {
        "VIAL": mask_picture(_vial()),
        "BUBBLE": mask_picture(Sketch(14, 14).disc(7, 7, 7)),
        "POSES": mask_picture(*_poses()),
    }
    return {
        "marble/assets/pictures.py": module_source("Small pictures.", pictures),
        "marble/assets/settings_pictures.py": module_source("Pictures for Settings.", for_settings),
    }
