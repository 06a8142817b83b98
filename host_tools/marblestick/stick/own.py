"""The owner's things: what the owner adds to the game, such as levels or a tune.

Each is built into files of its own, `own/<name>.*`, apart from the game. An install leaves them on the stick
unless the thing's option is given, and the value `none` removes them. Every later release must open them.
The maze library stays too, by the rule in `own_mazes`.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from marblestick.files.text_files import add_encoding
from marblestick.paths import user_path
from marblestick.staging import Files
from marblestick.tunes import choosing


class Thing(NamedTuple):
    name: str
    metavar: str
    help: str
    build: Callable[[Path, argparse.Namespace], Files]


def _levels(folder: Path, args: argparse.Namespace) -> Files:
    from marblestick.journey.own_world import own_world  # slow to import, and seldom needed

    return own_world(folder, args.encoding)


def _melody(file: Path, args: argparse.Namespace) -> Files:
    from marblestick.tunes.melodies import own_melody

    return own_melody(file, args.encoding, args.tune)


THINGS = (
    Thing("levels", "DIR", "add the level drawings in DIR to Journey as a world", _levels),
    Thing("melody", "FILE", "play the tune in FILE in place of the usual melody", _melody),
)


def add_options(parser: argparse.ArgumentParser) -> None:
    for thing in THINGS:
        parser.add_argument(
            f"--{thing.name}", metavar=thing.metavar, help=f"{thing.help}; a stick keeps this until `none`"
        )
    choosing.add_option(parser)
    add_encoding(parser)


def chosen(args: argparse.Namespace) -> dict[str, Files]:
    """Return the files of each thing that an option names. A thing that is to be removed has none."""
    return {
        thing.name: {} if typed.casefold() == "none" else thing.build(user_path(typed), args)
        for thing in THINGS
        if (typed := getattr(args, thing.name))
    }


def files(args: argparse.Namespace) -> Files:
    return {path: contents for built in chosen(args).values() for path, contents in built.items()}
