"""A user's maze, level or tune file as text. All commands guess its encoding in the same way."""

import argparse
import contextlib
from collections.abc import Iterator
from pathlib import Path

from marblestick.errors import UserError
from marblestick.files.decoding import Decoded, decode
from marblestick.text.choice import computer_language


@contextlib.contextmanager
def decoded(path: Path, data: bytes, encoding: str | None) -> Iterator[Decoded]:
    """Give the text to the block. If the block refuses it, name a guessed encoding as a possible cause."""
    try:
        found = decode(data, encoding, computer_language())
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    try:
        yield found
    except UserError as error:
        if not found.guessed:
            raise
        raise UserError(
            f"{error}. Its encoding was guessed as {found.guessed}: if that is wrong, "
            "give --encoding (cp950 is Big5, gbk is GBK), or save it as UTF-8"
        ) from None


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of the text files, such as cp950 or gbk (default: it is guessed)"
    )
