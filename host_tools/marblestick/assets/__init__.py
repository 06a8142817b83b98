"""Data that the stick needs ready-made, written as Python modules so that it can be frozen too.

Each module here with a `modules()` function is a maker: it returns `{path on the stick: contents}`.
"""

import importlib
import pkgutil
from collections.abc import Mapping


def module_source(summary: str, constants: Mapping[str, object]) -> bytes:
    """The source of a module of constants."""
    lines = [f'"""{summary}"""', *(f"{name} = {value!r}" for name, value in constants.items())]
    return ("\n".join(lines) + "\n").encode()


def make_all() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for found in pkgutil.iter_modules(__path__):
        maker = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(maker, "modules"):
            files.update(maker.modules())
    return files
