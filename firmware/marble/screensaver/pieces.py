"""Pieces of the large pictures, each a module that loads within one frame."""


def piece(number: int) -> bytes:
    data: bytes = __import__(f"marble.assets.screensaver_piece_{number}", None, None, ["DATA"]).DATA
    return data


def joined(first: int, end: int) -> bytearray:
    """Join the pieces from `first` to `end`. `bytes.join` is far slower, as it also works out a hash."""
    parts = [piece(number) for number in range(first, end)]
    whole, at = bytearray(sum(map(len, parts))), 0
    for part in parts:
        whole[at : at + len(part)] = part
        at += len(part)
    return whole
