"""Whole numbers in the exponential Golomb code, in which small ones are short: 1, 010, 011, 00100..."""

_MOST_DIGITS = 28


def bits_of(numbers: "list[int]") -> str:
    """Return the numbers, none of which is below 0, as a text of ones and zeros."""
    digits = [f"{number + 1:b}" for number in numbers]
    return "".join(["0" * (len(each) - 1) + each for each in digits])


def bytes_of(bits: str) -> bytes:
    """Return the bits inverted. Bare floor then shows in a link as a run of A, and not of full stops."""
    padded = (bits + "0" * 7).encode()
    return bytes([int(padded[at : at + 8].decode(), 2) ^ 0xFF for at in range(0, len(bits), 8)])


class Reader:
    def __init__(self, data: bytes) -> None:
        self._bits = "".join([f"{byte ^ 0xFF:08b}" for byte in data]).encode()
        self._at = 0

    def number(self, most: int = 1 << _MOST_DIGITS) -> int:
        """Return the next number. Raise ValueError if there is none, or if it is above `most`."""
        first = self._bits.index(b"1", self._at, self._at + _MOST_DIGITS)
        self._at = 2 * first - self._at + 1
        number = int(self._bits[first : self._at].decode(), 2) - 1
        if self._at > len(self._bits) or number > most:
            raise ValueError("number")
        return number
