"""`marblestick build`: the stick's files, as sources and compiled."""

import argparse
from pathlib import Path

from marblestick import paths, staging
from marblestick.commands.options import add_levels
from marblestick.errors import UserError
from marblestick.stick import frozen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_levels(parser)


def run(args: argparse.Namespace) -> None:
    folder = (paths.CHECKOUT or Path.cwd()) / "build"
    sources = staging.stage(args.levels)
    trees = {"stage": sources, "fs": staging.compiled(sources), "frozen": frozen.tree(sources)}
    if not paths.CHECKOUT:  # this folder's build/ may be another project's
        for tree in (folder / name for name in trees):
            if any(tree.glob("*")) and not (tree / "marble").is_dir():
                raise UserError(f"{tree} holds other files, which would be lost: build in another folder")
    for name, files in trees.items():
        staging.write_tree(files, folder / name)
        print(f"{folder / name}: {len(files)} files, {sum(map(len, files.values())) // 1000} kB")
