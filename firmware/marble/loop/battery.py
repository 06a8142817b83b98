"""The battery and the USB supply, followed by one short reading at a time."""

from micropython import const

from sticks3.power import USB_PRESENT_MV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sticks3.power import Power

_NO_CHARGE_MV = const(3000)  # there is no fuel gauge, so the charge is taken as linear in the voltage
_FULL_MV = const(4200)
_LOW_MV = const(3450)  # a lithium cell has about a tenth left here
_EMPTY_MV = const(3200)  # A little lower, the ESP32 restarts at each loud note.
_EMPTY_READINGS = const(3)  # This many must come in a row.
_CHARGING = const(6)


class Battery:
    def __init__(self, power: "Power") -> None:
        self._power = power
        self.on_usb = self.is_low = self.is_empty = False
        self.symbol = 5  # fifths of a full charge, or `_CHARGING`
        self.millivolts = 0  # 0 until known; the chip can report 0 on USB
        self._empty_readings = 0
        self.read_usb()
        for _ in range(_EMPTY_READINGS):  # An empty battery is known before the first note.
            self.read_cell()

    def read_usb(self) -> None:
        millivolts = self._power.usb_mv()
        if millivolts >= 0:
            self.on_usb = millivolts >= USB_PRESENT_MV
            if self.on_usb:  # The cell may read 0 until USB is gone, and it is charged meanwhile.
                self._empty_readings = 0
            self._judge()

    def read_cell(self) -> None:
        millivolts = self._power.battery_mv()
        if millivolts > 0:  # averaged, as the voltage sags with every loud note
            self.millivolts = (3 * self.millivolts + millivolts) // 4 if self.millivolts else millivolts
            self._empty_readings = self._empty_readings + 1 if millivolts < _EMPTY_MV else 0
        elif millivolts == 0:
            self.millivolts = 0
        self._judge()

    def _judge(self) -> None:
        millivolts = self.millivolts or _FULL_MV
        self.is_low = not self.on_usb and millivolts < _LOW_MV
        # Once the music stops the voltage rises a little, so only USB takes this back.
        self.is_empty = not self.on_usb and (self.is_empty or self._empty_readings >= _EMPTY_READINGS)
        fifths = ((millivolts - _NO_CHARGE_MV) * 10 // (_FULL_MV - _NO_CHARGE_MV) + 1) // 2
        self.symbol = _CHARGING if self.on_usb else max(0, min(5, fifths))
