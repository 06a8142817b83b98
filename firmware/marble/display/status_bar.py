"""The top of the screen: the clock, a label or a short notice, mute and the battery."""

from micropython import const

from marble.assets import pictures
from marble.display import colours
from marble.display.screen import WIDTH
from marble.display.sprite import Sprite
from marble.display.text import BAR
from marble.text import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.screen import Screen
    from marble.loop.battery import Battery

BAR_HEIGHT = const(14)
_MARGIN = const(8)
_LABEL_LEFT = const(48)  # beside a clock
_ICONS_LEFT = const(196)
LABEL_PX = const(_ICONS_LEFT - _LABEL_LEFT)
_NOTICE_MS = const(3000)
_LONGEST_MS = const(5_999_000)  # 99:59
_ZERO = const(48)
_COLON = const(58)
_WAITING = const(-1)
_UNKNOWN = const(-2)


class StatusBar:
    """The bar. It allocates only to shorten a text that is too long."""

    def __init__(self, screen: "Screen") -> None:
        self._screen = screen
        self._canvas = screen.canvas
        self._speaker = Sprite(pictures.SPEAKER, colours.FAINT)
        self._battery = Sprite(pictures.BATTERY, colours.FAINT)
        self.visible = False
        self._label = self.notice = ""
        self._notice_colour = colours.ACCENT
        self._notice_ms = 0
        self._text_left = _MARGIN
        self._pen = _MARGIN
        self._seconds = self._icons = _UNKNOWN

    def open(self, label: str, has_clock: bool = False) -> None:
        """Show the bar. A scene that wants it calls this in its `draw`."""
        self.visible = True
        self._label = label
        self._text_left = _LABEL_LEFT if has_clock else _MARGIN
        self._seconds = self._icons = _UNKNOWN
        self._wipe(0, WIDTH)
        self._send(0, WIDTH)
        self._draw_text()

    def notify(self, notice: str, colour: int = colours.ACCENT) -> None:
        """Show a notice in place of the label for a while, as soon as a screen has the bar."""
        self.notice = notice
        self._notice_colour = colour
        self._notice_ms = _NOTICE_MS
        if self.visible:
            self._draw_text()

    def update(self, elapsed_ms: int, muted: bool, battery: "Battery") -> None:
        if self.notice:
            self._notice_ms -= elapsed_ms
            if self._notice_ms <= 0:
                self.notify("")
        icons = (battery.symbol << 1 | battery.is_low) << 1 | muted
        if icons != self._icons:
            self._icons = icons
            self._draw_icons(muted, battery)

    def show_time(self, time_ms: int) -> None:
        """Show the clock in whole seconds, so that it does not flicker. It is faint until it runs."""
        seconds = (time_ms if time_ms < _LONGEST_MS else _LONGEST_MS) // 1000 if time_ms else _WAITING
        if seconds != self._seconds:
            self._seconds = seconds
            BAR.glyph.colour = colours.TEXT if time_ms else colours.FAINT
            self._draw_clock(seconds if time_ms else 0)

    def _draw_clock(self, seconds: int) -> None:
        self._wipe(_MARGIN, _LABEL_LEFT)
        self._pen = _MARGIN
        if seconds >= 600:
            self._put(_ZERO + seconds // 600)
        self._put(_ZERO + seconds // 60 % 10)
        self._put(_COLON)
        self._put(_ZERO + seconds // 10 % 6)
        self._put(_ZERO + seconds % 10)
        self._send(_MARGIN, _LABEL_LEFT)

    def _put(self, code: int) -> None:
        self._pen += BAR.put(self._canvas, code, self._pen, 0)

    def _draw_text(self) -> None:
        left = self._text_left
        self._wipe(left, _ICONS_LEFT)
        BAR.glyph.colour = self._notice_colour if self.notice else colours.FAINT
        BAR.write(self._canvas, BAR.clip(tr(self.notice) or self._label, _ICONS_LEFT - left), left, 0)
        self._send(self._text_left, _ICONS_LEFT)

    def _draw_icons(self, muted: bool, battery: "Battery") -> None:
        self._wipe(_ICONS_LEFT, WIDTH)
        self._speaker.colour = colours.WARNING if muted else colours.FAINT
        self._speaker.place(_ICONS_LEFT + 1, 1, muted)
        self._canvas.draw(self._speaker)
        self._battery.colour = colours.WARNING if battery.is_low else colours.FAINT
        self._battery.place(_ICONS_LEFT + 17, 1, battery.symbol)
        self._canvas.draw(self._battery)
        self._send(_ICONS_LEFT, WIDTH)

    def _wipe(self, left: int, right: int) -> None:
        self._canvas.shapes.fill_rect(left, 0, right - left, BAR_HEIGHT, colours.BACKGROUND)

    def _send(self, left: int, right: int) -> None:
        self._screen.send(left, 0, right - left, BAR_HEIGHT)
