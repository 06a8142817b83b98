"""The suites. Each is a module with a `TITLE`, and a `rows(bench)` that yields `Row`s."""

import importlib
import pkgutil
from types import ModuleType


def names() -> list[str]:
    """Return the suites' names: Classic first, and then the rest in alphabetical order."""
    found = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(found, key=lambda name: (name != "classic", name))


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")
