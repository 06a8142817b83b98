"""Which languages there are, and which one the user wants."""

import argparse
import contextlib
import ctypes
import locale
import os
import plistlib
import sys
from collections.abc import Iterable
from pathlib import Path

from marblestick.text import ENGLISH, speaking, tr_in


def names() -> dict[str, str]:
    """Return each language's name in that language, by its tag."""
    from marblestick.text import catalogue

    found = {}
    for tag in catalogue.tags():
        with speaking(tag):
            # Translators: the name of your own language, written in itself.
            found[tag] = tr_in("this language", "English")
    return found


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=_asked,
        metavar="TAG",
        help="such as en, zh-Hant or zh-Hans (default: this computer's)",
    )


def computer_language() -> str:
    return match(_computer_wishes()) or ENGLISH


def match(wishes: Iterable[str]) -> str | None:
    """Return the first wish that is on offer, where zh_TW.UTF-8 and zh-HK both mean zh-Hant."""
    from marblestick.text import catalogue

    offered = {_language_and_script(tag): tag for tag in catalogue.tags()}
    return next(filter(None, (offered.get(_language_and_script(wish)) for wish in wishes)), None)


def _asked(text: str) -> str:
    if tag := match([text]):
        return tag
    raise argparse.ArgumentTypeError(f"there is no {text!r}: choose from {', '.join(names())}")


def _language_and_script(name: str) -> tuple[str, str] | None:
    from babel.core import get_global, parse_locale

    try:
        language, territory, script = parse_locale(name.replace("-", "_"))[:3]
    except ValueError:
        return None
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{territory}") or likely.get(language, "und_Zzzz")
    return language, script or usual.split("_")[1]


def _computer_wishes() -> list[str]:
    """Return the languages wished for: first the system's own list, which terminals often ignore."""
    wishes: list[str] = []
    if sys.platform == "win32":
        wishes.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    if sys.platform == "darwin":
        with contextlib.suppress(OSError, plistlib.InvalidFileException):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            wishes += plistlib.loads(preferences.read_bytes()).get("AppleLanguages", [])
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return wishes + next(filter(None, settings), "").split(":")
