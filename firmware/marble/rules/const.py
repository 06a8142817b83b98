"""Rules take these names from here, so that they run on CPython too. MicroPython's compiler obeys them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Function = TypeVar("Function")


def const(value: int) -> int:
    return value


class micropython:
    @staticmethod
    def viper(function: "Function") -> "Function":
        return function

    native = viper
