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
from marble.text import later, tr
from marble.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from marble.game import Game

_PRIMARIES = (
    (later("Red"), 0xFF0000, 0xFFFFFF),
    (later("Green"), 0x00FF00, 0x000000),
    (later("Blue"), 0x0000FF, 0xFFFFFF),
)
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
    steers = True

    def __init__(self, game: "Game", back: "Callable[[], None] | None" = None) -> None:
        super().__init__(game)
        self._back = back or game.open_menu
        self._bubble = Sprite(BUBBLE, colours.GOOD)
        self._lamps = [Sprite(pictures.BADGES, colours.GOOD) for _ in "AB"]
        self._line = self._frames = 0
        self._rate_hz = self._halted_percent = "..."
        self._line_at = self._counted_from = ticks_ms()

    def draw(self) -> "Iterator[None]":
        screen = self.game.screen
        canvas = screen.canvas
        canvas.shapes.rect(0, 0, WIDTH, HEIGHT, colours.rgb(0xFFFFFF))
        for index, (name, colour, ink) in enumerate(_PRIMARIES):
            canvas.shapes.fill_rect(4 + 78 * index, 4, 76, 20, colours.rgb(colour))
            SMALL.centre(canvas, tr(name), 42 + 78 * index, 6, colours.rgb(ink))
        stamp(canvas, VIAL, _VIAL_LEFT, _VIAL_TOP, colours.FAINT)
        for line in range(_LINES):
            yield
            self._draw_line(line)
        top = _TEXT_TOP + _LINES * _LINE_PX
        left = SMALL.draw(canvas, tr("Buttons"), _TEXT_LEFT, top, colours.TEXT) + 8
        for index, lamp in enumerate(self._lamps):
            lamp.place(left + 20 * index, top, index)
        hints(canvas, ("A", tr("tone")), ("hold A", tr("back")), y=116)
        screen.sprites.extend(self._lamps + [self._bubble])
        self._frames, self._counted_from = 0, ticks_ms()
        self.game.pacer.halted_percent()  # It counts from here.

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
            counted_ms = max(1, ticks_diff(now, self._counted_from))
            self._rate_hz = str((1000 * self._frames + counted_ms // 2) // counted_ms)
            self._halted_percent = str(self.game.pacer.halted_percent())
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
            # Translators: How often the game's loop runs, and how much of the time the processor sleeps.
            words = tr("{rate} Hz, halted {share}%")
            return words.format(rate=self._rate_hz, share=self._halted_percent)
        if line == 1:
            worst_ms = min(999, (game.pacer.worst_frame_us + 999) // 1000)
            return tr("Worst frame {time} ms").format(time=worst_ms)
        if line == 2:
            centivolts = game.battery.millivolts // 10
            words = tr("Battery {volts} V, USB") if game.battery.on_usb else tr("Battery {volts} V")
            return words.format(volts=f"{centivolts // 100}.{centivolts % 100:02d}")
        if len(game.faults) > 1:
            return tr("Two chips failed")
        if game.faults:
            return tr("Tilt sensor failed") if "IMU" in game.faults else tr("Sound chip failed")
        return tr("All chips answer")
