"""`marblestick lab new`: a class code, and the link and QR code that open it."""

import argparse
import io
import re
import secrets
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from marble.lab import code
from marblestick.errors import UserError
from marblestick.files import write_atomically

_PIXELS_PER_MODULE = 24  # about 900 pixels in all, which fills a slide
_ADDRESS = re.compile(r"(?P<scheme>https?://)?\w[\w.-]{0,250}(:\d+)?([/?#].{0,500})?", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "make a new class code"
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    new = actions.add_parser("new", help=summary, description=summary)
    new.add_argument(
        "--size",
        type=_side,
        choices=code.SIZES,
        default=code.SIZES[0],
        help="tiles a side; 21 suits shared sticks (default: %(default)s)",
    )
    new.add_argument(
        "--algorithm",
        type=lambda text: text.lower().replace("depth-first", "backtracker"),
        choices=code.ALGORITHMS,
        default=code.ALGORITHMS[0],
        help="depth-first with a few loops, or Prim's many short dead ends (default: %(default)s)",
    )
    new.add_argument("--fog", action="store_true", help="show only what is near the ball")
    new.add_argument(
        "--site",
        metavar="URL",
        help="where `marblestick site` is hosted: adds a link, and a QR code in CODE.png",
    )
    new.add_argument("--quiet", action="store_true", help="print the code alone")


def run(args: argparse.Namespace) -> None:
    experiment = code.make(secrets.randbelow(code.MAZES), args.size, args.algorithm, args.fog)
    if args.quiet:
        print(experiment.code)
        return
    link = None if args.site is None else _link(args.site, experiment.code)
    print(f"Class code: {experiment.code} ({experiment.describe()})")
    print("On a stick: hold A, choose Lab, and enter the code.")
    if link:
        print(f"In a browser: {link}")
        _show_qr_code(link, Path(f"{experiment.code}.png"))


def _side(text: str) -> int | str:
    """21 may be written 21x21. Anything else is left for argparse to refuse."""
    return next((side for side in code.SIZES if text.lower() in (f"{side}", f"{side}x{side}")), text)


def _link(site: str, class_code: str) -> str:
    found = _ADDRESS.fullmatch(site.strip())
    if not found:
        raise UserError(f'"{site[:80]}" is not a web address: give --site as in https://example.org/maze/')
    address = urlsplit(found[0] if found["scheme"] else f"https://{found[0]}")
    query = urlencode({**dict(parse_qsl(address.query)), "code": class_code})
    return address._replace(path=address.path.replace(" ", "%20"), query=query).geturl()


def _show_qr_code(link: str, file: Path) -> None:
    import segno

    symbol = segno.make_qr(link, error="m")
    picture = io.BytesIO()
    symbol.save(picture, kind="png", scale=_PIXELS_PER_MODULE)
    write_atomically(file, picture.getvalue())
    print(f"QR code of that link: {file}")
    if sys.stdout.isatty():
        symbol.terminal(compact=True)
