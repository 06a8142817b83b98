"""`marblestick build`: the stick's files, as sources and compiled."""

import argparse
from pathlib import Path

from marblestick import paths, staging
from marblestick.errors import UserError
from marblestick.stick import frozen, mip, own


def add_arguments(parser: argparse.ArgumentParser) -> None:
    own.add_options(parser)
    parser.add_argument(
        "--arch",
        type=str.lower,
        choices=(staging.STICK_ARCHITECTURE, "armv7m"),
        default=staging.STICK_ARCHITECTURE,
        help="compile the machine code for the stick (the default), or for ARM to measure it under QEMU",
    )
    parser.add_argument("--out", type=paths.user_path, metavar="DIR", help="write into DIR (default: build)")


def run(args: argparse.Namespace) -> None:
    folder = args.out or (paths.CHECKOUT or Path.cwd()) / "build"
    game, things = staging.stage(), own.files(args)
    trees = {
        "stage": game | things,
        "fs": staging.compiled(game | things, args.arch),
        "frozen": frozen.tree(game),
        "mip": mip.files(game),
    }
    if args.out or not paths.CHECKOUT:  # the folder may be another project's
        for tree in (folder / name for name in trees):
            if any(tree.glob("*")) and not any(tree.glob("sticks3/bmi270_image.*")):
                raise UserError(f"{tree} holds other files, which would be lost: build in another folder")
    for name, files in trees.items():
        staging.write_tree(files, folder / name)
        print(f"{folder / name}: {len(files)} files, {sum(map(len, files.values())) // 1000} kB")
