"""`marblestick image`: a whole install as one file, for other tools to flash at offset 0."""

import argparse

from marblestick.commands import install_options
from marblestick.files import output
from marblestick.stick import contents, download


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=output.file_path,
        default="marblestick.bin",
        metavar="FILE",
        help="the file to write (default: marblestick.bin)",
    )
    install_options.add(parser)


def run(args: argparse.Namespace) -> None:
    image, game = install_options.chosen(args)
    flash = contents.for_blank_stick(image or download.stock_image(), game)
    output.write("image", args.out, flash, [args.firmware] if args.firmware else [])
    print(f"{args.out} is the whole 8 MB flash. Write it at offset 0, with esptool or M5Burner.")
    print("Those tools make no backup, and erase the stick's saves. `marblestick flash` keeps them.")
