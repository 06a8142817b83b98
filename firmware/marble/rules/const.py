"""Names that make code quick on MicroPython, and leave it fit for CPython, where the rules run too.

MicroPython's compiler obeys `const` and the decorators wherever they come from.
"""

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
