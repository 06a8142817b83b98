"""`const` for rules that also run on CPython. MicroPython's compiler folds it wherever it comes from."""


def const(value: int) -> int:
    return value
