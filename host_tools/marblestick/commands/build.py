"""`marblestick build`: the stick's files, as sources and compiled."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from marblestick import paths, staging
from marblestick.files import output
from marblestick.stick import frozen, mip, own

INVENTORY = "marblestick-inventory.json"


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
    if not (folder / INVENTORY).exists():
        _move_unlisted_build(folder / name for name in trees)
    laid_out = {f"{name}/{path}": files[path] for name, files in trees.items() for path in files}
    output.write_folder(laid_out, folder, INVENTORY)
    for name, files in trees.items():
        print(f"{folder / name}: {len(files)} files, {sum(map(len, files.values())) // 1000} kB")


def _move_unlisted_build(trees: Iterable[Path]) -> None:
    """Move a build aside if it has no inventory, since its files cannot be told from the user's."""
    for tree in trees:
        if any(tree.glob("sticks3/bmi270_image.*")):
            aside = tree.rename(output.free_name(tree.with_name(f"{tree.name}-old")))
            print(f"An earlier build is now in {aside}. Delete it, unless it holds files of yours.")
