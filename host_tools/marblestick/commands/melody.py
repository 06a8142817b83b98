"""`marblestick melody`: check a tune, and write it as the stick would play it."""

import argparse
import struct

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files import output
from marblestick.tunes import melodies, recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=paths.user_path, metavar="FILE", help="RTTTL, an Arduino table, or rows of hertz and ms"
    )
    parser.add_argument("--out", type=output.file_path, metavar="FILE.wav", help="default: only check it")


def run(args: argparse.Namespace) -> None:
    if args.out and args.out.suffix.lower() != ".wav":
        raise UserError(f"the sound is written as WAV: give --out {args.out.with_suffix('.wav')}")
    melody = melodies.load(args.file)
    lengths = [length for _, length in struct.iter_unpack("<HH", melody)]
    if args.out:
        output.write("melody", args.out, recording.wav(melody), [args.file])
    print(f"{args.file}: {len(lengths):,} notes and rests, {sum(lengths) / 1000:.1f} s")
    if args.out:
        print(f"Wrote {args.out}")
