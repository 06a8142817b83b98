"""What a phone needs to put the site on its home screen: a manifest, and the icon as PNG files."""

import functools
import io
import json

import numpy as np
from PIL import Image, ImageDraw

from marblestick.staging import Files

_APPLE_PX = 180
_MANIFEST_PX = (192, 512)
_DRAWN_PX = 1024
_UNITS = 40  # as in shared/icon.svg, with 4 more on each side, which a phone may cut off
_BACKGROUND = "#181410"
_WOOD, _GOLD = "#6b4424", "#f8c860"
_WALLS = (((10, 28), (10, 10), (22, 10)), ((30, 12), (30, 30), (18, 30)))
_STEEL = ((255, 255, 255), (185, 194, 204), (60, 67, 77))


@functools.cache
def files() -> Files:
    """Return files for the page's folder, which lies two folders below the top of the site."""
    icon = _icon()
    manifest = {
        "name": "Marblestick",
        "short_name": "Marblestick",
        "start_url": "../../",
        "scope": "../../",
        "display": "fullscreen",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": [
            {"src": f"icon-{px}.png", "sizes": f"{px}x{px}", "type": "image/png", "purpose": "any maskable"}
            for px in _MANIFEST_PX
        ],
    }
    icons = {f"icon-{px}.png": _png(icon, px) for px in (_APPLE_PX, *_MANIFEST_PX)}
    return icons | {"manifest.json": json.dumps(manifest).encode()}


def _icon() -> Image.Image:
    unit = _DRAWN_PX / _UNITS
    icon = Image.new("RGB", (_DRAWN_PX, _DRAWN_PX), _WOOD)
    pen = ImageDraw.Draw(icon)
    for wall in _WALLS:
        corners = [(x * unit, y * unit) for x, y in wall]
        pen.line(corners, _GOLD, round(2.5 * unit))
        for x, y in corners:
            pen.ellipse((x - 1.25 * unit, y - 1.25 * unit, x + 1.25 * unit, y + 1.25 * unit), _GOLD)

    side = round(14 * unit)
    down, right = np.mgrid[:side, :side] / side
    from_light = np.hypot(right - 0.35, down - 0.3) / 0.75
    shades = np.dstack([np.interp(from_light, (0, 0.4, 1), part) for part in zip(*_STEEL, strict=True)])
    outline = Image.fromarray(np.hypot(right - 0.5, down - 0.5) < 0.5)
    corner = (_DRAWN_PX - side) // 2
    icon.paste(Image.fromarray(shades.astype(np.uint8)), (corner, corner), outline)
    return icon


def _png(icon: Image.Image, side_px: int) -> bytes:
    made = io.BytesIO()
    icon.resize((side_px, side_px), Image.Resampling.BOX).save(made, "PNG")
    return made.getvalue()
