"""The options of `flash` and `image` that say what to install."""

import argparse

from marblestick import staging
from marblestick.paths import user_path
from marblestick.stick import image, own
from marblestick.stick.game import Game
from marblestick.text import choice


def add(parser: argparse.ArgumentParser) -> None:
    add_firmware(parser, "download the stock one")
    own.add_options(parser)
    choice.add_option(parser)


def add_firmware(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--firmware",
        type=user_path,
        metavar="FILE",
        help=f"a MicroPython image to install (default: {default})",
    )


def chosen(args: argparse.Namespace) -> tuple[image.Image | None, Game]:
    named = image.load(args.firmware) if args.firmware else None
    game = Game(staging.stage(), own.chosen(args), args.language, choice.computer_language(), bool(named))
    return named, game
