"""Marking a text for the catalogue, and giving it in the player's language.

The English text is the key, so English needs no catalogue. `languages.choose` puts another language in use.
The first call after a mode's import loads that mode's texts. No other call allocates.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

_LISTED_COUNTS = 200
_ZERO = ord("0")

texts: "list[dict[str, str]]" = []  # Each part that is loaded has its own table.
by_context: "dict[str, dict[str, str]]" = {}
plurals: "dict[str, list[str]]" = {}
# A digit gives each count's plural form. A larger count goes by its last two digits.
forms = bytearray(_LISTED_COUNTS)
waiting: "dict[str, Callable[[], None]]" = {}  # Each loads the texts of a package that is not imported yet.
_modules_seen = 0


def tr(text: str) -> str:
    catch_up()
    for part in texts:
        if text in part:
            return part[text]
    return text


def tr_in(context: str, text: str) -> str:
    """Translate a text whose English has two meanings, which the context tells apart."""
    catch_up()
    return by_context[context].get(text, text) if context in by_context else text


def tr_n(one: str, many: str, count: int) -> str:
    catch_up()
    if one in plurals:
        return plurals[one][forms[count if count < _LISTED_COUNTS else 100 + count % 100] - _ZERO]
    return one if count == 1 else many


def later(text: str) -> str:
    """Only mark a text, which `tr` translates when it is shown."""
    return text


def catch_up() -> None:
    """Load the parts whose package has been imported since the last call."""
    global _modules_seen
    if _modules_seen != len(sys.modules):
        _modules_seen = len(sys.modules)
        load_imported()


def load_imported() -> None:
    for package in waiting:
        if package in sys.modules:
            waiting.pop(package)()
            load_imported()
            return


def table_of(keys: "Sequence[Any]", values: "Iterable[Any]") -> "dict[Any, Any]":
    """Return a dict made at its full size. MicroPython would enlarge one in many small steps."""
    table = dict.fromkeys(keys)
    table.update(zip(keys, values))
    return table


def language_path(tag: str) -> str:
    """Return the file in which the build puts all of one language."""
    return f"marble/assets/language_{tag.replace('-', '_')}.bin"
