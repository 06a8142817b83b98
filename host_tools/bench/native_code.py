"""How much machine code a compiled filesystem holds. The stick copies all of it into scarce internal RAM."""

import io
from collections.abc import Mapping

# The .mpy format, version 6.
_HEADER_BYTES = 4
_BYTECODE, _NATIVE, _VIPER, _ASSEMBLER = range(4)
_NUMBERS_AFTER_CODE = {_BYTECODE: 0, _NATIVE: 1, _VIPER: 1, _ASSEMBLER: 3}
_STRING, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant; those below _STRING are one byte long


def native_bytes(files: Mapping[str, bytes]) -> int:
    return sum(_Reader(data).module() for name, data in files.items() if name.endswith(".mpy"))


class _Reader(io.BytesIO):
    def module(self) -> int:
        self.read(_HEADER_BYTES)
        names, constants = self._number(), self._number()
        for _ in range(names):
            length, is_built_in = divmod(self._number(), 2)
            self.read(0 if is_built_in else length + 1)
        for _ in range(constants):
            self._skip_constant()
        return self._function()

    def _number(self) -> int:
        number, byte = 0, 0x80
        while byte & 0x80:
            byte = self.read(1)[0]
            number = number << 7 | byte & 0x7F
        return number

    def _skip_constant(self) -> None:
        kind = self.read(1)[0]
        if kind == _TUPLE:
            for _ in range(self._number()):
                self._skip_constant()
        elif kind >= _STRING:
            self.read(self._number() + (kind in (_STRING, _BYTES)))

    def _function(self) -> int:
        """Count the machine code in one function and in those defined inside it."""
        head = self._number()
        kind, has_children, length = head & 3, head & 4, head >> 3
        self.read(length)
        for _ in range(_NUMBERS_AFTER_CODE[kind]):
            self._number()
        inside = sum(self._function() for _ in range(self._number())) if has_children else 0
        return inside + (0 if kind == _BYTECODE else length)
