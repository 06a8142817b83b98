"""Rules take `const` from here, so that they run on CPython too. MicroPython's compiler still folds it."""


def const(value: int) -> int:
    return value
