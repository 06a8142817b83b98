"""The options of `flash` and `image` that say what to install."""

import argparse

from marblestick import staging
from marblestick.paths import user_path
from marblestick.stick import image, own, own_mazes
from marblestick.stick.game import Game
from marblestick.text import choice


def add(parser: argparse.ArgumentParser) -> None:
    add_firmware(parser, "download the stock one")
    own.add_options(parser)
    parser.add_argument(
        "--mazes",
        type=str.lower,
        choices=("stock", "mine"),
        help="replace the stick's mazes with the stock library, or with this computer's",
    )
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
    sources, things = staging.stage(), own.chosen(args)
    request = own_mazes.request_for(sources.get(staging.LIBRARY))
    if args.mazes:
        things["mazes"] = {}  # the library itself is among the sources
    if args.mazes == "stock":
        sources[staging.LIBRARY] = own_mazes.stock_library()
    return named, Game(sources, things, args.language, choice.computer_language(), bool(named), request)
