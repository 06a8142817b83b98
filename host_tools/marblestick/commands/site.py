"""`marblestick site DIR`: the game and Lab as static files, for any HTTPS host."""

import argparse

from marblestick import own, staging
from marblestick.paths import user_path
from marblestick.web import site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=user_path, metavar="DIR", help="other files there are left alone")
    own.add_options(parser)


def run(args: argparse.Namespace) -> None:
    files = site.lay_out(staging.stage() | own.files(args))
    site.write(files, args.folder)
    print(f"{args.folder}: {len(files)} files, {sum(map(len, files.values())) // 1000} kB")
    print("Put them on any HTTPS host. `marblestick lab new --site URL` then makes a link for a class.")
