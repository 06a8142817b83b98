"""Data as Python source, which the stick imports and an image can freeze."""

from collections.abc import Mapping


class Expression(str):
    """Source that `module_source` writes without quotes."""

    __repr__ = str.__str__


def module_source(summary: str, constants: Mapping[str, object]) -> bytes:
    """Return the source of a module of constants."""
    lines = [f'"""{summary}"""', *(f"{name} = {value!r}" for name, value in constants.items())]
    return ("\n".join(lines) + "\n").encode()
