"""The self-test that `marblestick doctor` runs over USB. It changes nothing that is stored."""

import gc
import json
import os
import sys
from time import ticks_diff, ticks_ms, ticks_us

from micropython import const

from marble import crash
from marble.boot import show_logo
from marble.display.screen import HEIGHT, WIDTH
from marble.game import Game
from marble.loop import heap
from marble.settings.screens.self_test import SelfTest
from marble.store import storage
from marble.store.store import Store
from sticks3.board import Board
from sticks3.errors import ChipError
from sticks3.imu import COUNTS_PER_G

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_DURATION_MS = const(3000)
_MEASURED = (
    "battery_mv usb_mv acceleration_mg buttons loop_hz halted_percent "
    "worst_frame_us imu_read_us full_screen_us collect_us late_wake_us"
)


class _Examination(SelfTest):
    """The self-test's screen, which ignores the buttons and never lets the game write to flash."""

    can_pause = False

    def hold_a(self) -> None:
        pass


def examine() -> None:
    """Print the findings as one line of JSON. What could not be measured is null."""
    chips: dict[str, str] = {}
    report: dict[str, object] = dict.fromkeys(_MEASURED.split())
    board = Board()
    heap.take_over()
    try:
        report.update(_measure(board, chips))
    except ChipError as error:
        chips[error.chip] = str(error)
    finally:
        heap.hand_back()
        board.stop()
    filesystem = os.statvfs("/")
    report["chips"] = {name: chips.get(name) for name in ("power chip", "IMU", "codec")}
    report["heap_free"] = gc.mem_free()
    report["flash_free"] = filesystem[0] * filesystem[3]
    report["micropython"] = sys.version
    report["crash"] = (storage.read(crash.PATH, crash.LARGEST_FILE) or b"").decode() or None
    print(json.dumps(report))


def _measure(board: Board, chips: "dict[str, str]") -> "dict[str, object]":
    store = Store()
    board.start_display()
    screen = show_logo(board, store)
    faults = {}
    for start in board.start_imu, board.start_speaker:
        try:
            start()
        except ChipError as error:
            faults[error.chip] = str(error)
    chips.update({"power chip": "ok", "IMU": "ok", "codec": "ok"})
    chips.update(faults)

    game = Game(board, screen, store, faults)
    found: dict[str, object] = {"collect_us": _duration_us(gc.collect)}
    game.show(_Examination(game))
    game.frame()
    found["full_screen_us"] = _duration_us(lambda: board.lcd.show(0, 0, WIDTH, HEIGHT, screen.canvas.pixels))
    if "IMU" not in faults:
        found["imu_read_us"] = _duration_us(lambda: board.imu.read_into(game.controls.counts))
        found["acceleration_mg"] = [count * 1000 // COUNTS_PER_G for count in game.controls.counts]
    found["late_wake_us"] = max(_duration_us(lambda: game.pacer.sleep(3)) for _ in range(4)) - 3000
    game.sound.resume()
    found.update(_watch(game))
    found["power_chip_id"], found["imu_hz"] = board.power.id, board.imu.hertz
    found["battery_mv"] = game.battery.millivolts
    found["usb_mv"] = board.power.usb_mv()
    return found


def _watch(game: Game) -> "dict[str, object]":
    game.scene.click_a()  # the tone
    game.pacer.restart()
    game.pacer.worst_frame_us = 0
    seen_a = seen_b = False
    frames, began, halted_us = 0, ticks_ms(), game.board.processor.halted_us
    while ticks_diff(ticks_ms(), began) < _DURATION_MS:
        game.frame()
        frames += 1
        seen_a = seen_a or game.board.button_a.is_down
        seen_b = seen_b or game.board.button_b.is_down
    return {
        "buttons": {"A": seen_a, "B": seen_b},
        "loop_hz": frames * 1000 // ticks_diff(ticks_ms(), began),
        "halted_percent": ticks_diff(game.board.processor.halted_us, halted_us) // (10 * _DURATION_MS),
        "worst_frame_us": game.pacer.worst_frame_us,
    }


def _duration_us(action: "Callable[[], object]") -> int:
    began = ticks_us()
    action()
    return ticks_diff(ticks_us(), began)
