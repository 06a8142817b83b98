"""`marblestick flash`: put the game on a stick, whatever it holds now."""

import argparse

from marblestick import staging
from marblestick.commands.options import add_levels
from marblestick.paths import user_path
from marblestick.stick import image, install, ports
from marblestick.stick.game import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ports.add_port(parser)
    parser.add_argument(
        "--firmware",
        type=user_path,
        metavar="FILE",
        help="a MicroPython image to install (default: download the stock one)",
    )
    add_levels(parser)


def run(args: argparse.Namespace) -> None:
    chosen = image.load(args.firmware) if args.firmware else None
    game = Game(staging.stage(args.levels), prefer_frozen=bool(chosen and not args.levels))
    install.flash(ports.find(args.port), game, chosen)
