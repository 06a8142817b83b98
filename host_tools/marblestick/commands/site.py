"""`marblestick site DIR`: the game and Lab as static files, for any HTTPS host."""

import argparse

from marblestick import staging
from marblestick.commands import install_options
from marblestick.paths import user_path
from marblestick.stick import download, image, own
from marblestick.web import install, site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=user_path, metavar="DIR", help="other files there are left alone")
    install_options.add_firmware(parser, "the stock one, if `flash` or `image` has downloaded it")
    own.add_options(parser)


def run(args: argparse.Namespace) -> None:
    firmware = staging.stage() | own.files(args)
    at_hand = image.load(args.firmware) if args.firmware else download.cached_image()
    files = site.lay_out(firmware, [install.page(firmware, at_hand)] if at_hand else [])
    site.write(files, args.folder)
    print(f"{args.folder}: {len(files)} files, {sum(map(len, files.values())) // 1000} kB")
    if not at_hand:
        print("For an install page too, run `marblestick image` first, or give --firmware.")
    print("Put them on any HTTPS host. `marblestick lab new --site URL` then makes a link for a class.")
