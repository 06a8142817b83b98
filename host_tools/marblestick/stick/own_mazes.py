"""Requests to replace a stick's mazes, which are otherwise left alone.

Each run of `marblestick mazes` is one request. A stick's record lists those that it has met, so a library
goes to each stick once, and a later update never brings it back over another.
"""

import secrets
from pathlib import Path

from marblestick import paths
from marblestick.files.atomic import write_atomically
from marblestick.stick.device.plan import digest
from marblestick.workshop import picking
from marblestick.workshop.formats import library

_STOCK_COUNT, _STOCK_SEED = 100, 2027
_STOCK_DIGEST = "f46f821f39044ef6"


def stock_library() -> bytes:
    """Make the stock library again, since in a checkout `marblestick mazes` writes over it."""
    return library.write(picking.pick(picking.MIXED, _STOCK_COUNT, _STOCK_SEED), _STOCK_SEED, picking.MIXED)


def make_request(source: bytes) -> None:
    write_atomically(_request_file(source), secrets.token_hex(8).encode())


def request_for(source: bytes | None) -> str | None:
    """Return the name of the request for a library. One that was edited or copied here counts as one too."""
    if source is None:
        return None
    if _request_file(source).exists():
        return _request_file(source).read_text("ascii")
    name = digest(source.replace(b"\r\n", b"\n"))  # Git changes line ends on Windows
    return None if name == _STOCK_DIGEST else name


def _request_file(source: bytes) -> Path:
    return paths.data_dir() / "requests" / digest(bytes(paths.own_library()) + source)
