"""The painter of walls, which makes one copy from a strip for each column."""

import io
from array import array

import micropython
from micropython import const

from marble.assets.screensaver_scenery import BRICK_KIND_AT, BRICK_KINDS
from marble.screensaver.raycaster import streams
from marble.screensaver.raycaster.lens import LONGEST_REACH, half_strip
from marble.screensaver.raycaster.rays import LAYERS, RAYS
from marble.screensaver.raycaster.strips import Strips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.surface import Surface
    from marble.screensaver.raycaster.rays import Rays
    from marble.viper import object, ptr8, ptr32

_COLUMN = const(135)  # pixels
_HORIZON = const(67)
_STEEPEST = const(42)  # sixteenths of a pixel that one wall's reach can change by, from ray to ray
# A ray that lands this far along the wall from the last sees upright joints faintly, or not at all.
# Both distances are squared.
_FAINT_JOINTS = const(112 * 112)
_NO_JOINTS = const(340 * 340)

# For each reach, the middle of its first strip and the length of each.
_MIDDLES = array("i", [_HORIZON + half_strip(reach) for reach in range(LONGEST_REACH + 1)])
_LENGTHS = array("i", [2 * half_strip(reach) + 1 for reach in range(LONGEST_REACH + 1)])


class Walls:
    def __init__(self, rays: "Rays", band_bytes: int) -> None:
        self.strips = Strips()
        # At twice a hit's index, and after it: the middle of the column's strip, shifted by 8, and its reach.
        self.columns = array("i", [0] * (2 * LAYERS * RAYS))
        self._hits = rays.hits
        # A stream's `write` takes an offset and a length, so it is a memcpy that needs no slice.
        self._stream = io.BytesIO(bytearray(band_bytes))
        # One look-up is quicker than five.
        self._copier = self._stream, streams.seek, streams.write, streams.read_into, self.strips.by_reach

    @micropython.viper
    def paint(self, band: object) -> object:
        """Fill the band. Beyond a strip's margins is rubbish, for the floor and the ceiling to cover."""
        columns = ptr32(self.columns)
        stream, seek, write, read_into, strips = self._copier
        at = int(band.top)
        end = at + int(band.height)
        seek(stream, 0)
        while at < end:
            column = columns[at]
            write(stream, strips[column & 255], (column >> 8) - _HORIZON << 1, 2 * _COLUMN)
            at += 1
        seek(stream, 0)
        read_into(stream, band.pixels)

    def paint_sunk(self, band: "Surface", backdrop: "Surface", layers: int, standing: int) -> None:
        """Fill the band with the backdrop, and over it as much of the walls as is standing."""
        self._stream.seek(0)
        self._stream.write(backdrop.pixels, 2 * _COLUMN * band.top, len(band.pixels))
        while layers:
            layers -= 1
            self._copy_tops(2 * RAYS * layers + band.top, band.height, standing)
        self._stream.seek(0)
        self._stream.readinto(band.pixels)

    @micropython.viper
    def choose(self, first: int, last: int) -> object:
        """Choose a strip for each hit from `first` to before `last`, and for the column after it."""
        hits = ptr32(self._hits)
        columns = ptr32(self.columns)
        middles, lengths = ptr32(_MIDDLES), ptr32(_LENGTHS)
        kind_at = ptr8(BRICK_KIND_AT)
        kinds, longest = int(BRICK_KINDS), int(LONGEST_REACH)
        stride = joints = 0
        ray = first - 1 if first else 0  # The ray before says how much of the joints can be seen.
        at = ray + ray
        beyond = hits[ray]
        while ray < last:
            hit = beyond
            ray += 1
            beyond = hits[ray]
            fine = hit >> 13
            first_kind = (hit >> 12 & 1) * kinds
            reach = fine >> 4
            if reach > longest:
                reach = longest
            kind = kind_at[joints | hit >> 4 & 127] + first_kind
            columns[at] = middles[reach] + kind * lengths[reach] << 8 | reach

            rise = (beyond >> 13) - fine
            if rise * rise <= _STEEPEST * _STEEPEST and not (hit ^ beyond) & 4096:  # the same wall
                stride = (beyond - hit + 2048 & 4095) - 2048
                joints = stride * stride
                joints = 0 if joints <= _FAINT_JOINTS else 128 if joints <= _NO_JOINTS else 256
                reach = fine + (rise >> 1) >> 4
                if reach > longest:
                    reach = longest
            kind = kind_at[joints | hit + (stride >> 1) >> 4 & 127] + first_kind
            columns[at + 1] = middles[reach] + kind * lengths[reach] << 8 | reach
            at += 2

    @micropython.viper
    def _copy_tops(self, at: int, count: int, standing: int) -> object:
        columns = ptr32(self.columns)
        stream, seek, write, _, strips = self._copier
        column = 0
        while column < count:
            reach = columns[at + column] & 255
            sunk = (reach + reach + 1) * (4096 - standing) >> 12
            bottom = _HORIZON - reach if reach < _HORIZON else 0
            top = _HORIZON + 1 + reach - sunk
            if top > _COLUMN:
                top = _COLUMN
            if reach > 0 and top > bottom:
                seek(stream, column * _COLUMN + bottom << 1)
                first = (columns[at + column] >> 8) + sunk + bottom - _HORIZON
                write(stream, strips[reach], first << 1, top - bottom << 1)
            column += 1
