"""The commands read a user's maze or level file through this module, so that all guess its encoding alike."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from marblestick.errors import UserError
from marblestick.files.decoding import Decoded, decode
from marblestick.text.choice import computer_language


@contextlib.contextmanager
def decoded(path: Path, data: bytes, encoding: str | None) -> Iterator[Decoded]:
    """A refusal within the block also names a guessed encoding, because a wrong guess may be its cause."""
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
