"""`marblestick play`: the firmware on a simulated stick, in a browser."""

import argparse
import contextlib
import time
import webbrowser

from marblestick import staging
from marblestick.stick import own
from marblestick.web import server, site

# A browser keeps separate saves for each port, so this one must not change.
DEFAULT_PORT = 8135


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        default=DEFAULT_PORT,
        metavar="N",
        help="each port has its own saves; 0 takes any free one (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    own.add_options(parser)


def run(args: argparse.Namespace) -> None:
    files = site.lay_out(staging.stage() | own.files(args))

    def read_own_files_again() -> None:
        """Add the new files, and keep the earlier ones for the tabs that are still open."""
        if args.levels or args.melody:
            files.update(site.lay_out(staging.stage() | own.files(args)))

    with (
        server.serving(files, args.port, read_own_files_again) as address,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print(f"Marblestick is at {address} (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            webbrowser.open(address)
        while True:
            time.sleep(3600)  # the one wait that Ctrl-C ends on Windows too


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 1 << 16):
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)
