"""Follows the battery and the USB supply, one short reading at a time."""

from micropython import const

from sticks3.power import USB_PRESENT_MV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sticks3.power import Power

_EMPTY_MV = const(3000)  # there is no fuel gauge, so the charge is taken as linear in the voltage
_FULL_MV = const(4200)
_LOW_MV = const(3450)  # a lithium cell has about a tenth left here


class Battery:
    def __init__(self, power: "Power") -> None:
        self._power = power
        self.on_usb = False
        self.millivolts = 0  # 0 until known; the chip can report 0 on USB
        self.read_usb()
        self.read_cell()

    def read_usb(self) -> None:
        millivolts = self._power.usb_mv()
        if millivolts >= 0:
            self.on_usb = millivolts >= USB_PRESENT_MV

    def read_cell(self) -> None:
        millivolts = self._power.battery_mv()
        if millivolts > 0:  # averaged, as the voltage sags with every loud note
            self.millivolts = (3 * self.millivolts + millivolts) // 4 if self.millivolts else millivolts

    def percent(self) -> int:
        if not self.millivolts:
            return 100
        return max(0, min(100, (self.millivolts - _EMPTY_MV) * 100 // (_FULL_MV - _EMPTY_MV)))

    def is_low(self) -> bool:
        return not self.on_usb and 0 < self.millivolts < _LOW_MV
