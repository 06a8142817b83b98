"""Random numbers that are the same everywhere and for good, since seeds and class codes rest on them."""


class Random:
    """Two multiply-with-carry generators in base 2^15, combined. The period is about 2^58.

    Every value stays below 2^30, so MicroPython never allocates for one. Each multiplier `a` makes
    `a * 2^15 - 1` a safe prime, which gives its generator the longest period. Not for secrets.
    """

    def __init__(self, seed: int) -> None:
        if seed < 0:
            raise ValueError("a seed is a whole number, 0 or more")
        self._x = 0x243F6A88
        self._y = 0x13198A2E
        while True:
            self._absorb(seed & 0x7FFF)
            seed >>= 15
            if not seed:
                break
        # Zero and the modulus would repeat for ever.
        self._x = self._x % (32325 * 0x8000 - 2) + 1
        self._y = self._y % (31791 * 0x8000 - 2) + 1

    def below(self, limit: int) -> int:
        """Return a number from 0 to `limit - 1`. Up to 2^22, their chances differ by 1 in 256 at most."""
        x = self._x
        y = self._y
        x = self._x = 32325 * (x & 0x7FFF) + (x >> 15)
        y = self._y = 31791 * (y & 0x7FFF) + (y >> 15)
        return (x ^ y) % limit

    def _absorb(self, digit: int) -> None:
        """Mix a part of the seed in, so that neighbouring seeds end up unrelated."""
        self._x ^= digit
        for _ in range(3):
            self._y ^= self.below(0x3FFFFFFF)
            self._x ^= self.below(0x3FFFFFFF) >> 1
