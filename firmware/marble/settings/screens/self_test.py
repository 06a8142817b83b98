"""The self-test: everything on the stick that can be checked by eye and ear."""

from time import ticks_diff, ticks_ms

from micropython import const

from marble.assets import pictures
from marble.assets.settings_pictures import BUBBLE, VIAL
from marble.audio import tunes
from marble.display import colours
from marble.display.screen import HEIGHT, WIDTH
from marble.display.sprite import Sprite
from marble.display.text import SMALL
from marble.display.widgets import hints, stamp
from marble.rules.physics import length
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game

_PRIMARIES = (("Red", 0xFF0000, 0xFFFFFF), ("Green", 0x00FF00, 0x000000), ("Blue", 0x0000FF, 0xFFFFFF))
_VIAL_LEFT = const(10)
_VIAL_TOP = const(35)
_BUBBLE_TRAVEL_PX = const(27)
_FULL_LEAN = const(540)
_TEXT_LEFT = const(94)
_TEXT_TOP = const(28)
_LINE_PX = const(17)
_LINES = const(4)
_LINE_EVERY_MS = const(250)


class SelfTest(Scene):
    def __init__(self, game: "Game", back: "Callable[[], None] | None" = None) -> None:
        super().__init__(game)
        self._back = back or game.open_menu
        self._bubble = Sprite(BUBBLE, colours.GOOD)
        self._lamps = [Sprite(pictures.BADGES, colours.GOOD) for _ in "AB"]
        self._line = self._frames = self._rate_hz = 0
        self._line_at = self._counted_from = ticks_ms()

    def draw(self) -> "Iterator[None]":
        screen = self.game.screen
        canvas = screen.canvas
        canvas.shapes.rect(0, 0, WIDTH, HEIGHT, colours.rgb(0xFFFFFF))
        for index, (name, colour, ink) in enumerate(_PRIMARIES):
            canvas.shapes.fill_rect(4 + 78 * index, 4, 76, 20, colours.rgb(colour))
            SMALL.centre(canvas, name, 42 + 78 * index, 6, colours.rgb(ink))
        stamp(canvas, VIAL, _VIAL_LEFT, _VIAL_TOP, colours.FAINT)
        for line in range(_LINES):
            yield
            self._draw_line(line)
        top = _TEXT_TOP + _LINES * _LINE_PX
        left = SMALL.draw(canvas, "Buttons  ", _TEXT_LEFT, top, colours.TEXT)
        for index, lamp in enumerate(self._lamps):
            lamp.place(left + 20 * index, top, index)
        hints(canvas, ("A", "tone"), ("hold A", "back"), y=116)
        screen.sprites.extend(self._lamps + [self._bubble])
        self._frames, self._counted_from = 0, ticks_ms()

    def frame(self) -> None:
        game = self.game
        tilt = game.tilt
        scale = max(_FULL_LEAN, length(tilt.x, tilt.y))
        middle = (VIAL[0] - self._bubble.width) // 2
        self._bubble.place(  # a bubble goes to the high side
            _VIAL_LEFT + middle - tilt.x * _BUBBLE_TRAVEL_PX // scale,
            _VIAL_TOP + middle - tilt.y * _BUBBLE_TRAVEL_PX // scale,
        )
        self._lamps[0].fade(32 if game.board.button_a.is_down else 8)
        self._lamps[1].fade(32 if game.board.button_b.is_down else 8)
        self._frames += 1
        if ticks_diff(ticks_ms(), self._line_at) >= _LINE_EVERY_MS:
            self._next_line()

    def click_a(self) -> None:
        self.game.sound.play(tunes.TONE, self.game.save.volume)

    def hold_a(self) -> None:
        self._back()

    def _next_line(self) -> None:
        now = self._line_at = ticks_ms()
        self._line = (self._line + 1) % _LINES
        if not self._line:
            self._rate_hz = (2000 * self._frames // max(1, ticks_diff(now, self._counted_from)) + 1) // 2
            self._frames, self._counted_from = 0, now
        self._draw_line(self._line)

    def _draw_line(self, line: int) -> None:
        screen = self.game.screen
        top, width = _TEXT_TOP + line * _LINE_PX, WIDTH - 2 - _TEXT_LEFT
        screen.canvas.shapes.fill_rect(_TEXT_LEFT, top, width, _LINE_PX, colours.BACKGROUND)
        SMALL.draw(screen.canvas, self._reading(line), _TEXT_LEFT, top, colours.TEXT)
        screen.send(_TEXT_LEFT, top, width, _LINE_PX)

    def _reading(self, line: int) -> str:
        game = self.game
        if line == 0:
            return f"Loop {self._rate_hz} Hz" if self._rate_hz else "Loop ..."
        if line == 1:
            tenths = game.pacer.worst_frame_us // 100
            return f"Worst frame {tenths // 10}.{tenths % 10} ms"
        if line == 2:
            centivolts, source = game.battery.millivolts // 10, ", USB" if game.battery.on_usb else ""
            return f"Battery {centivolts // 100}.{centivolts % 100:02d} V{source}"
        return " and ".join(game.faults) + " failed" if game.faults else "Chips all answer"
