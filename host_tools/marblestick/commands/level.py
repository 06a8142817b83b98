"""`marblestick level`: start, check and draw Journey levels."""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path

from marblestick import paths
from marblestick.errors import UserError
from marblestick.files import output
from marblestick.files.atomic import write_atomically
from marblestick.files.text_files import add_encoding
from marblestick.journey import constant_tilt, drawings, own_world, wording, worlds
from marblestick.journey.proof import FAIR_RUNS, MOST_FALLS, RUNS, Proof, prove, reaches_gem
from marblestick.journey.rules.design import LOOKS

_FIRST_NAME = "01-my-level.txt"
_SHEET_PX = 1400
_TILT_DEGREES = 10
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
|$ . . . B . . . . . . . .|
+-+1+-+                   +
|. . .|. . . : : : . . . <|
+     +                   +
|G . .|. . . . . . . . # #|
+-+-+-+-+-+-+-+-+-+-+-+-+-+
"""
_NOTES = f"""

A line of its own can choose the art, as in "look: castle", or the music, as in "tune: coast".
The choices are {", ".join(LOOKS)}.
The line "gold: 12.3 s" sets the medals' marks.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    new = actions.add_parser("new", help="print a level to start from, with the legend, or write it to FILE")
    new.add_argument("file", nargs="?", metavar="FILE", help="a file, or a folder to put it in")
    new.set_defaults(action=_new)
    check = actions.add_parser("check", help="find mistakes, have the autopilot try it, and draw it")
    check.add_argument(
        "files", type=paths.user_path, nargs="+", metavar="FILE", help="a drawing, or a folder"
    )
    check.add_argument(
        "--out", type=output.file_path, metavar="PNG", help="also draw it as on the stick (needs Node.js)"
    )
    add_encoding(check)
    check.set_defaults(action=_check)
    marks = actions.add_parser("marks", help="in a checkout, derive the built-in levels' marks again")
    marks.set_defaults(action=_marks)


def run(args: argparse.Namespace) -> int:
    return int(args.action(args) or 0)


def _new(args: argparse.Namespace) -> None:
    text = _EXAMPLE + "".join(f"\n{symbols:<9}{meaning}" for symbols, meaning in wording.LEGEND) + _NOTES
    if args.file is None:
        print(text, end="")
        return
    path = paths.user_path(args.file)
    if output.is_folder(args.file):
        path = output.write_new(path / _FIRST_NAME, text.encode())
    elif drawings.is_level_file(path):
        output.write("level new", path, text.encode())
    else:
        raise UserError(f"{path}: a level's file name ends in .txt, and a folder's in /")
    print(f"Wrote {path}")


def _check(args: argparse.Namespace) -> bool:
    """Print what is known of each level, and return whether any would be left out."""
    files: list[Path] = []
    for path in args.files:
        files += own_world.level_files(path) if path.is_dir() else [path]
    if args.out:
        if args.out.suffix.lower() != ".png":
            raise UserError(f"{args.out}: the picture is a PNG, so its name must end in .png")
        output.check("level check", args.out, files)
    proofs = []
    for drawing in own_world.read_all(files, args.encoding):
        proof = prove(drawing)
        proofs.append(proof)
        lines = [drawing.name, *drawing.with_route(proof.survey.route()), *_verdict(proof), *_notes(proof)]
        print(*lines, sep="\n", end="\n\n")
    if args.out:
        output.write("level check", args.out, _picture(proofs), files)
        print(f"Wrote {args.out}")
    return not all(drawings.is_level_file(proof.drawing.path) for proof in proofs)


def _verdict(proof: Proof) -> Iterator[str]:
    if proof.runs:
        verdict = "Fair" if proof.fair else "Not fair"
        yield (
            f"{verdict}: the autopilot finished {len(proof.finishes)} of {RUNS} runs "
            f"with at most {MOST_FALLS} falls; {FAIR_RUNS} are needed. Its route is marked {drawings.ROUTE}."
        )
    if not proof.fair:
        yield proof.failure()
    if trouble := proof.trouble():
        yield f"It had most trouble at {proof.drawing.place(trouble)}."
    if marks := proof.drawing.design.marks() or proof.marks:
        bronze, silver, gold = (f"{mark // 100 / 10} s" for mark in marks)
        difficulty = f" Difficulty {proof.difficulty}." if proof.finishes else ""
        yield f"Gold {gold}, silver {silver}, bronze {bronze}.{difficulty}"
        if any(constant_tilt.wins(proof.survey.level, marks[0], _TILT_DEGREES)):
            yield "Holding the stick at one tilt earns a medal."
    else:
        yield 'It can be played, for a tick. For medals, add a line with your own time, such as "gold: 45 s".'


def _notes(proof: Proof) -> Iterator[str]:
    drawing, gem = proof.drawing, proof.survey.level.gem
    if gem and proof.finishes and not reaches_gem(proof):
        yield f"The autopilot never brought the gem at {drawing.place(gem)} to the goal."
    yield from own_world.unread_notes(drawing)
    if (shown := own_world.shown_name(drawing.name)) != drawing.name:
        yield f"The stick shows its name as: {shown}"
    if drawing.guessed_encoding:
        yield f"The file was read as {drawing.guessed_encoding}; --encoding chooses another."
    if not drawings.is_level_file(drawing.path):
        yield own_world.not_a_level_file(drawing.path) + "."


def _picture(proofs: list[Proof]) -> bytes:
    from marblestick import staging
    from marblestick.journey import pictures

    levels = [(proof.drawing.design.look, proof.drawing.level, proof) for proof in proofs]
    boards = list(pictures.boards(staging.stage(), levels, zoom=3))
    data = io.BytesIO()
    pictures.contact_sheet(boards, _SHEET_PX).save(data, "PNG")
    return data.getvalue()


def _marks(args: argparse.Namespace) -> None:
    if not paths.CHECKOUT:
        raise UserError("the built-in levels can be changed only in a checkout; add your own with --levels")
    write_atomically(worlds.MARKS_FILE, worlds.marks_text().encode())
    print(f"Wrote {worlds.MARKS_FILE}")
