"""`marblestick level`: start, check and draw Journey levels."""

import argparse
import io
from pathlib import Path

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files import write_atomically
from marblestick.journey import drawings, own_world, worlds
from marblestick.journey.proof import FAIR_RUNS, MOST_FALLS, RUNS, Proof, prove

_EXAMPLE = """\
+-+-+-+-+-+-+-+-+-+-+-+-+-+
|S . . .|. . . . . . . . 1|
+       +                 +
|. . O .|. . / / / . . O .|
+       +                 +
|. . . . . . / / / . . . .|
+-+-+-+-+-+-+-+-+-+-+-+   +
|. . . . . . . . . . . C .|
+                         +
|. . . . B . . . . . . . .|
+-+1+-+                   +
|. . .|. . . : : : . . . <|
+     +                   +
|G . .|. . . . . . . . # #|
+-+-+-+-+-+-+-+-+-+-+-+-+-+
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    new = actions.add_parser("new", help="print a level to start from, with the legend, or write it to FILE")
    new.add_argument("file", type=paths.user_path, nargs="?", metavar="FILE")
    new.set_defaults(action=_new)
    check = actions.add_parser("check", help="find mistakes, have the autopilot try it, and draw it")
    check.add_argument(
        "files", type=paths.user_path, nargs="+", metavar="FILE", help="a drawing, or a folder"
    )
    check.add_argument(
        "--out", type=paths.user_path, metavar="PNG", help="also draw it as on the stick (needs Node.js)"
    )
    check.set_defaults(action=_check)
    marks = actions.add_parser("marks", help="in a checkout, derive the built-in levels' marks again")
    marks.set_defaults(action=_marks)


def run(args: argparse.Namespace) -> int:
    return int(args.action(args) or 0)


def _new(args: argparse.Namespace) -> None:
    text = _EXAMPLE + "".join(f"\n{symbols:<9}{meaning}" for symbols, meaning in drawings.legend()) + "\n"
    if args.file is None:
        print(text, end="")
    elif args.file.exists():
        raise UserError(f"{args.file} is there already; choose another name")
    else:
        args.file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(args.file, text.encode())
        print(f"Wrote {args.file}")


def _check(args: argparse.Namespace) -> bool:
    """Returns whether any level is unfair."""
    if args.out and args.out.suffix.lower() != ".png":
        raise UserError(f"{args.out}: the picture is a PNG, so its name must end in .png")
    files = [
        file for path in args.files for file in (own_world.level_files(path) if path.is_dir() else [path])
    ]
    proofs = []
    for file in files:
        drawing = drawings.read(file)
        proof = prove(drawing)
        proofs.append(proof)
        print(drawing.name, *drawing.with_route(proof.survey.route()), *_verdict(proof), sep="\n", end="\n\n")
    if args.out:
        _draw(proofs, args.out)
    return not all(proof.fair for proof in proofs)


def _verdict(proof: Proof) -> list[str]:
    verdict = "Fair" if proof.fair else "Not fair"
    lines = [
        f"{verdict}: the autopilot finished {len(proof.finishes)} of {RUNS} runs "
        f"with at most {MOST_FALLS} falls; {FAIR_RUNS} are needed. Its route is marked {drawings.ROUTE}."
    ]
    if trouble := proof.trouble():
        lines.append(f"It had most trouble at {proof.drawing.place(trouble)}.")
    if proof.finishes:
        bronze, silver, gold = (f"{mark / 1000:.1f} s" for mark in proof.marks)
        lines.append(f"Gold {gold}, silver {silver}, bronze {bronze}. Difficulty {proof.difficulty}.")
    return lines


def _draw(proofs: list[Proof], out: Path) -> None:
    from marblestick import staging
    from marblestick.journey import pictures

    levels = [
        (worlds.listing(proof.drawing.name, proof.survey.level, (0, 0, 0), "own"), own_world.PALETTE, proof)
        for proof in proofs
    ]
    data = io.BytesIO()
    pictures.contact_sheet(list(pictures.screens(staging.stage(), levels, zoom=3)), columns=2).save(
        data, "PNG"
    )
    write_atomically(out, data.getvalue())
    print(f"Wrote {out}")


def _marks(args: argparse.Namespace) -> None:
    if not paths.CHECKOUT:
        raise UserError("the built-in levels can be changed only in a checkout; add your own with --levels")
    write_atomically(worlds.MARKS_FILE, worlds.marks_text().encode())
    print(f"Wrote {worlds.MARKS_FILE}")
