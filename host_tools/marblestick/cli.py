"""The `marblestick` command. Only the chosen subcommand is imported, so that it starts at once."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from marblestick.errors import UserError, warn

COMMANDS = {
    "flash": "put the game on a StickS3",
    "image": "write the whole install as one file, for other flashers",
    "play": "run the same firmware in a browser",
    "mazes": "make a new maze library",
    "generate": "make mazes of any size, by any algorithm",
    "show": "draw or convert a maze file",
    "level": "check a Journey level that you drew",
    "melody": "check a tune of your own, and write it as a WAV file",
    "lab": "make a class code for Lab",
    "site": "write a static web site of the game",
    "pull": "copy Lab trials from a stick to a CSV file",
    "report": "turn Lab trials into a printable page",
    "doctor": "test a stick over USB and print a report",
    "restore": "put a backup back on a stick",
    "build": "write the stick's files to build/",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _version() -> str:
    from importlib.metadata import version  # as slow as all the rest of starting

    return f"marblestick {version('marblestick')}"


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, a pipe may have no Chinese
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(prog="marblestick", description="A tilt marble maze for the M5Stack StickS3.")
    parser.add_argument("--version", action="version", version=_version() if "--version" in words else "")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            command = importlib.import_module(f"marblestick.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    try:
        args = parser.parse_args(words or ["--help"])
        return int(args.run(args) or 0)
    except BrokenPipeError:
        sys.stdout = None  # the reader has left, and Python would flush again on the way out
        return 0
    except UserError as error:
        warn(error)
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else error)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    return 1
