"""`marblestick melody`: check a tune, and write it as the stick would play it."""

import argparse

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files import output
from marblestick.files.text_files import add_encoding
from marblestick.tunes import choosing, melodies, recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=paths.user_path, metavar="FILE", help="RTTTL, an Arduino sketch, or rows of hertz and ms"
    )
    parser.add_argument("--out", type=output.file_path, metavar="FILE.wav", help="default: only check it")
    choosing.add_option(parser)
    add_encoding(parser)


def run(args: argparse.Namespace) -> None:
    if args.out and args.out.suffix.lower() != ".wav":
        raise UserError(f"the sound is written as WAV: give --out {args.out.with_suffix('.wav')}")
    tune = melodies.read(args.file, args.encoding, args.tune)
    if args.out:
        output.write("melody", args.out, recording.wav(melodies.packed(tune.notes)), [args.file])
    print(melodies.summary(args.file, tune))
    if args.out:
        print(f"Wrote {args.out}")
