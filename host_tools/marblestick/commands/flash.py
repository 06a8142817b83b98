"""`marblestick flash`: the game onto a stick, whatever it holds now."""

import argparse

from marblestick.commands import install_options
from marblestick.stick import install, ports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ports.add_port(parser)
    install_options.add(parser)


def run(args: argparse.Namespace) -> None:
    image, game = install_options.chosen(args)
    install.flash(ports.find(args.port), game, image)
