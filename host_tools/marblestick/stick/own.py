"""The owner's things: what the owner adds to the game, such as levels or a tune.

Each is built into files of its own, `own/<name>.*`, apart from the game. An install leaves them on the stick
unless the thing's option is given, and the value `none` removes them. Every later release must open them.
The maze library stays too, by the rule in `own_mazes`.
"""

import argparse

from marblestick.files.text_files import add_encoding
from marblestick.paths import user_path
from marblestick.staging import Files
from marblestick.tunes import choosing

_STAYS = "a stick keeps this until `none`"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--levels", metavar="DIR", help=f"add the level drawings in DIR to Journey as a world; {_STAYS}"
    )
    parser.add_argument(
        "--melody", metavar="FILE", help=f"play the tune in FILE in place of the usual melody; {_STAYS}"
    )
    choosing.add_option(parser)
    add_encoding(parser)


def chosen(args: argparse.Namespace) -> dict[str, Files]:
    """Return the files of each thing that an option names. A thing that is to be removed has none."""
    things = {}
    if args.levels:
        from marblestick.journey.own_world import own_world  # slow to import, and seldom needed

        things["levels"] = {} if _is_none(args.levels) else own_world(user_path(args.levels), args.encoding)
    if args.melody:
        from marblestick.tunes.melodies import own_melody

        file = user_path(args.melody)
        things["melody"] = {} if _is_none(args.melody) else own_melody(file, args.encoding, args.tune)
    return things


def files(args: argparse.Namespace) -> Files:
    return {path: contents for built in chosen(args).values() for path, contents in built.items()}


def _is_none(typed: str) -> bool:
    return typed.casefold() == "none"
