"""The choice of one tune from a file that holds several."""

import argparse
from collections.abc import Sequence

from marblestick.errors import UserError

_MOST_LISTED = 30


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tune", metavar="NAME", help="its name or number, where the file holds several")


def chosen(names: Sequence[str], wanted: str | None) -> int:
    """Return the place of the tune that has this name or number. An only tune needs neither."""
    typed = (wanted or "").strip().casefold()
    places = [at for at, name in enumerate(names) if typed and name.casefold() == typed]
    places = places or [at for at in range(len(names)) if typed in ("", str(at + 1))]
    if len(places) == 1:
        return places[0]
    if len(names) == 1:
        raise UserError("it holds only one tune: leave out --tune")
    listed = ", ".join(f"{at} {name[:30]}".strip() for at, name in enumerate(names[:_MOST_LISTED], 1))
    raise UserError(
        f"it holds {len(names)} tunes: give one's name or number to --tune (TUNE= for make): {listed}"
        + ", ..." * (len(names) > _MOST_LISTED)
    )
