"""`time`, on the simulated clock."""

from time import ticks_add, ticks_diff  # noqa: F401 - their period is 2**30 here too

from . import link as _link


def ticks_ms() -> int:
    return _link.stick.ticks_ms()


def ticks_us() -> int:
    return _link.stick.ticks_us()


def sleep_us(duration: int) -> None:
    _link.stick.sleep_us(duration | 0)  # a float is a TypeError


def sleep_ms(duration: int) -> None:
    sleep_us(duration * 1000)


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))
